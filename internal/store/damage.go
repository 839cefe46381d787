package store

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
)

// revisionLeap takes the roster's revision past any that a lost store gave out.
const revisionLeap = 1 << 20

// start reads the store, or if that is damaged or gone, the backup. It writes nothing.
func (s *Store) start() error {
	err := s.load(FileName)
	lost := errors.Is(err, errDamaged)
	if lost || errors.Is(err, fs.ErrNotExist) {
		what := "missing"
		if lost {
			what = "damaged"
		}
		s.unsound = true
		switch err = s.load(BackupName); {
		case err == nil:
			s.notice = fmt.Sprintf("The saved data was %s, so the last good backup is in use.", what)
			s.Revision += revisionLeap
		case errors.Is(err, errDamaged), lost && errors.Is(err, fs.ErrNotExist):
			s.notice, err = fmt.Sprintf("The saved data was %s and there is no good backup, so the box starts empty.", what), nil
		case errors.Is(err, fs.ErrNotExist):
			err = nil
		}
	}
	if errors.Is(err, ErrNewer) {
		return err
	}
	if s.barred = err; err != nil {
		s.notice = fmt.Sprintf("The saved data cannot be read (%v), so the box starts empty.", err)
	}
	return nil
}

// load takes the contents and the latest duel from a file, if they check out.
func (s *Store) load(name string) error {
	f, err := openFile(s.path(name), true)
	if err != nil {
		return err
	}
	c, err := f.contents()
	var held []packed
	if err == nil && c.LastID > 0 {
		held = make([]packed, 1)
		if held[0], err = f.duel(c.LastID, true); errors.Is(err, ErrNoDuel) {
			err = damaged("the latest duel is missing")
		}
	}
	if err != nil {
		f.close()
		return fmt.Errorf("%s: %w", s.path(name), err)
	}
	s.file, s.contents, s.held, s.written = f, c, held, c.Serial
	clear(s.unwritten)
	return nil
}

// repaired deals with damage that was found after the start, and reports
// whether it is worth trying again.
func (s *Store) repaired(err error) bool {
	if !errors.Is(err, errDamaged) || s.unsound {
		return false
	}
	s.notice = "The saved data was damaged, and has been rebuilt with the last good backup."
	s.file.close()
	s.file, _ = openFile(s.path(BackupName), true)
	s.unsound = true
	s.mend()
	return true
}

// mend builds a sound store in place of one that is damaged or missing, from
// what is in memory and the best copy of each older duel.
func (s *Store) mend() {
	if !s.unsound || s.barred != nil {
		return
	}
	sources := []*salvage{{path: s.path(FileName)}, {path: s.path(BackupName)}}
	duels := func(yield func(packed, error) bool) {
		for id := uint64(1); id <= s.LastID; id++ {
			p, found := holding(s.held, id)
			for i := 0; i < len(sources) && !found; i++ {
				p, found = sources[i].duel(id)
			}
			if found && !yield(p, nil) {
				return
			}
		}
	}
	s.Lineage = rand.Uint64()
	s.Serial++
	built := s.path(FileName + ".new")
	s.cannotMend = build(built, duels, func() contents { return s.contents })
	for _, source := range sources {
		source.file.close()
	}
	if s.cannotMend != nil {
		return
	}
	var aside string
	if aside, s.cannotMend = s.replaceWith(built, "damaged"); s.cannotMend != nil {
		return
	}
	if aside != "" {
		s.notice += " The damaged file is kept as " + aside + "."
	}
	s.unsound = false
	s.wrote()
	_ = s.reopen() // the next write will say why not
}

// replaceWith sets the store's file aside, and puts a built one in its place.
// A power cut between the two leaves no store, so the backup is used.
func (s *Store) replaceWith(built, why string) (aside string, err error) {
	s.file.close()
	s.file = nil
	if aside, err = setAside(s.path(FileName), why); err != nil {
		return "", err
	}
	return aside, install(built, s.path(FileName))
}

// salvage reads what it can from a file that may be damaged.
type salvage struct {
	path string
	file *file
	// faults counts bbolt's panics. Each leaks a memory map, of which a 32-bit
	// program has room for only so many.
	faults int
}

const maxFaults = 8

func (v *salvage) duel(id uint64) (packed, bool) {
	if v.faults >= maxFaults {
		return packed{}, false
	}
	var err error
	if v.file == nil {
		if v.file, err = openFile(v.path, true); err != nil {
			v.faults = maxFaults
			return packed{}, false
		}
	}
	p, err := v.file.duel(id, true)
	if v.file.broken != nil {
		v.file = nil
		v.faults++
	}
	return p, err == nil
}
