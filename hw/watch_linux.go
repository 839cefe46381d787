package hw

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// deviceWatch signals when a device is plugged in or unplugged, or when udev gives one its group.
// It sleeps in the kernel meanwhile.
type deviceWatch struct {
	events  *os.File
	changed chan struct{}
}

// watchDevices watches folders, of which each may appear later inside the one before it.
func watchDevices(folders ...string) (*deviceWatch, error) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", folders[0], err)
	}
	w := &deviceWatch{os.NewFile(uintptr(fd), "inotify"), make(chan struct{}, 1)}
	watchAll := func() {
		_ = control(w.events, func(fd int) error {
			for _, folder := range folders {
				_, _ = unix.InotifyAddWatch(fd, folder, unix.IN_CREATE|unix.IN_DELETE|unix.IN_ATTRIB)
			}
			return nil
		})
	}
	watchAll()
	go func() {
		for events := make([]byte, 4096); ; {
			if _, err := w.events.Read(events); err != nil {
				return
			}
			watchAll()
			signalChange(w.changed)
		}
	}()
	return w, nil
}

func (w *deviceWatch) Changed() <-chan struct{} { return w.changed }

func (w *deviceWatch) Close() error { return w.events.Close() }

// control calls f with a file's descriptor. Unlike Fd, it leaves Close able to end a Read.
func control(file *os.File, f func(fd int) error) (err error) {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	if closed := raw.Control(func(fd uintptr) { err = f(int(fd)) }); closed != nil {
		return closed
	}
	return err
}

// attribute returns the text of a file in sysfs, or "" if its device has gone.
func attribute(folder, name string) string {
	text, _ := os.ReadFile(filepath.Join(folder, name))
	return strings.TrimSpace(string(text))
}
