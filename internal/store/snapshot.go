package store

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Snapshot is the store at one moment: its roster has the results of exactly
// its duels. Reading it, however slowly, holds nothing up.
type Snapshot struct {
	store    *Store
	contents contents
	held     []packed
	restores int
}

// Snapshot returns the store as it is now.
func (s *Store) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.snapshot()
}

func (s *Store) snapshot() Snapshot {
	return Snapshot{s, contents{s.head, maps.Clone(s.roster)}, slices.Clone(s.held), s.restores}
}

// Settings returns the settings.
func (n Snapshot) Settings() Settings { return n.contents.settings() }

// RosterRevision returns the roster's revision.
func (n Snapshot) RosterRevision() uint64 { return n.contents.Revision }

// Duelists returns the roster in order of name.
func (n Snapshot) Duelists() ([]engine.Duelist, error) { return n.contents.duelists() }

// Duels yields every duel, oldest first.
func (n Snapshot) Duels() iter.Seq2[duel.History, error] {
	return func(yield func(duel.History, error) bool) {
		for p, err := range n.packed(1) {
			var history duel.History
			if err == nil {
				history, err = p.history()
			}
			if !yield(history, err) {
				return
			}
		}
	}
}

// packed yields the duels from an ID on.
func (n Snapshot) packed(from uint64) iter.Seq2[packed, error] {
	return func(yield func(packed, error) bool) {
		for id := from; id <= n.contents.LastID; id++ {
			if p, err := n.read(id); !errors.Is(err, ErrNoDuel) && !yield(p, err) {
				return
			}
		}
	}
}

func (n Snapshot) read(id uint64) (packed, error) {
	if p, found := holding(n.held, id); found {
		return p, nil
	}
	n.store.mu.Lock()
	defer n.store.mu.Unlock()
	if n.store.restores != n.restores {
		return packed{}, ErrReplaced
	}
	return n.store.read(id, true)
}
