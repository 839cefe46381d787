package store

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// FileMode lets the folder's group run commands while the box is stopped.
const FileMode = 0o660

// batch is the most duels that are held in memory for one transaction.
const batch = 200

// build writes a whole new file at path, which is a scratch name, and syncs
// it. It asks for the contents after the last duel. On failure nothing is left.
func build(path string, duels iter.Seq2[packed, error], finish func() contents) (err error) {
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
	f.db.NoSync = true
	if err := f.db.Update(layOut); err != nil {
		return err
	}
	var held []packed
	for p, err := range duels {
		if err != nil {
			return err
		}
		p.written = 0
		if held = append(held, p); len(held) == batch {
			if err := f.write(held, nil, nil); err != nil {
				return err
			}
			held = held[:0]
		}
	}
	c := finish()
	if err := f.write(held, &c, differences(nil, c.roster)); err != nil {
		return err
	}
	return f.db.Sync()
}

func layOut(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, rosterBucket, duelsBucket, stepsBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, seal(formatKey, []byte(strconv.Itoa(Format))))
}

// install puts a built file in its place, for good.
func install(built, path string) error {
	if err := os.Rename(built, path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// setAside renames a file to the first free one of PATH.WHY-1, PATH.WHY-2 and
// so on, since the clock cannot be trusted. It returns "" if there is no file.
func setAside(path, why string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.%s-%d", path, why, n)
		if _, err := os.Lstat(aside); err == nil {
			continue
		}
		err := os.Rename(path, aside)
		if errors.Is(err, fs.ErrNotExist) {
			return "", nil
		}
		return filepath.Base(aside), err
	}
}
