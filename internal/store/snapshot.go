package store

import (
	"errors"
	"iter"
	"maps"
	"sync/atomic"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Snapshot is the store at one moment: its roster has the results of exactly
// its duels. Reading it, however slowly, holds nothing up. A read that finds
// damage waits for the repair.
type Snapshot struct{ duels duelReader }

// Snapshot returns the store as it is now.
func (s *Store) Snapshot() Snapshot {
	s.lockBetweenCommits()
	defer s.mu.Unlock()
	return s.snapshot()
}

func (s *Store) snapshot() Snapshot {
	frozen := &contents{head: s.head, items: s.items.clone(), held: maps.Clone(s.held)}
	frozen.Items = s.items.count()
	return Snapshot{duelReader{s, s.Lineage, frozen, s.replaced}}
}

// RosterRevision returns the roster's revision.
func (n Snapshot) RosterRevision() uint64 { return n.duels.frozen.Revision }

// Duelists returns the roster in order of name.
func (n Snapshot) Duelists() ([]engine.Duelist, error) {
	return readDuelists(n.duels.frozen.items[rosterItems])
}

// Record returns a duel's record, or ErrNoDuel.
func (n Snapshot) Record(id uint64) (duel.Record, error) {
	return repaired(n.duels.store, func() (duel.Record, error) { return n.duels.record(id) })
}

// Log returns the reader of a duel's steps.
func (n Snapshot) Log(id uint64) duel.Log {
	return func(i int) (duel.Step, error) {
		return repaired(n.duels.store, func() (duel.Step, error) { return n.duels.loadStep(id, i) })
	}
}

// Records yields every duel's record, oldest first.
func (n Snapshot) Records() iter.Seq2[duel.Record, error] {
	return func(yield func(duel.Record, error) bool) {
		for id := uint64(1); id <= n.duels.frozen.LastID; id++ {
			if record, err := n.Record(id); !errors.Is(err, ErrNoDuel) && !yield(record, err) {
				return
			}
		}
	}
}

// replacedRow lets a snapshot read a past duel as it was, after an undo has changed it in the file.
// Each old row is added to a linked list, and a snapshot looks only at the links added after it was
// taken. The store points only at the last link, so the others are freed with the snapshots that need
// them.
type replacedRow struct {
	id   uint64
	row  row
	next atomic.Pointer[replacedRow]
}

// find returns the first row for a duel that comes after this link.
func (r *replacedRow) find(id uint64) (row, bool) {
	for r != nil {
		if r = r.next.Load(); r != nil && r.id == id {
			return r.row, true
		}
	}
	return row{}, false
}

// keepForSnapshots adds the file's row for a duel to that list.
func (s *Store) keepForSnapshots(id uint64) {
	if old, err := s.file.row(id); err == nil {
		link := &replacedRow{id: id, row: old}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.replaced.next.Store(link)
		s.replaced = link
	}
}
