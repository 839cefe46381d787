// Package disk says whether what is saved in a folder will still be there after a restart, and
// whether the program is waiting for its disk.
package disk

import (
	"bytes"
	"os"
	"path/filepath"
)

// State is the condition of the file system that holds a folder.
type State uint8

// The states. Only Linux reports any but Fine.
const (
	Fine     State = iota
	Full           // less than MinFree is left
	ReadOnly       // mounted so, as Linux also does with a failing card
	Overlay        // writes succeed, but go to memory and vanish at the next boot
)

// MinFree is the room, in bytes, below which a file system counts as full.
const MinFree = 1 << 20

// String completes "the card is ...".
func (s State) String() string {
	return [...]string{"fine", "full", "read-only", "under a read-only overlay"}[s]
}

// Waiting reports whether a thread of this process is waiting for a disk or another device, which
// Linux calls state D. On other systems it is false.
func Waiting() bool {
	threads, _ := filepath.Glob("/proc/self/task/*/stat") // the pattern is well formed
	for _, thread := range threads {
		// The state follows the program's name, which is in brackets.
		stat, _ := os.ReadFile(thread)
		if bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" D")) {
			return true
		}
	}
	return false
}

// Existing returns the real path of dir, or of the nearest folder above it that exists.
func Existing(dir string) string {
	dir, _ = filepath.Abs(dir)
	for {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return resolved
		}
		if filepath.Dir(dir) == dir {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
