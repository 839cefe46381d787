package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// The limits of a restored duel. Undos may take one past duel.MaxSteps.
const (
	MaxID    = 1_000_000
	MaxSteps = 3 * duel.MaxSteps
)

// The errors of a restore.
var (
	// ErrUnfit is wrapped by a fault in what was to be restored.
	ErrUnfit     = errors.New("cannot be restored")
	ErrRestoring = errors.New("another restore is under way")
)

// Restored is signalled after a restore, when the latest duel and the
// settings must be read again.
func (s *Store) Restored() <-chan struct{} { return s.restored }

// Restore replaces everything, and returns the name under which the old file
// is kept. Nothing changes unless every duel, in order of ID, is sound. Each
// gets a fresh seed. The settings that belong to this box are kept: its token,
// its OLED's chip and its boot partition's duel.
func (s *Store) Restore(settings Settings, roster []engine.Duelist, duels iter.Seq2[duel.History, error]) (kept string, err error) {
	if !s.restoring.TryLock() {
		return "", ErrRestoring
	}
	defer s.restoring.Unlock()
	if err := s.ready(); err != nil {
		return "", err
	}
	next := &Store{contents: contents{roster: map[string][]byte{}}, unwritten: map[string]bool{}}
	for i := range roster {
		if err := next.apply([]duel.Change{{After: &roster[i]}}); err != nil {
			return "", err
		}
	}
	// Play goes on while the duels are read, and waits only for the last write.
	unlock := func() {}
	defer func() { unlock() }()
	built := s.path(FileName + ".restoring")
	err = build(built, reseeded(duels, &next.LastID), func() contents {
		unlockRoster := s.LockRoster()
		s.backingUp.Lock()
		s.mu.Lock()
		unlock = func() { s.mu.Unlock(); s.backingUp.Unlock(); unlockRoster() }
		own := s.settings()
		settings.Token, settings.Controller, settings.BootDuel = own.Token, own.Controller, own.BootDuel
		next.head.Settings, _ = json.Marshal(settings) // SaveSettings writes the same type
		next.Lineage, next.Serial, next.Revision = rand.Uint64(), s.Serial+1, s.Revision+1
		return next.contents
	})
	if err != nil {
		return "", err
	}
	defer os.Remove(built)
	if err := s.flush(); err != nil {
		return "", err
	}
	if kept, err = s.replaceWith(built, "replaced"); err == nil {
		err = s.load(FileName)
	}
	if err != nil {
		s.barred = err
		return "", s.flush()
	}
	s.restores++
	s.oldestChanged, s.notice = 0, ""
	select {
	case s.restored <- struct{}{}:
	default:
	}
	return kept, s.flush()
}

// ready says why the store cannot be written to, or is nil.
func (s *Store) ready() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mend()
	return s.flush()
}

// reseeded checks and packs duels, and keeps the last ID up to date.
func reseeded(duels iter.Seq2[duel.History, error], lastID *uint64) iter.Seq2[packed, error] {
	return func(yield func(packed, error) bool) {
		for history, err := range duels {
			var p packed
			if err == nil {
				if p, err = reseed(history, *lastID); err != nil {
					err = fmt.Errorf("duel %d %w: %w", history.Record.ID, ErrUnfit, err)
				}
			}
			if *lastID = p.id; !yield(p, err) {
				return
			}
		}
	}
}

func reseed(history duel.History, after uint64) (packed, error) {
	if id := history.Record.ID; id <= after || id > MaxID {
		return packed{}, fmt.Errorf("after duel %d an ID is from %d to %d", after, after+1, MaxID)
	}
	if n := len(history.Steps); n == 0 || n > MaxSteps {
		return packed{}, fmt.Errorf("it has %d steps", n)
	}
	if err := checkSteps(history.Steps); err != nil {
		return packed{}, err
	}
	history.Record.Seed = duel.NewSeed()
	return packed{}.extended(history.Record, history.Steps)
}
