package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
)

// ErrNoDuelist is wrapped by the error for a name that is not in the roster.
var ErrNoDuelist = errors.New("not in the roster")

const (
	// rosterItems has each storedDuelist by ID.
	rosterItems Collection = "roster"
	// undoItems has the LastChange.
	undoItems Collection = "undo"
)

const lastChangeKey = "roster"

// RosterChange is changes to the roster that are ready to commit.
type RosterChange struct{ duelists []encodedDuelist }

// encodedDuelist is a duelist to save, or with no text, one to remove.
type encodedDuelist struct {
	nameEntry
	text []byte
	// indexed is set if the index of names needs no change.
	indexed bool
}

// nameEntry is a duelist's entry in the index of names.
type nameEntry struct {
	id         engine.ID
	name, slug string
	// body is where the mind is, unless that is its own body.
	body string
}

// EncodeRoster does the slow part of committing changes. Of several changes to
// one duelist, the last wins.
func EncodeRoster(changes []duel.Change) RosterChange {
	var encoded RosterChange
	for _, change := range changes {
		if change.After != nil {
			d, was := storeDuelist(change.After).encoded(), change.Before
			d.indexed = was != nil && was.ID == d.id && was.Name == d.name && was.Body == d.body
			encoded.duelists = append(encoded.duelists, d)
		} else {
			encoded.duelists = append(encoded.duelists, encodedDuelist{nameEntry: nameEntry{id: change.Before.ID}})
		}
	}
	return encoded
}

func (d *storedDuelist) encoded() encodedDuelist {
	return encodedDuelist{nameEntry: nameEntry{d.ID, d.Name, keys.Slug(d.Name), d.Body}, text: encode(d)}
}

func (c *contents) putDuelist(d encodedDuelist) {
	c.items.put(rosterItems, string(d.id), d.text)
	if d.text == nil {
		c.names.remove(d.id)
	} else if !d.indexed {
		c.names.add(d.nameEntry)
	}
}

// nameIndex finds duelists by name. Several may share a slug, if they were
// saved when their spellings counted as different names.
type nameIndex struct {
	byID   map[engine.ID]nameEntry
	bySlug map[string][]nameEntry
}

func newNameIndex() nameIndex { return nameIndex{map[engine.ID]nameEntry{}, map[string][]nameEntry{}} }

func (x nameIndex) add(s nameEntry) {
	if x.byID[s.id] != s {
		x.remove(s.id)
		x.byID[s.id], x.bySlug[s.slug] = s, append(x.bySlug[s.slug], s)
	}
}

func (x nameIndex) remove(id engine.ID) {
	if old, found := x.byID[id]; found {
		delete(x.byID, id)
		if x.bySlug[old.slug] = slices.DeleteFunc(x.bySlug[old.slug], func(s nameEntry) bool { return s == old }); len(x.bySlug[old.slug]) == 0 {
			delete(x.bySlug, old.slug)
		}
	}
}

// find looks a name up by its slug, and among several prefers the exact spelling.
func (x nameIndex) find(name string) (engine.ID, bool) {
	alike := x.bySlug[keys.Slug(name)]
	// A name such as "-" has an empty slug, and must not be found by a seat that names nobody.
	if name == "" || len(alike) == 0 {
		return "", false
	}
	if i := slices.IndexFunc(alike, func(s nameEntry) bool { return s.name == name }); i >= 0 {
		return alike[i].id, true
	}
	return slices.MinFunc(alike, func(a, b nameEntry) int { return cmp.Compare(a.name, b.name) }).id, true
}

// indexNames makes the index for a roster that was read from a file.
func (c *contents) indexNames() error {
	for id, text := range c.items[rosterItems] {
		var d struct{ Name, Body string }
		if err := json.Unmarshal(text, &d); err != nil {
			return damaged("%v", err)
		}
		c.names.add(nameEntry{engine.ID(id), d.Name, keys.Slug(d.Name), d.Body})
	}
	return nil
}

// RosterRevision is a number that every change to the roster moves on.
func (s *Store) RosterRevision() uint64 { return s.currentHead().Revision }

