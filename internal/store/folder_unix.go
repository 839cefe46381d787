//go:build unix

package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// tryLock locks an open folder, and reports whether nobody else had it. The
// lock is on the folder because the files in it are replaced now and then.
func tryLock(folder *os.File, shared bool) bool {
	how := unix.LOCK_EX
	if shared {
		how = unix.LOCK_SH
	}
	return !errors.Is(unix.Flock(int(folder.Fd()), how|unix.LOCK_NB), unix.EWOULDBLOCK)
}

// release closes a file whose lock a memory map would otherwise keep.
func release(handle *os.File) {
	_ = unix.Flock(int(handle.Fd()), unix.LOCK_UN)
	_ = handle.Close()
}

// Share gives a file that was just made in the data folder to that folder's
// owner and group, so that a command run by root cannot lock the service out.
// Someone who may not give files away keeps it.
func Share(path string) {
	if info, err := os.Stat(filepath.Dir(path)); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		_ = os.Lchown(path, -1, int(owner.Gid))
		_ = os.Lchown(path, int(owner.Uid), -1)
	}
}

func syncFolder(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
