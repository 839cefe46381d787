package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// FileMode lets the folder's group run commands while the box is stopped.
const FileMode = 0o660

// update gathers the changes of one transaction.
type update struct {
	file *file
	puts []put
	size int
	// building is set for a new file, which nothing reads until it is whole.
	building bool
}

// put sets a key, or with a nil value deletes it.
type put struct{ bucket, key, value []byte }

func (u *update) put(bucket, key, value []byte) {
	u.puts, u.size = append(u.puts, put{bucket, key, value}), u.size+len(value)
}

func (u *update) putRow(id uint64, r row) {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, r.seed), uint32(r.steps))
	u.put(duelsBucket, duelKey(id), append(header, r.record...))
}

func (u *update) putStep(id uint64, i int, data []byte) { u.put(stepsBucket, stepKey(id, i), data) }

// finish adds changes to the items and a new head to what was gathered, and writes it all.
func (u *update) finish(h head, changes items) error {
	for item := range changes.all() {
		u.put(itemsBucket, []byte(string(item.In)+"\x00"+item.Key), item.Value)
		if err := u.writeIfLarge(); err != nil {
			return err
		}
	}
	u.put(metaBucket, headKey, encode(h))
	return u.write()
}

// writeIfLarge keeps memory small while a file is being built, by writing each megabyte as it is
// gathered. An update of a file in use must stay one transaction, so there it does nothing.
func (u *update) writeIfLarge() error {
	if !u.building || u.size < 1<<20 {
		return nil
	}
	return u.write()
}

func (u *update) write() error {
	puts := u.puts
	u.puts, u.size = nil, 0
	return u.file.guard(func() error {
		return u.file.db.Update(func(tx *bolt.Tx) (err error) {
			for i := 0; i < len(puts) && err == nil; i++ {
				p := puts[i]
				bucket := tx.Bucket(p.bucket)
				bucket.FillPercent = 1 // duels are only appended, so a page needs no room to spare
				if p.value == nil {
					err = bucket.Delete(p.key)
				} else {
					err = bucket.Put(p.key, addChecksum(p.key, p.value))
				}
			}
			return err
		})
	})
}

// build makes a new file under a temporary name, and syncs it once fill has called finish. If it
// fails, it removes the file.
func build(path string, fill func(*update) error) (err error) {
	_ = os.Remove(path) // a power cut may have left one
	handle, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, FileMode)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(path)
		}
	}()
	_ = handle.Chmod(FileMode) // whatever the umask; some file systems have no modes
	Share(path)
	f, err := newFile(handle, false)
	if err != nil {
		return err
	}
	defer f.close()
	f.db.NoSync, f.db.NoGrowSync = true, true
	if err := f.db.Update(layOut); err != nil {
		return err
	}
	if err := fill(&update{file: f, building: true}); err != nil {
		return err
	}
	return f.db.Sync()
}

func layOut(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, itemsBucket, duelsBucket, stepsBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, addChecksum(formatKey, []byte(strconv.Itoa(Format))))
}

// keepAside keeps a file that is about to be replaced, under the first free name of PATH.WHY-1,
// PATH.WHY-2 and so on. It numbers them because a Pi's clock cannot be trusted. The file keeps its own
// name too, so that a power cut leaves either the old file or the new one there. It returns the new
// name, or "" if there is no file.
func keepAside(path, why string) (string, error) {
	file, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.%s-%d", path, why, n)
		if other, err := os.Lstat(aside); err == nil && os.SameFile(file, other) {
			return filepath.Base(aside), nil // an earlier try was cut short
		} else if err == nil {
			continue
		}
		if err = os.Link(path, aside); err != nil {
			err = os.Rename(path, aside) // some file systems have no links
		}
		return filepath.Base(aside), err
	}
}

// install puts a built file in place of the store's own, which is kept aside
// under the name that it returns. It calls next before anything reads the new file.
func (s *Store) install(built, why string, next func()) (aside string, err error) {
	s.reading.Lock()
	if runtime.GOOS == "windows" {
		s.useFile(nil) // an open file cannot be replaced there
	}
	if aside, err = keepAside(s.path(FileName), why); err == nil {
		err = os.Rename(built, s.path(FileName))
	}
	if err == nil {
		s.needsRebuild.Store(false)
		next()
		_ = s.reopen() // the next write will say why not
	} else if s.sources == nil && runtime.GOOS == "windows" {
		s.sources, s.found.bothOpen = []source{s.openSource(FileName)}, false
	}
	s.reading.Unlock()
	if err != nil {
		return "", errors.Join(err, os.Remove(built))
	}
	return aside, syncFolder(s.dir)
}
