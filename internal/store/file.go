package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// The layout of format 1. Every value is sealed.
var (
	metaBucket   = []byte("meta")   // formatKey: decimal digits; headKey: head, as JSON
	rosterBucket = []byte("roster") // the name's slug: engine.Duelist, as JSON
	duelsBucket  = []byte("duels")  // ID: the seed, the number of steps, the deflated duel.Record
	stepsBucket  = []byte("steps")  // ID and index: the deflated duel.Step

	formatKey = []byte("format")
	headKey   = []byte("head")
)

// duelHeader is the length of a duel's seed and count of steps.
const duelHeader = 8 + 4

func duelKey(id uint64) []byte { return binary.BigEndian.AppendUint64(nil, id) }

func stepKey(id uint64, i int) []byte { return binary.BigEndian.AppendUint32(duelKey(id), uint32(i)) }

// head is the small part of a store, which every write replaces.
type head struct {
	// Lineage is drawn afresh for a new or restored store. A file of another
	// lineage has other duels under the same IDs.
	Lineage uint64 `json:"lineage"`
	// Serial counts all changes, and Revision those to the roster.
	Serial   uint64          `json:"serial"`
	Revision uint64          `json:"revision"`
	LastID   uint64          `json:"last_id"`
	Duelists int             `json:"duelists"`
	Settings json.RawMessage `json:"settings,omitempty"`
}

// contents is all of a store but its duels.
type contents struct {
	head
	// roster holds each duelist's JSON by slug.
	roster map[string][]byte
}

// file is one bbolt file: the store, its backup, or a new one being built.
type file struct {
	db     *bolt.DB
	handle *os.File
	// broken is set after a panic, when bbolt may still hold its own locks.
	broken error
	// reads counts the duels that were read.
	reads int
	// latest is the one duel that can be read before the file is surveyed whole.
	latest   uint64
	surveyed func() error
}

// openFile opens a file that exists.
func openFile(path string, readOnly bool) (*file, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.Size() == 0 {
		return nil, damaged("the file is empty")
	}
	flag := os.O_RDWR
	if readOnly {
		flag = os.O_RDONLY
	}
	handle, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return nil, err
	}
	return newFile(handle, readOnly)
}

func newFile(handle *os.File, readOnly bool) (*file, error) {
	f, wait := &file{handle: handle}, lockWait
	f.surveyed = sync.OnceValue(func() error {
		return f.view(func(tx *bolt.Tx) error { return checkShape(tx, handle, true) })
	})
	if filepath.Base(handle.Name()) == BackupName {
		wait = time.Minute // for this program's own Backup or repair to finish with it
	}
	err := f.guard(func() (err error) {
		f.db, err = bolt.Open(handle.Name(), FileMode, &bolt.Options{
			ReadOnly: readOnly, PreLoadFreelist: true, Timeout: wait,
			OpenFile: func(string, int, os.FileMode) (*os.File, error) { return handle, nil },
		})
		return err
	})
	var errno syscall.Errno
	switch {
	case err == nil:
		// The default of 16 MiB would fail on a card that still has room for years of duels.
		f.db.AllocSize = 256 << 10
		return f, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%w by another program", ErrBusy)
	case errors.As(err, &errno) && errno != syscall.EIO, errors.Is(err, errDamaged):
		return nil, err
	}
	return nil, damaged("%v", err)
}

// guard turns bbolt's panics, and faults in its memory map, into errDamaged.
func (f *file) guard(do func() error) (err error) {
	if f.broken != nil {
		return f.broken
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			f.broken = damaged("%v", fault)
			err = f.broken
			release(f.handle)
		}
	}()
	return do()
}

func (f *file) view(read func(*bolt.Tx) error) error {
	return f.guard(func() error { return f.db.View(read) })
}

func (f *file) close() {
	if f != nil && f.broken == nil {
		_ = f.db.Close() // every write was synced when it was made
	}
}

// contents reads and checks everything but the duels.
func (f *file) contents() (contents, error) {
	c := contents{roster: map[string][]byte{}}
	err := f.view(func(tx *bolt.Tx) error {
		if err := checkShape(tx, f.handle, false); err != nil {
			return err
		}
		if err := readHead(tx.Bucket(metaBucket), &c.head); err != nil {
			return err
		}
		f.latest = c.LastID
		if tx.Bucket(rosterBucket) == nil || tx.Bucket(duelsBucket) == nil || tx.Bucket(stepsBucket) == nil {
			return damaged("a table is missing")
		}
		err := tx.Bucket(rosterBucket).ForEach(func(key, sealed []byte) error {
			value, err := unseal(key, sealed)
			if err == nil {
				c.roster[string(key)] = value
			}
			return err
		})
		if err == nil && len(c.roster) != c.Duelists {
			return damaged("duelists are missing")
		}
		return err
	})
	return c, err
}

func readHead(meta *bolt.Bucket, into *head) error {
	if meta == nil {
		return damaged("it has no format version")
	}
	text, err := unseal(formatKey, meta.Get(formatKey))
	if err != nil {
		return err
	}
	if format, _ := strconv.Atoi(string(text)); format > Format {
		return fmt.Errorf("%w (format %d, and this one reads up to %d); upgrade Duelbox, or use another data folder", ErrNewer, format, Format)
	}
	if text, err = unseal(headKey, meta.Get(headKey)); err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return damaged("%v", err)
	}
	return nil
}

// duel reads and checks a duel's record, and its steps if asked to.
func (f *file) duel(id uint64, withSteps bool) (packed, error) {
	p := packed{id: id}
	if id != f.latest {
		if err := f.surveyed(); err != nil {
			return p, err
		}
	}
	err := f.view(func(tx *bolt.Tx) error {
		if f.reads++; f.reads%batch == 0 {
			dropPages(tx)
		}
		value, err := find(tx.Bucket(duelsBucket).Cursor(), duelKey(id))
		if err != nil {
			return err
		}
		if len(value) < duelHeader {
			return damaged("duel %d is cut short", id)
		}
		p.seed, p.written, p.record = binary.BigEndian.Uint64(value), int(binary.BigEndian.Uint32(value[8:])), value[duelHeader:]
		steps := tx.Bucket(stepsBucket).Cursor()
		for _, sealed := steps.Seek(stepKey(id, 0)); withSteps && len(p.steps) != p.written; _, sealed = steps.Next() {
			step, err := unseal(stepKey(id, len(p.steps)), sealed)
			if err != nil {
				return err
			}
			p.steps = append(p.steps, step)
		}
		return nil
	})
	return p, err
}

// find believes that a duel is absent only if its neighbours are sound, since
// either might be that duel under a damaged key.
func find(duels *bolt.Cursor, want []byte) ([]byte, error) {
	key, sealed := duels.Seek(want)
	if bytes.Equal(key, want) {
		return unseal(key, sealed)
	}
	for range 2 {
		if _, err := unseal(key, sealed); key != nil && err != nil {
			return nil, err
		}
		key, sealed = duels.Prev()
	}
	return nil, ErrNoDuel
}
