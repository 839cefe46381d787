package store

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"duelbox/internal/referee/duel"
)

// row is a duel as it is stored, apart from its steps.
type row struct {
	seed  uint64
	steps int
	// record is a compressed storedRecord.
	record []byte
}

// source is somewhere to read duels that are not in memory.
type source interface {
	row(id uint64) (row, error)
	// step returns a compressed storedStep.
	step(id uint64, i int) ([]byte, error)
	close()
}

// unreadable stands in for a file that cannot be read.
type unreadable struct{ why error }

func (u unreadable) row(uint64) (row, error)          { return row{}, u.why }
func (u unreadable) step(uint64, int) ([]byte, error) { return nil, u.why }
func (unreadable) close()                             {}

func errNoStep(id uint64, i int) error { return fmt.Errorf("duel %d has no step %d", id, i) }

// NextID returns the ID for a new duel. It moves on when that is committed.
func (s *Store) NextID() uint64 { return s.currentHead().LastID + 1 }

// OpenDuels returns the IDs of the duels that are not over, in order.
func (s *Store) OpenDuels() []uint64 { return slices.Clone(s.currentHead().Open) }

// Record returns a duel's record, or ErrNoDuel. It never waits for a repair.
func (s *Store) Record(id uint64) (duel.Record, error) {
	record, err := s.duels().record(id)
	return record, s.repairLater(err)
}

// Log returns the reader of a duel's steps. It never waits for a repair.
func (s *Store) Log(id uint64) duel.Log {
	duels := s.duels()
	return func(i int) (duel.Step, error) {
		step, err := duels.loadStep(id, i)
		return step, s.repairLater(err)
	}
}

// repairLater starts a repair if a read has found damage.
func (s *Store) repairLater(err error) error {
	if !errors.Is(err, errDamaged) || s.rebuildFailed.Load() {
		return err
	}
	go func() { _ = s.Flush() }() // Failure will say why not
	return fmt.Errorf("the saved data is being repaired, so try again in a moment (%w)", err)
}

// Records yields the record of each duel before an ID, newest first. It reads no steps.
func (s *Store) Records(before uint64) iter.Seq2[duel.Record, error] {
	duels := s.duels()
	return func(yield func(duel.Record, error) bool) {
		for id := min(before, s.NextID()); id > 1; id-- {
			record, err := repaired(s, func() (duel.Record, error) { return duels.record(id - 1) })
			if !errors.Is(err, ErrNoDuel) && !yield(record, err) {
				return
			}
		}
	}
}

// repaired reads something, and if that finds damage, waits for the repair and reads it again.
func repaired[T any](s *Store, read func() (T, error)) (T, error) {
	value, err := read()
	if errors.Is(err, errDamaged) {
		_ = s.Flush() // even a repair that fails lets the backup be read
		return read()
	}
	return value, err
}

// duelReader reads duels from memory or else from the sources. Once a restore has given the store
// another lineage, it fails with ErrReplaced.
type duelReader struct {
	store   *Store
	lineage uint64
	// frozen is set for a snapshot, and stands in for the store's memory.
	frozen   *contents
	replaced *replacedRow
}

func (s *Store) duels() duelReader { return duelReader{store: s, lineage: s.currentHead().Lineage} }

// held finds a duel in memory. Its error is for a duel that no file can have either.
func (r duelReader) held(id uint64) (h heldDuel, found bool, err error) {
	c := r.frozen
	if c == nil {
		r.store.mu.Lock()
		defer r.store.mu.Unlock()
		c = &r.store.contents
	}
	if c.Lineage != r.lineage {
		return h, false, ErrReplaced
	}
	if id > c.LastID {
		return h, false, ErrNoDuel
	}
	h, found = c.held[id]
	return h, found, nil
}

func (r duelReader) row(id uint64) (row, error) {
	h, found, err := r.held(id)
	if err != nil {
		return row{}, err
	} else if found {
		return h.row(), nil
	}
	stored, err := fromSources(r, func(from source) (row, error) { return from.row(id) })
	if earlier, ok := r.replaced.find(id); ok && err == nil {
		return earlier, nil
	}
	return stored, err
}

func (r duelReader) step(id uint64, i int) ([]byte, error) {
	switch h, found, err := r.held(id); {
	case err != nil:
		return nil, err
	case i < 0 || found && i >= h.count():
		return nil, errNoStep(id, i)
	case found && i >= h.first:
		return h.steps[i-h.first](), nil
	}
	return fromSources(r, func(from source) ([]byte, error) { return from.step(id, i) })
}

// fromSources reads from the first source whose copy is not damaged. Any damage marks the store for a
// rebuild.
func fromSources[T any](r duelReader, read func(source) (T, error)) (value T, err error) {
	s := r.store
	s.reading.RLock()
	defer s.reading.RUnlock()
	if s.currentHead().Lineage != r.lineage {
		return value, ErrReplaced
	}
	var damage error
	for _, from := range s.sources {
		if value, err = read(from); err == nil || damage == nil && !errors.Is(err, errDamaged) {
			return value, err
		}
		damage = cmp.Or(damage, err)
		s.needsRebuild.Store(true)
	}
	return value, cmp.Or(damage, ErrNoDuel)
}

func (r duelReader) record(id uint64) (duel.Record, error) {
	stored, err := r.row(id)
	if err != nil {
		return duel.Record{}, err
	}
	return stored.load(id)
}

func (r row) load(id uint64) (duel.Record, error) {
	var stored storedRecord
	if err := decompressJSON(r.record, &stored); err != nil {
		return duel.Record{}, fmt.Errorf("duel %d cannot be read: %w", id, err)
	}
	return stored.load(id, r.seed, r.steps), nil
}

func (r duelReader) loadStep(id uint64, i int) (duel.Step, error) { return readStep(r.step, id, i) }

func readStep(read func(id uint64, i int) ([]byte, error), id uint64, i int) (duel.Step, error) {
	var stored storedStep
	data, err := read(id, i)
	if err == nil {
		err = decompressJSON(data, &stored)
	}
	if err == nil {
		err = stored.check(i)
	}
	return stored.load(), err
}
