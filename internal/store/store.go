// Package store keeps the duels, the roster and the box's settings in one
// bbolt file, with a backup beside it.
//
// Everything but past duels and the older steps of open ones is also held in
// memory. Commit makes a change there and Flush writes it, so play goes on when
// the card cannot be written to, and nothing is forgotten when it can be again.
package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Format is the version of the layout that this program writes.
const Format = 2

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
	// ErrReplaced refuses to read duels that a restore has since replaced.
	ErrReplaced = errors.New("a backup was restored meanwhile")
)

// lockWait is long enough for another command to finish.
const lockWait = time.Second

// Store is the open data folder. Its methods may be called from any goroutine.
// Its locks are taken in the order in which they are declared.
type Store struct {
	dir    string
	folder *os.File
	// needsRebuild is set while the store's file is missing, damaged or in an older format. repairing is
	// set while it is being rebuilt, and rebuildFailed once a try has failed.
	needsRebuild, rebuildFailed, repairing atomic.Bool

	restoring, backingUp sync.Mutex

	// disk is held for as long as a write or a repair takes.
	disk sync.Mutex
	// file is the store's own, or nil if that could not be opened.
	file *file
	// cannotWrite says why nothing may be written.
	cannotWrite error
	// written is the Serial of the last commit that the file has. writing holds the items of the write
	// that is under way, or that failed.
	written uint64
	writing items
	found   startupFaults

	// together is held during Together, and briefly by whatever copies the contents to write them out.
	together sync.Mutex

	// reading is held to read the sources, and briefly to replace them.
	reading sync.RWMutex
	// sources are where to look for a duel, in order. There is more than one only until a rebuild.
	sources []source

	// mu guards the rest, and is never held while waiting for the disk.
	mu sync.Mutex
	contents
	// unwritten lists the changes to items in order, which is quicker to add to than a map.
	unwritten []Item
	// backedUp is the version that Backup last copied, and changed has the duels committed since.
	changed  map[uint64]bool
	backedUp version
	// distrustBackup is set after a repair, since the backup may have damage of its own.
	distrustBackup bool
	// replaced is the last link in the list of rows that snapshots may still need.
	replaced *replacedRow
	failure  error
	notice   string
}

// version identifies what a store held at one moment.
type version struct {
	// Lineage is a random number that a store gets when it is made or restored. Two files with different
	// lineages may have different duels under the same ID.
	Lineage uint64 `json:"lineage"`
	// Serial counts the changes.
	Serial uint64 `json:"serial"`
}

// contents is what is held in memory.
type contents struct {
	head
	items items
	names nameIndex
	// held has the open duels, the latest one, and each that waits to be written.
	held map[uint64]heldDuel
}

func newContents() contents {
	c := contents{items: items{}, names: newNameIndex(), held: map[uint64]heldDuel{}}
	c.Lineage, c.Secret = rand.Uint64(), rand.Uint64()
	return c
}

// Open opens a data folder, and makes it if need be. It fails only with
// ErrBusy or ErrNewer: after any other fault the box can still play, and
// Notice and Saving say what is wrong. An upgrade or a repair reports how many
// duels it has done to progress, which may be nil.
func Open(dir string, progress func(done, total int)) (*Store, error) {
	_ = os.MkdirAll(dir, 0o700) // the first write will say why not
	s, err := open(dir, false)
	if err != nil {
		return nil, err
	}
	if s.found.badHeader {
		s.Serial++ // any write replaces that page
	}
	upgrading := s.found.oldFormat
	if s.flush(progress) == nil && upgrading {
		_ = s.Backup() // it is tried again after the next duel
	}
	return s, nil
}

// OpenToRead opens a data folder without making or changing anything in it. A
// folder that does not exist is empty.
func OpenToRead(dir string) (*Store, error) {
	s, err := open(dir, true)
	if err != nil {
		return nil, err
	}
	if s.cannotWrite != nil {
		return nil, errors.Join(s.cannotWrite, s.Close())
	}
	s.cannotWrite = errors.New("the store was opened only to read")
	return s, nil
}

func open(dir string, shared bool) (*Store, error) {
	s := &Store{dir: dir, contents: newContents(), writing: items{}, changed: map[uint64]bool{}, replaced: &replacedRow{}}
	// If the folder cannot be opened, nor can its files.
	s.folder, _ = os.Open(dir)
	for begun := time.Now(); s.folder != nil && !tryLock(s.folder, shared); time.Sleep(lockWait / 50) {
		if time.Since(begun) > lockWait {
			_ = s.folder.Close()
			return nil, fmt.Errorf("%s: %w, most likely by the installed box (see: systemctl status duelbox), "+
				"a box or a duelbox duel play in another terminal, or a duelbox export that is still writing; stop that, or give another --data", dir, ErrBusy)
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
	s.disk.Lock()
	defer s.disk.Unlock()
	var err error
	if s.written != s.currentHead().Serial {
		err = s.save(nil)
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	s.useFile(nil)
	s.cannotWrite, s.sources = os.ErrClosed, []source{unreadable{os.ErrClosed}}
	if s.folder != nil {
		_ = s.folder.Close()
	}
	return err
}

func (s *Store) currentHead() head {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.head
}

// Saving reports whether changes are reaching the card.
func (s *Store) Saving() bool { return s.Failure() == nil }

// Repairing reports whether the store's file is being built afresh. That can take
// minutes, and Flush waits for it.
func (s *Store) Repairing() bool { return s.repairing.Load() }

// Failure says why changes are not reaching the card, or is nil.
func (s *Store) Failure() error {
	if s.Repairing() {
		return fmt.Errorf("%w: the saved data is being repaired", ErrNotSaved)
	}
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

func (s *Store) setNotice(notice string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notice = notice
}
