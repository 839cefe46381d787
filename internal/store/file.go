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
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// The buckets of a file, each with its keys and values. Every value ends in a checksum.
var (
	metaBucket  = []byte("meta")  // formatKey: decimal digits; headKey: head, as JSON
	itemsBucket = []byte("items") // the collection, a zero byte and the key: an item's value
	duelsBucket = []byte("duels") // ID: the seed, the number of steps, the compressed storedRecord
	stepsBucket = []byte("steps") // ID and index: the compressed storedStep

	formatKey = []byte("format")
	headKey   = []byte("head")
)

// rowHeader is the length of a duel's seed and count of steps.
const rowHeader = 8 + 4

func duelKey(id uint64) []byte { return binary.BigEndian.AppendUint64(nil, id) }

func stepKey(id uint64, i int) []byte { return binary.BigEndian.AppendUint32(duelKey(id), uint32(i)) }

// head is the small part of a store, which every write replaces.
type head struct {
	version
	// Secret is drawn once for a box, and never leaves it.
	Secret uint64 `json:"secret"`
	// Revision counts the changes to the roster.
	Revision uint64   `json:"revision"`
	LastID   uint64   `json:"last_id"`
	Open     []uint64 `json:"open,omitempty"`
	// Items is the number of items in the file, so that a lost one is noticed. It is set for each write.
	Items    int             `json:"items"`
	Settings json.RawMessage `json:"settings,omitempty"`
}

// file is one bbolt file: the store, its backup, or a new one being built.
type file struct {
	db     *bolt.DB
	handle *os.File
	// broken is set after a panic that may have left bbolt holding its own locks.
	broken atomic.Bool
	reads  atomic.Uint32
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

// catchPanic turns bbolt's panics, and faults in its memory map, into errDamaged.
func catchPanic(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged("%v", fault)
		}
	}()
	return do()
}

// guard calls bbolt, and after a panic marks the file as broken, so that it is not used again.
func (f *file) guard(do func() error) error {
	if f.broken.Load() {
		return damaged("it could not be read")
	}
	returned := false
	err := catchPanic(func() error {
		err := do()
		returned = true
		return err
	})
	if !returned && !f.broken.Swap(true) {
		release(f.handle)
	}
	return err
}

func (f *file) view(read func(*bolt.Tx) error) error {
	const readsBetweenDrops = 2000
	return f.guard(func() error {
		return f.db.View(func(tx *bolt.Tx) error {
			if f.reads.Add(1)%readsBetweenDrops == 0 {
				dropPages(tx)
			}
			return catchPanic(func() error { return read(tx) })
		})
	})
}

func (f *file) close() {
	if !f.broken.Load() {
		_ = f.db.Close() // every write was synced when it was made
	}
}

// head checks the file's pages, and returns its head and its format.
func (f *file) head() (h head, format int, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		if err := checkPages(tx, f.handle, nil); err != nil {
			return err
		}
		meta := tx.Bucket(metaBucket)
		if meta == nil {
			return damaged("it has no format version")
		}
		text, err := verified(formatKey, meta.Get(formatKey))
		if err != nil {
			return err
		}
		if format, _ = strconv.Atoi(string(text)); format > Format {
			return fmt.Errorf("%w (format %d, and this one reads up to %d); upgrade Duelbox, or use another data folder", ErrNewer, format, Format)
		}
		if text, err = verified(headKey, meta.Get(headKey)); err != nil {
			return err
		}
		if err := json.Unmarshal(text, &h); err != nil {
			return damaged("%v", err)
		}
		if len(h.Open) == 0 || h.Open[0] == h.LastID {
			return nil
		}
		return checkPages(tx, f.handle, h.Open)
	})
	return h, format, err
}

// each checks and visits every value in a bucket, and makes sure that there are count of them.
func (f *file) each(bucket []byte, count int, visit func(key string, value []byte) error) error {
	return f.view(func(tx *bolt.Tx) error {
		err := tx.Bucket(bucket).ForEach(func(key, stored []byte) error {
			value, err := verified(key, stored)
			if count--; err != nil {
				return err
			}
			return visit(string(key), value)
		})
		if err == nil && count != 0 {
			return damaged("records are missing")
		}
		return err
	})
}

func (f *file) items(h head) (items, error) {
	all := items{}
	return all, f.each(itemsBucket, h.Items, func(fullKey string, value []byte) error {
		in, key, _ := strings.Cut(fullKey, "\x00")
		all.put(Collection(in), key, value)
		return nil
	})
}

// contents reads and checks all that is held in memory.
func (f *file) contents(h head) (c contents, err error) {
	c = newContents()
	c.head = h
	if c.items, err = f.items(h); err != nil {
		return c, err
	}
	if err := c.holdOpenDuels(f); err != nil {
		return c, err
	}
	return c, c.indexNames()
}

// holdOpenDuels reads the open duels, and the latest one, into memory.
func (c *contents) holdOpenDuels(f *file) (err error) {
	for _, id := range slices.Concat(c.Open, []uint64{c.LastID}) {
		if _, found := c.held[id]; id > 0 && !found {
			if c.held[id], err = holdFrom(f, id); err != nil {
				return damaged("duel %d: %v", id, err)
			}
		}
	}
	return nil
}

// holdFrom reads a duel's record and its latest steps.
func holdFrom(from source, id uint64) (heldDuel, error) {
	r, err := from.row(id)
	h := heldDuel{seed: r.seed, record: constant(r.record), first: max(r.steps-keptSteps, 0), written: r.steps}
	for err == nil && h.count() < r.steps {
		var step []byte
		step, err = from.step(id, h.count())
		h.steps = append(h.steps, constant(step))
	}
	return h, err
}

func (f *file) row(id uint64) (r row, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		value, err := find(tx.Bucket(duelsBucket).Cursor(), duelKey(id))
		if err == nil {
			r = row{binary.BigEndian.Uint64(value), int(binary.BigEndian.Uint32(value[8:])), value[rowHeader:]}
		}
		return err
	})
	return r, err
}

func (f *file) step(id uint64, i int) (data []byte, err error) {
	key := stepKey(id, i)
	err = f.view(func(tx *bolt.Tx) error {
		data, err = verified(key, tx.Bucket(stepsBucket).Get(key))
		return err
	})
	if err == nil {
		return data, nil
	}
	// A step is missing through damage only if its duel counts it.
	if r, rowErr := f.row(id); rowErr != nil {
		return nil, rowErr
	} else if i >= r.steps {
		return nil, errNoStep(id, i)
	}
	return nil, err
}

// find returns a duel's row. It reports ErrNoDuel only if the rows on both sides pass their checksums,
// since either might be that duel under a damaged key.
func find(duels *bolt.Cursor, want []byte) ([]byte, error) {
	key, stored := duels.Seek(want)
	if bytes.Equal(key, want) {
		return verified(key, stored)
	}
	for range 2 {
		if _, err := verified(key, stored); key != nil && err != nil {
			return nil, err
		}
		key, stored = duels.Prev()
	}
	return nil, ErrNoDuel
}
