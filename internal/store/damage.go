package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// revisionGap is added to the roster's revision when changes may have been lost. A page that saw one
// of those changes then cannot quote a revision that is in use again.
const revisionGap = 1 << 20

// startupFaults is what was wrong with the files, until they are rebuilt.
type startupFaults struct {
	// oldFormat is set if the file in use has to be upgraded.
	oldFormat bool
	// badHeader is set if one of the store's two header pages was damaged.
	badHeader bool
	// badStore and badBackup are set if that file cannot be used.
	badStore, badBackup bool
	// bothOpen is set once the file that is not in use has been added to the sources.
	bothOpen bool
}

// start reads the store, or if that is damaged or gone, the backup. It writes nothing.
func (s *Store) start() error {
	err := s.load(FileName)
	if err == nil && !s.file.headersAreIntact() {
		err = s.checkLostHeader()
	}
	lost := errors.Is(err, errDamaged)
	if lost || errors.Is(err, fs.ErrNotExist) {
		what := "missing"
		if lost {
			what = "damaged"
		}
		s.needsRebuild.Store(true)
		s.found.badStore = true
		switch err = s.load(BackupName); {
		case err == nil:
			s.notice = fmt.Sprintf("The saved data was %s, so the last good backup is in use.", what)
			s.Revision += revisionGap
		case errors.Is(err, errDamaged), lost && errors.Is(err, fs.ErrNotExist):
			s.found.badBackup = errors.Is(err, errDamaged)
			s.notice, err = fmt.Sprintf("The saved data was %s and there is no good backup, so the box starts empty.", what), nil
		case errors.Is(err, fs.ErrNotExist):
			err = nil
		}
	}
	if errors.Is(err, ErrNewer) || errors.Is(err, ErrBusy) {
		return err
	}
	if s.cannotWrite = err; err != nil {
		s.notice = fmt.Sprintf("The saved data cannot be read (%v), so the box starts empty.", err)
	}
	return nil
}

// checkLostHeader is for a store with a damaged header page, which may have cost it its last write.
// The store counts as damaged if the backup has that write.
func (s *Store) checkLostHeader() error {
	if backup, err := openFile(s.path(BackupName), true); err == nil {
		defer backup.close()
		if h, _, err := backup.head(); err == nil && h.Lineage == s.Lineage && h.Serial > s.Serial {
			return damaged("its newer header page is lost")
		}
	}
	s.notice = "A header page of the saved data was damaged, so the very last change may be lost."
	s.Revision += revisionGap
	s.found.badHeader = true
	return nil
}

// load takes the contents from a file, if they check out.
func (s *Store) load(name string) error {
	f, err := openFile(s.path(name), true)
	if err != nil {
		return err
	}
	var c contents
	from := source(f)
	h, format, err := f.head()
	if err == nil && format < Format {
		c, from, err = readFormat1(f, h)
	} else if err == nil {
		c, err = f.contents(h)
	}
	if err != nil {
		f.close()
		return fmt.Errorf("%s: %w", s.path(name), err)
	}
	s.useFile(f)
	s.sources, s.contents, s.written = []source{from}, c, c.Serial
	if s.found.oldFormat = format < Format; s.found.oldFormat {
		s.needsRebuild.Store(true)
	}
	return nil
}

// openSource opens a file to read what it can of this store's duels.
func (s *Store) openSource(name string) source {
	f, err := openFile(s.path(name), true)
	if err != nil {
		return unreadable{damaged("%v", err)}
	}
	h, format, err := f.head()
	switch {
	case err != nil || h.Lineage != s.currentHead().Lineage:
		f.close()
		return unreadable{damaged("%s cannot be used", name)}
	case format < Format:
		return &format1File{file: f}
	}
	return f
}

