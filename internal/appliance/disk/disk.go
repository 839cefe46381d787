// Package disk says whether what is saved in a folder will still be there after a restart.
package disk

import "path/filepath"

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
