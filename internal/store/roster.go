package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
)

// ErrNoDuelist is wrapped by the error for a name that is not in the roster.
var ErrNoDuelist = errors.New("not in the roster")

// rosterKey is never empty, which bbolt would refuse, even for a name of dashes.
func rosterKey(name string) string { return cmp.Or(keys.Slug(name), "-") }

// LockRoster is held across any reading, changing and writing back of the
// roster, a duel's step included. Restore takes it, and no other method does.
func (s *Store) LockRoster() (unlock func()) {
	s.rosterLock.Lock()
	return s.rosterLock.Unlock
}

// RosterRevision is a number that every change to the roster moves on.
func (s *Store) RosterRevision() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Revision
}

// Duelist finds a saved duelist by name, in any letter case. It is an engine.Roster.
func (s *Store) Duelist(name string) (engine.Duelist, error) {
	s.mu.Lock()
	text, found := s.roster[rosterKey(name)]
	s.mu.Unlock()
	if found {
		return readDuelist(text)
	}
	all, err := s.Duelists()
	if err != nil {
		return engine.Duelist{}, err
	}
	if len(all) == 0 {
		return engine.Duelist{}, fmt.Errorf("%s is %w, which is empty", keys.Quote(name), ErrNoDuelist)
	}
	names := make([]string, len(all))
	for i, d := range all {
		names[i] = d.Name
	}
	return engine.Duelist{}, fmt.Errorf("%s is %w; %s", keys.Quote(name), ErrNoDuelist, keys.Suggest(name, names))
}

// Duelists returns the roster in order of name.
func (s *Store) Duelists() ([]engine.Duelist, error) { return s.Snapshot().Duelists() }

func (c contents) duelists() ([]engine.Duelist, error) {
	all := make([]engine.Duelist, 0, len(c.roster))
	for _, slug := range slices.Sorted(maps.Keys(c.roster)) {
		d, err := readDuelist(c.roster[slug])
		if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	return all, nil
}

func readDuelist(text []byte) (engine.Duelist, error) {
	var d engine.Duelist
	if err := json.Unmarshal(text, &d); err != nil {
		return d, fmt.Errorf("a saved duelist cannot be read: %w", err)
	}
	if d.Values == nil {
		d.Values = keys.Values{}
	}
	return d, nil
}

// ChangeRoster makes all of the changes or none. If they cannot be written they
// still hold, and Saving says so.
func (s *Store) ChangeRoster(changes []duel.Change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.apply(changes); err != nil {
		return err
	}
	s.Serial++
	_ = s.flush()
	return nil
}

func (s *Store) apply(changes []duel.Change) error {
	texts := map[string][]byte{}
	for _, change := range changes {
		if change.Before != nil {
			texts[rosterKey(change.Before.Name)] = nil
		}
		if change.After != nil {
			text, err := json.Marshal(change.After)
			if err != nil {
				return err
			}
			texts[rosterKey(change.After.Name)] = text
		}
	}
	for slug, text := range texts {
		s.roster[slug], s.unwritten[slug] = text, true
		if text == nil {
			delete(s.roster, slug)
		}
	}
	if len(changes) > 0 {
		s.Revision++
	}
	return nil
}

// HasDuelist reports whether a name, in any letter case, is in the roster.
func (s *Store) HasDuelist(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.roster[rosterKey(name)] != nil
}

// RosterSize counts the saved duelists.
func (s *Store) RosterSize() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.roster)
}