// openBoth makes both the store and its backup sources, so that each can supply what the other has
// lost.
func (s *Store) openBoth() {
	if s.found.bothOpen || len(s.sources) == 0 || errors.Is(s.cannotWrite, fs.ErrClosed) {
		return
	}
	s.found.bothOpen = true
	other := FileName
	if !s.found.badStore {
		other = BackupName
	}
	if !s.found.badStore && !s.found.oldFormat {
		s.setNotice("Some saved data was damaged, so the last good backup stands in for it.")
	}
	first, second := s.sources[0], s.openSource(other)
	if s.file != nil && s.file.broken.Load() {
		first = s.openSource(FileName)
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	s.sources = []source{first, second}
}

// rebuild puts a sound store in place of one that is damaged, missing or in an
// older format, from what is in memory and the best copy of everything else.
func (s *Store) rebuild(progress func(done, total int)) error {
	s.repairing.Store(true)
	defer s.repairing.Store(false)
	if s.openBoth(); s.cannotWrite != nil {
		return s.cannotWrite
	}
	now, built := s.Snapshot(), s.path(FileName+".new")
	copied := salvage{duels: now.duels, progress: progress}
	if err := build(built, copied.fill); err != nil {
		if s.found.oldFormat {
			s.setNotice("The saved data is from an older Duelbox, and there is no room to upgrade it or the card is read-only. Until then nothing is saved.")
		}
		return err
	}
	if err := s.keepBackup(); err != nil {
		return err
	}
	why, notice := "damaged", s.Notice()
	upgraded := s.found.oldFormat && !s.found.badStore
	if upgraded {
		why = "format1"
	}
	if upgraded && !s.found.badHeader {
		notice = ""
	}
	aside, err := s.install(built, why, func() {
		s.found = startupFaults{}
		s.markWritten(now.duels.frozen.Serial, now.duels.frozen.held)
	})
	if aside != "" && !upgraded {
		notice += " The damaged file is kept as " + aside + "."
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notice, s.distrustBackup = strings.TrimSpace(notice+copied.losses()), true
	return err
}

// keepBackup sets the backup aside before the next one replaces it, if it may hold something that no
// other file does.
func (s *Store) keepBackup() (err error) {
	switch {
	case s.found.badBackup:
		if _, err = keepAside(s.path(BackupName), "damaged"); err == nil {
			_ = os.Remove(s.path(BackupName)) // it may have been moved
		}
	case s.found.badStore && s.found.oldFormat:
		_, err = keepAside(s.path(BackupName), "format1")
	}
	return err
}

// salvage copies all that can be read of a snapshot.
type salvage struct {
	duels                duelReader
	progress             func(done, total int)
	lostDuels, lostSteps int
}

func (v *salvage) fill(u *update) error {
	now := v.duels.frozen
	for id := uint64(1); id <= now.LastID; id++ {
		if v.progress != nil {
			v.progress(int(id-1), int(now.LastID))
		}
		r, err := v.duels.row(id)
		switch {
		case errors.Is(err, errDamaged):
			v.lostDuels++
			continue
		case errors.Is(err, ErrNoDuel):
			continue
		case err != nil:
			return err
		}
		u.putRow(id, r)
		for i := range r.steps {
			data, err := v.duels.step(id, i)
			if err != nil {
				v.lostSteps, data = v.lostSteps+1, lostStep(i)
			}
			u.putStep(id, i, data)
			if err := u.writeIfLarge(); err != nil {
				return err
			}
		}
	}
	return u.finish(now.head, now.items)
}

// lostStep takes the place of a step that cannot be read. It has no state, so no undo gets past it.
func lostStep(i int) []byte {
	note := engine.Event{Kind: engine.Note, Seat: engine.Nobody, Text: "This step was lost when the saved data was damaged."}
	return compress(encode(storeStep(duel.Step{Follows: max(i-1, 0), Events: []engine.Event{note}})))
}

func (v *salvage) losses() (text string) {
	if v.lostDuels > 0 {
		text += fmt.Sprintf(" Past duels lost to damage: %d.", v.lostDuels)
	}
	if v.lostSteps > 0 {
		text += fmt.Sprintf(" Earlier steps lost to damage: %d.", v.lostSteps)
	}
	return text
}
