package disk

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// Check returns the state of dir, or of the folder in which it would be made. It writes nothing.
func Check(dir string) State {
	dir = Existing(dir)
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil {
		return Fine
	}
	mounts, _ := os.ReadFile("/proc/self/mounts")
	switch {
	case fs.Flags&unix.ST_RDONLY != 0:
		return ReadOnly
	case fs.Blocks > 0 && fs.Bavail*uint64(fs.Bsize) < MinFree:
		return Full
	case overlayInMemory(string(mounts), dir):
		return Overlay
	}
	return Fine
}

// overlayInMemory tells Raspberry Pi OS's read-only overlay, whose upper layer is a tmpfs, from a
// container's, which keeps what is written.
func overlayInMemory(mounts, dir string) bool {
	kind, options := mountOf(mounts, dir)
	if kind != "overlay" {
		return false
	}
	for option := range strings.SplitSeq(options, ",") {
		if upper, ok := strings.CutPrefix(option, "upperdir="); ok {
			kind, _ = mountOf(mounts, upper)
		}
	}
	return kind == "tmpfs"
}

// mountOf finds path's file system in the text of /proc/self/mounts.
func mountOf(mounts, path string) (kind, options string) {
	longest := 0
	for line := range strings.Lines(mounts) {
		fields := strings.Fields(line)
		if len(fields) < 4 {
			continue
		}
		point := strings.ReplaceAll(fields[1], `\040`, " ")
		if rel, err := filepath.Rel(point, path); err == nil && filepath.IsLocal(rel) && len(point) >= longest {
			longest, kind, options = len(point), fields[2], fields[3]
		}
	}
	return kind, options
}
