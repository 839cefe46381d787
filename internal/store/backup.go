package store

import (
	"cmp"
	"errors"
	"io/fs"
)

// Backup brings the box's own backup up to date. It copies only what changed,
// checking each record on the way, in one transaction, so a call after each
// duel costs the same however many there are. It does not hold up Commit.
//
// It is also when a store that could not be rebuilt is tried again.
func (s *Store) Backup() error {
	s.backingUp.Lock()
	defer s.backingUp.Unlock()
	s.mu.Lock()
	s.mend()
	if err := s.flush(); err != nil || s.backedUp == s.Serial {
		s.mu.Unlock()
		return err
	}
	now, oldest := s.snapshot(), s.oldestChanged
	s.oldestChanged = 0
	s.mu.Unlock()

	err := now.backUp(s.path(BackupName), oldest)

	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.backedUp = now.contents.Serial
	} else if oldest > 0 {
		s.oldestChanged = min(cmp.Or(s.oldestChanged, oldest), oldest)
	}
	return err
}

// errFarBehind says that a backup is better written afresh.
var errFarBehind = errors.New("the backup is far behind")

func (n Snapshot) backUp(path string, oldestChanged uint64) error {
	switch err := n.catchUp(path, oldestChanged); {
	case errors.Is(err, errDamaged):
		if _, err := setAside(path, "damaged"); err != nil {
			return err
		}
	case !errors.Is(err, errFarBehind) && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := build(path+".new", n.packed(1), func() contents { return n.contents }); err != nil {
		return err
	}
	return install(path+".new", path)
}

// catchUp adds to a backup what has changed since it was made.
func (n Snapshot) catchUp(path string, oldestChanged uint64) error {
	f, err := openFile(path, true)
	if err != nil {
		return err
	}
	old, err := f.contents()
	// Reading the store may find damage, whose repair reads the backup.
	f.close()
	from := max(1, min(old.LastID, cmp.Or(oldestChanged, old.LastID)))
	switch {
	case err != nil:
		return err
	case old.Lineage != n.contents.Lineage || old.Serial > n.contents.Serial || from+batch < n.contents.LastID:
		return errFarBehind
	case old.Serial == n.contents.Serial:
		return nil
	}
	var duels []packed
	for p, err := range n.packed(from) {
		if errors.Is(err, errDamaged) {
			return errors.New(err.Error()) // it is not the backup that is damaged
		} else if err != nil {
			return err
		}
		p.written = 0
		duels = append(duels, p)
	}
	if f, err = openFile(path, false); err != nil {
		return err
	}
	defer f.close()
	return f.write(duels, &n.contents, differences(old.roster, n.contents.roster))
}
