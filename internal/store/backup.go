package store

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
)

// Backup brings the box's own backup up to date. It copies only what changed,
// checking each record on the way, in one transaction, so a call after each
// duel costs the same however many there are. It holds up no Commit or Flush.
//
// It is also when a store that could not be rebuilt is tried again.
func (s *Store) Backup() error {
	s.backingUp.Lock()
	defer s.backingUp.Unlock()
	err := s.backUp()
	if errors.Is(err, errStoreDamaged) {
		return s.backUp() // its first flush repairs the store
	}
	return err
}

var (
	errStoreDamaged = errors.New("the store is damaged")
	// errFarBehind says that a backup lacks so much that it is better to write a new one.
	errFarBehind = errors.New("the backup is far behind")
)

func (s *Store) backUp() (err error) {
	if err := s.flush(nil); err != nil {
		return err
	}
	s.lockBetweenCommits()
	c := backupCopier{duels: s.snapshot().duels, changed: s.changed, since: s.backedUp, afresh: s.distrustBackup}
	s.changed, s.backedUp, s.distrustBackup = map[uint64]bool{}, version{}, false
	s.mu.Unlock()
	now := c.duels.frozen.version
	// The backup must never have what the store may yet lose to a power cut.
	if err = s.flush(nil); err == nil && (c.afresh || c.since != now) {
		err = c.write(s.path(BackupName))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.backedUp = now
	} else if c.afresh {
		s.distrustBackup = true
	}
	return err
}

// backupCopier copies a snapshot into the backup.
type backupCopier struct {
	duels duelReader
	// since is the version that the backup should have, and changed has the duels committed after it.
	// afresh asks for a new file, whatever the old one has.
	changed map[uint64]bool
	since   version
	afresh  bool
}

func (c backupCopier) write(path string) error {
	switch err := c.inPlace(path); {
	case errors.Is(err, errDamaged):
		if _, err := keepAside(path, "damaged"); err != nil {
			return err
		}
	case !errors.Is(err, errFarBehind) && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	now := c.duels.frozen
	err := build(path+".new", func(u *update) error {
		for id := uint64(1); id <= now.LastID; id++ {
			if err := c.copyDuel(u, id, row{}, u.writeIfLarge); err != nil {
				return err
			}
		}
		return u.finish(now.head, now.items)
	})
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err == nil {
		err = syncFolder(c.duels.store.dir)
	}
	return err
}

// inPlace adds to a backup what has changed since it was made, or returns errFarBehind.
func (c backupCopier) inPlace(path string) error {
	const mostBytes = 4 << 20 // for one transaction
	f, err := openFile(path, false)
	if err != nil {
		return err
	}
	defer f.close()
	old, format, err := f.head()
	now := c.duels.frozen
	switch {
	case err != nil:
		return err
	case c.afresh || format != Format || old.Lineage != now.Lineage || old.Serial > now.Serial:
		return errFarBehind
	}
	oldItems, err := f.items(old)
	if err != nil {
		return err
	}
	ids := slices.Sorted(maps.Keys(c.changed))
	if old.version != c.since {
		// After a restart, only the rows can say what has changed.
		ids = make([]uint64, now.LastID)
		for i := range ids {
			ids[i] = uint64(i + 1)
		}
	}
	u := &update{file: f}
	for _, id := range ids {
		has, err := f.row(id)
		if err != nil && !errors.Is(err, ErrNoDuel) {
			return err
		}
		if err := c.copyDuel(u, id, has, func() error {
			if u.size > mostBytes {
				return errFarBehind
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return u.finish(now.head, now.items.changesSince(oldItems))
}

// copyDuel adds what the backup lacks of a duel, given the row that it has for that duel, if any. It
// calls next after each step.
func (c backupCopier) copyDuel(u *update, id uint64, has row, next func() error) error {
	r, err := c.duels.row(id)
	if errors.Is(err, ErrNoDuel) || err == nil && r.steps == has.steps && bytes.Equal(r.record, has.record) {
		return nil
	}
	if r.seed != has.seed {
		has = row{}
	}
	u.putRow(id, r)
	for i := has.steps; i < r.steps && err == nil; i++ {
		var data []byte
		if data, err = c.duels.step(id, i); err == nil {
			u.putStep(id, i, data)
			err = next()
		}
	}
	if errors.Is(err, errDamaged) {
		return errStoreDamaged // errDamaged would be taken to mean the backup
	}
	return err
}
