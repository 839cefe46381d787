package referee_test

import (
	"encoding/binary"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func TestPlayGoesOnWhileTheStoreIsRepaired(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 3)
	st := storetest.Open(t, dir)
	must(t, st.Backup())
	must(t, st.Close())
	storetest.Tamper(t, filepath.Join(dir, store.FileName), func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("steps")).Put(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, 1), 1), []byte("bad"))
	})
	st = storetest.Open(t, dir)
	gm, stop := refereetest.Run(t, referee.Options{Store: st})
	id := gm.Start("left.willpower = 9")

	// The repair has to wait for the backup while this has it.
	backup, err := bolt.Open(filepath.Join(dir, store.BackupName), 0, nil)
	must(t, err)
	_, err = st.Log(1)(1)
	refused(t, err, "being repaired")
	equal(t, "Power", levels(gm.Say(id, "gm set left power 5"))[engine.Left], 5)
	equal(t, "the box saying that it saves", gm.Now().Saving, false)

	must(t, backup.Close())
	for now, changed := gm.Watch(); !now.Saving; now, changed = gm.Watch() {
		<-changed
	}
	stop()
	must(t, st.Close())
	equal(t, "Power after a restart", levels(refereetest.Brief(t, storetest.Open(t, dir)).Say(id))[engine.Left], 5)
}
