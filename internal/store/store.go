// Package store keeps the duels, the roster and the box's settings in one
// bbolt file, with a backup beside it.
//
// The roster, the settings and the latest duel are also held in memory. A
// change is made there and then written, so play goes on when the card cannot
// be written to, and nothing is forgotten when it can be again.
package store

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Format is the version of the layout that this program reads and writes.
const Format = 1

// The files in the data folder.
const (
	FileName   = "duelbox.db"
	BackupName = "duelbox.db.backup"
)

// The errors that callers tell apart.
var (
	ErrBusy     = errors.New("the data folder is in use")
	ErrNewer    = errors.New("it was written by a newer Duelbox")
	ErrNotSaved = errors.New("not saving")
	ErrNoDuel   = errors.New("no such duel")
	// ErrReplaced refuses work on duels that a restore has since replaced.
	ErrReplaced = errors.New("a backup was restored meanwhile")
)

// lockWait is long enough for another command to finish.
const lockWait = time.Second

// Store is the open data folder. Its methods may be called from any goroutine.
type Store struct {
	dir      string
	folder   *os.File
	restored chan struct{}
	failing  atomic.Bool

	// These three are taken before mu.
	restoring, rosterLock, backingUp sync.Mutex

	mu sync.Mutex
	contents
	// held is the latest duel and each one that waits to be written, in order of ID.
	held []packed
	// unwritten holds the slugs of the duelists that wait to be written.
	unwritten map[string]bool
	// file is nil if there is none to read. While unsound is set it is the
	// backup, and the store is still to be rebuilt.
	file    *file
	unsound bool
	// cannotMend says why the last try at rebuilding failed.
	cannotMend error
	// badBackup is set when the start found the backup damaged too.
	badBackup bool
	// badHeader is set when the start found one of the two header pages damaged.
	badHeader bool
	// barred says why nothing may be written, and failure why the last write failed.
	barred, failure error
	// written and backedUp are the serials that the two files have.
	written, backedUp uint64
	// oldestChanged is the lowest ID that was committed since the last backup, or 0.
	oldestChanged uint64
	restores      int
	notice        string
}

// Open opens a data folder, and makes it if need be. It fails only with
// ErrBusy or ErrNewer: after any other fault the box can still play, and
// Notice and Saving say what is wrong.
func Open(dir string) (*Store, error) {
	_ = os.MkdirAll(dir, 0o700) // the first write will say why not
	s, err := open(dir, false)
	if err != nil {
		return nil, err
	}
	if s.badHeader {
		s.Serial++ // any write replaces that page
	}
	s.mend()
	_ = s.flush()
	return s, nil
}

// OpenToRead opens a data folder without making or changing anything in it. A
// folder that does not exist is empty.
func OpenToRead(dir string) (*Store, error) {
	s, err := open(dir, true)
	if err != nil {
		return nil, err
	}
	if s.barred != nil {
		return nil, errors.Join(s.barred, s.Close())
	}
	s.barred = errors.New("the store was opened only to read")
	return s, nil
}

func open(dir string, shared bool) (*Store, error) {
	s := &Store{dir: dir, restored: make(chan struct{}, 1), unwritten: map[string]bool{}}
	s.roster, s.Lineage = map[string][]byte{}, rand.Uint64()
	// If the folder cannot be opened, nor can its files.
	s.folder, _ = os.Open(dir)
	for begun := time.Now(); s.folder != nil && !tryLock(s.folder, shared); time.Sleep(lockWait / 50) {
		if time.Since(begun) > lockWait {
			_ = s.folder.Close()
			return nil, fmt.Errorf("%s: %w, most likely by the installed box (see: systemctl status duelbox), "+
				"a box in another terminal, or a duelbox export that is still writing; stop that, or give another --data", dir, ErrBusy)
		}
	}
	if err := s.start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) path(name string) string { return filepath.Join(s.dir, name) }

// Close makes a last try at anything that waits to be written, and lets go of
// the folder. It returns ErrNotSaved if changes are lost.
func (s *Store) Close() error {
	s.backingUp.Lock()
	defer s.backingUp.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	if s.written != s.Serial {
		err = s.flush()
	}
	s.file.close()
	s.file, s.barred = nil, os.ErrClosed
	if s.folder != nil {
		_ = s.folder.Close()
	}
	return err
}

// Saving reports whether changes are reaching the card. It never waits for a write.
func (s *Store) Saving() bool { return !s.failing.Load() }

func (s *Store) setFailure(err error) {
	s.failure = err
	s.failing.Store(err != nil)
}

// Failure says why changes are not reaching the card, or is nil.
func (s *Store) Failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// Notice is a sentence about damage that was found, or "".
func (s *Store) Notice() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notice
}

// flush writes all that waits, in one transaction.
func (s *Store) flush() error {
	err := s.write()
	if s.repaired(err) {
		err = s.write()
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrNotSaved, err)
		s.shed()
	}
	s.setFailure(err)
	return err
}

func (s *Store) write() error {
	switch {
	case s.barred != nil:
		return s.barred
	case s.unsound && s.file == nil:
		// With no backup to copy, another try costs little.
		s.mend()
	}
	if s.unsound {
		return s.cannotMend
	}
	if s.file == nil || s.file.db.IsReadOnly() {
		if err := s.reopen(); err != nil {
			return err
		}
	}
	if s.written == s.Serial {
		return nil
	}
	if err := s.file.write(s.held, &s.contents, slices.Sorted(maps.Keys(s.unwritten))); err != nil {
		return err
	}
	s.wrote()
	return nil
}

// wrote notes that the file has everything.
func (s *Store) wrote() {
	s.written = s.Serial
	clear(s.unwritten)
	if n := len(s.held); n > 0 {
		s.held = []packed{s.held[n-1]}
		s.held[0].written = len(s.held[0].steps)
	}
}

// reopen opens the file to write, or failing that to read.
func (s *Store) reopen() (err error) {
	s.file.close()
	if s.file, err = openFile(s.path(FileName), false); err != nil {
		s.file, _ = openFile(s.path(FileName), true)
	}
	return err
}

// MaxQueue bounds the bytes of finished duels that wait to be written.
const MaxQueue = 1 << 20

// shed forgets the oldest waiting duels once they pass MaxQueue. What they did
// to the roster is kept.
func (s *Store) shed() {
	size := 0
	for i := len(s.held) - 2; i >= 0; i-- {
		if size += s.held[i].size(); size > MaxQueue {
			s.held = slices.Delete(s.held, 0, i+1)
			return
		}
	}
}
