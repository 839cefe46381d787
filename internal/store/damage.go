package store

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
)

// revisionLeap takes the roster's revision past any that a lost store gave out.
const revisionLeap = 1 << 20

// start reads the store, or if that is damaged or gone, the backup. It writes nothing.
func (s *Store) start() error {
	err := s.load(FileName)
	if err == nil && !s.file.headersAreSound() {
		err = s.weighBackup()
	}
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
			s.badBackup = errors.Is(err, errDamaged)
			s.notice, err = fmt.Sprintf("The saved data was %s and there is no good backup, so the box starts empty.", what), nil
		case errors.Is(err, fs.ErrNotExist):
			err = nil
		}
	}
	if errors.Is(err, ErrNewer) || errors.Is(err, ErrBusy) {
		return err
	}
	if s.barred = err; err != nil {
		s.notice = fmt.Sprintf("The saved data cannot be read (%v), so the box starts empty.", err)
	}
	return nil
}

// weighBackup deals with a store that may have lost its last write with a
// header page. It counts as damaged if the backup has that write.
func (s *Store) weighBackup() error {
	if backup, err := openFile(s.path(BackupName), true); err == nil {
		defer backup.close()
		if c, err := backup.contents(); err == nil && c.Lineage == s.Lineage && c.Serial > s.Serial {
			return damaged("its newer header page is lost")
		}
	}
	s.notice = "A header page of the saved data was damaged, so the very last change may be lost."
	s.Revision += revisionLeap
	s.badHeader = true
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
	s.file.close()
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
	s.notice = "Some saved data was damaged, so the last good backup stands in for it."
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
	if s.cannotMend = s.rebuild(); s.cannotMend == nil {
		// The backup may have its own damage, so all of it is written again.
		s.unsound, s.badBackup, s.oldestChanged = false, false, 1
		s.wrote()
		_ = s.reopen() // the next write will say why not
	}
}

func (s *Store) rebuild() error {
	s.Serial++
	built := s.path(FileName + ".new")
	lost := 0
	if err := build(built, s.salvaged(&lost), func() contents { return s.contents }); err != nil {
		return err
	}
	if s.badBackup {
		if _, err := setAside(s.path(BackupName), "damaged"); err != nil {
			return err
		}
	}
	aside, err := s.replaceWith(built, "damaged")
	if lost > 0 {
		s.notice += fmt.Sprintf(" Past duels lost: %d.", lost)
	}
	if aside != "" {
		s.notice += " The damaged file is kept as " + aside + "."
	}
	return err
}

// salvaged yields each duel from memory, the store or the backup, whichever
// first has a sound copy, and counts those that none has.
func (s *Store) salvaged(lost *int) iter.Seq2[packed, error] {
	return func(yield func(packed, error) bool) {
		own, backup := &salvage{path: s.path(FileName), lineage: s.Lineage}, &salvage{path: s.path(BackupName), lineage: s.Lineage}
		defer func() { own.file.close(); backup.file.close() }()
		for id := uint64(1); id <= s.LastID; id++ {
			p, found := holding(s.held, id)
			absent := false
			for _, source := range []*salvage{own, backup} {
				if !found {
					var err error
					p, err = source.duel(id)
					found, absent = err == nil, absent || errors.Is(err, ErrNoDuel) && id <= source.lastID
				}
			}
			if found && !yield(p, nil) {
				return
			}
			if !found && !absent {
				*lost++
			}
		}
	}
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
	path    string
	lineage uint64
	file    *file
	// lastID is the file's own, if that can be read.
	lastID uint64
	// faults counts bbolt's panics. Each leaks a memory map, of which a 32-bit
	// program has room for only so many.
	faults int
}

const maxFaults = 8

func (v *salvage) duel(id uint64) (packed, error) {
	if v.file == nil && v.faults < maxFaults && !v.open() {
		v.faults = maxFaults
	}
	if v.faults == maxFaults {
		return packed{}, errDamaged
	}
	p, err := v.file.duel(id, true)
	if v.file.broken != nil {
		v.file = nil
		v.faults++
	}
	return p, err
}

// open reports whether the file can be opened, and may be of the lineage.
func (v *salvage) open() bool {
	var err error
	if v.file, err = openFile(v.path, true); err != nil {
		return false
	}
	c, _ := v.file.contents() // a damaged roster leaves the duels worth reading
	if v.file.broken != nil {
		v.file, err = openFile(v.path, true)
	}
	v.lastID = c.LastID
	return err == nil && (c.Lineage == 0 || c.Lineage == v.lineage)
}