// ByID returns a saved duelist, if there is one.
func (s *Store) ByID(id engine.ID) (engine.Duelist, bool) {
	text, found := s.Item(rosterItems, string(id))
	if !found {
		return engine.Duelist{}, false
	}
	d, err := readDuelist(text)
	return d, err == nil
}

// IDOf returns the ID of the duelist with this name, in any letter case, or "" if there is none.
func (s *Store) IDOf(name string) engine.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, _ := s.names.find(name)
	return id
}

// HasDuelist reports whether a name is taken.
func (s *Store) HasDuelist(name string) bool { return s.IDOf(name) != "" }

// InBody returns the names of the saved duelists who are in a body that is not their own, by ID.
func (s *Store) InBody(body string) map[engine.ID]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	occupants := map[engine.ID]string{}
	for id, d := range s.names.byID {
		if d.body != "" && strings.EqualFold(d.body, body) {
			occupants[id] = d.name
		}
	}
	return occupants
}

// Duelist finds a saved duelist by name, in any letter case. It is an engine.Roster.
func (s *Store) Duelist(name string) (engine.Duelist, error) {
	var names []string
	s.mu.Lock()
	id, found := s.names.find(name)
	text := s.items[rosterItems][string(id)]
	if !found {
		for _, other := range s.names.byID {
			names = append(names, other.name)
		}
	}
	s.mu.Unlock()
	if found {
		return readDuelist(text)
	}
	if len(names) == 0 {
		return engine.Duelist{}, fmt.Errorf("%s is %w, which is empty", keys.Quote(name), ErrNoDuelist)
	}
	slices.Sort(names)
	return engine.Duelist{}, fmt.Errorf("%s is %w; %s", keys.Quote(name), ErrNoDuelist, keys.Suggest(name, names))
}

// Duelists returns the roster in order of name.
func (s *Store) Duelists() ([]engine.Duelist, error) {
	s.mu.Lock()
	roster := maps.Clone(s.items[rosterItems])
	s.mu.Unlock()
	return readDuelists(roster)
}

func readDuelists(roster map[string][]byte) ([]engine.Duelist, error) {
	all, slugs := make([]engine.Duelist, 0, len(roster)), map[string]string{}
	for _, text := range roster {
		d, err := readDuelist(text)
		if err != nil {
			return nil, err
		}
		all, slugs[d.Name] = append(all, d), keys.Slug(d.Name)
	}
	slices.SortFunc(all, func(a, b engine.Duelist) int {
		return cmp.Or(cmp.Compare(slugs[a.Name], slugs[b.Name]), cmp.Compare(a.Name, b.Name))
	})
	return all, nil
}

func readDuelist(text []byte) (engine.Duelist, error) {
	var d storedDuelist
	if err := json.Unmarshal(text, &d); err != nil {
		return engine.Duelist{}, fmt.Errorf("a saved duelist cannot be read: %w", err)
	}
	return *d.load(), nil
}

// LastChange is the latest import, removal or passing of time, which is kept so
// that it can be undone. No download has it, and a restore drops it.
type LastChange struct {
	What    string
	Changes []duel.Change
}

// EncodeLastChange returns the item that saves a change, or for nil, forgets it.
// The changes may be many, so the value is not JSON: it is What, a zero byte,
// and the changes compressed.
func EncodeLastChange(last *LastChange) Item {
	item := Item{In: undoItems, Key: lastChangeKey}
	if last != nil {
		item.Value = append([]byte(last.What+"\x00"), compress(encode(each(last.Changes, storeChange)))...)
	}
	return item
}

func (s *Store) lastChange() (what, changes []byte, found bool) {
	value, _ := s.Item(undoItems, lastChangeKey)
	return bytes.Cut(value, []byte{0})
}

// LastChangeName returns the last change's What, or "" if there is none.
func (s *Store) LastChangeName() string {
	what, _, _ := s.lastChange()
	return string(what)
}

// LastChange returns the last change, if there is one.
func (s *Store) LastChange() (LastChange, bool, error) {
	what, data, found := s.lastChange()
	if !found {
		return LastChange{}, false, nil
	}
	var changes []storedChange
	err := decompressJSON(data, &changes)
	return LastChange{string(what), each(changes, storedChange.load)}, err == nil, err
}
