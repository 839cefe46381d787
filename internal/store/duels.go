package store

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"duelbox/internal/referee/duel"
)

// NextID returns the ID for a new duel. It moves on when that is committed.
func (s *Store) NextID() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.LastID + 1
}

// Last returns the latest duel, if there is one.
func (s *Store) Last() (duel.History, bool, error) {
	id := s.NextID() - 1
	if id == 0 {
		return duel.History{}, false, nil
	}
	history, err := s.Duel(id)
	return history, err == nil, err
}

// Duel returns a duel with its steps, or ErrNoDuel.
func (s *Store) Duel(id uint64) (duel.History, error) {
	s.mu.Lock()
	p, err := s.read(id, true)
	s.mu.Unlock()
	if err != nil {
		return duel.History{}, err
	}
	return p.history()
}

// Records yields the record of each duel before an ID, newest first. It reads no steps.
func (s *Store) Records(before uint64) iter.Seq2[duel.Record, error] {
	return func(yield func(duel.Record, error) bool) {
		for id := min(before, s.NextID()); id > 1; id-- {
			s.mu.Lock()
			p, err := s.read(id-1, false)
			s.mu.Unlock()
			var history duel.History
			if err == nil {
				history, err = p.history()
			}
			if !errors.Is(err, ErrNoDuel) && !yield(history.Record, err) {
				return
			}
		}
	}
}

// Commit stores a duel's record, its steps from index first, and their changes
// to the roster, in one synced transaction. A step that is already stored is
// passed over. After ErrNotSaved it all waits in memory, and is written with
// the next change that can be.
func (s *Store) Commit(record duel.Record, first int, steps []duel.Step) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch err := s.hold(record, first, steps); {
	case errors.Is(err, ErrReplaced):
		return err
	case err != nil:
		// Nothing waits to be written, but the table should still say that it is not saving.
		s.setFailure(err)
		return err
	}
	return s.flush()
}

// hold makes a commit in memory.
func (s *Store) hold(record duel.Record, first int, steps []duel.Step) error {
	p, err := s.read(record.ID, true)
	switch isNew := errors.Is(err, ErrNoDuel); {
	case err != nil && !isNew:
		return err
	case isNew && first > 0, !isNew && p.seed != record.Seed:
		return fmt.Errorf("duel %d: %w", record.ID, ErrReplaced)
	case record.ID == 0 || first < 0 || first > len(p.steps) || first+len(steps) == 0 && isNew:
		return fmt.Errorf("duel %d has %d steps, and cannot go on with %d from step %d", record.ID, len(p.steps), len(steps), first)
	case len(steps) > 0 && first+len(steps) < len(p.steps):
		return nil // its record is older than the stored one
	}
	steps = steps[min(len(p.steps)-first, len(steps)):]
	if p, err = p.extended(record, steps); err != nil {
		return err
	}
	var changes []duel.Change
	for _, step := range steps {
		changes = append(changes, step.Changes...)
	}
	if err := s.apply(changes); err != nil {
		return err
	}
	if i, found := place(s.held, p.id); found {
		s.held[i] = p
	} else {
		s.held = slices.Insert(s.held, i, p)
	}
	s.LastID, s.oldestChanged = max(s.LastID, p.id), min(cmp.Or(s.oldestChanged, p.id), p.id)
	s.Serial++
	return nil
}

func place(held []packed, id uint64) (int, bool) {
	return slices.BinarySearchFunc(held, id, func(p packed, id uint64) int { return cmp.Compare(p.id, id) })
}

func holding(held []packed, id uint64) (packed, bool) {
	if i, found := place(held, id); found {
		return held[i], true
	}
	return packed{}, false
}

// read finds a duel in memory or in the file.
func (s *Store) read(id uint64, withSteps bool) (packed, error) {
	p, err := s.readOnce(id, withSteps)
	if s.repaired(err) {
		return s.readOnce(id, withSteps)
	}
	return p, err
}

func (s *Store) readOnce(id uint64, withSteps bool) (packed, error) {
	if p, found := holding(s.held, id); found {
		if !withSteps {
			p.steps = nil
		}
		return p, nil
	}
	if errors.Is(s.barred, os.ErrClosed) {
		return packed{}, s.barred
	}
	if s.file == nil || id > s.LastID {
		return packed{}, ErrNoDuel
	}
	return s.file.duel(id, withSteps)
}
