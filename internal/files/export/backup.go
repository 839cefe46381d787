package export

import (
	"io"

	"duelbox/engine"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// MaxBackup is the size of the largest backup, in bytes. Whoever receives one enforces it.
const MaxBackup = 1 << 30

// Restore puts a backup in place of all that a store holds, once all of it has
// been checked. A fault in the backup wraps store.ErrUnfit. The last step is
// quick, and is handed to onLoop to run while no duel can commit.
func Restore(st *store.Store, r io.Reader, onLoop func(swap func() error) error) (store.Restored, error) {
	return st.Restore(r, func(d engine.Duelist) error {
		_, err := roster.Check(d)
		return err
	}, onLoop)
}
