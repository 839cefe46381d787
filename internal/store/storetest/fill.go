package storetest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	bolt "go.etcd.io/bbolt"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/store"
)

// different is how many duels Fill plays. The rest are copies of those.
const different = 60

// Fill makes a store and its backup in an empty folder, with so many finished
// duels of each ruleset's example in turn.
func Fill(t testing.TB, dir string, duels int) {
	t.Helper()
	st := Open(t, dir)
	for i := range min(duels, different) {
		Start(t, st, duelfile.Example(rulesets.All[i%len(rulesets.All)])).PlayOut().Commit()
	}
	Must(t, st.Close())
	const batch = 500
	for from := different + 1; from <= duels; from += batch {
		Tamper(t, filepath.Join(dir, store.FileName), func(tx *bolt.Tx) error { return repeat(tx, from, min(from+batch-1, duels)) })
	}
	st = Open(t, dir)
	Must(t, st.Backup())
	Must(t, st.Close())
}

// LongDuel adds an open duel of clash to a closed store, and returns its ID. The
// duel has so many steps, or a few less.
func LongDuel(t testing.TB, dir string, steps int) uint64 {
	t.Helper()
	st := Open(t, dir)
	d := Begin(t, st, "clash", "left.willpower=15 right.willpower=15")
	for d.Record.Steps < steps-3 {
		// A duel that is decided would end, so the GM takes that turn back, and restores both minds.
		if d.Advance(); d.Wait().Winner != engine.Undecided {
			Must(t, d.Apply("gm undo"))
			Must(t, d.Apply("gm set left power 30"))
			Must(t, d.Apply("gm set right power 30"))
		}
		d.Commit()
	}
	Must(t, d.Save())
	Must(t, st.Close())
	return d.Record.ID
}

// repeat copies stored bytes, since compressing each step again would take most of the time.
func repeat(tx *bolt.Tx, from, to int) error {
	for _, name := range []string{"duels", "steps"} {
		bucket := tx.Bucket([]byte(name))
		bucket.FillPercent = 1
		for id := from; id <= to; id++ {
			original := binary.BigEndian.AppendUint64(nil, uint64((id-1)%different+1))
			var copies [][2][]byte
			cursor := bucket.Cursor()
			for key, value := cursor.Seek(original); bytes.HasPrefix(key, original); key, value = cursor.Next() {
				key = append(binary.BigEndian.AppendUint64(nil, uint64(id)), key[len(original):]...)
				copies = append(copies, [2][]byte{key, Seal(key, value[:len(value)-crc32.Size])})
			}
			for _, pair := range copies {
				if err := bucket.Put(pair[0], pair[1]); err != nil {
					return err
				}
			}
		}
	}
	return putMeta(tx, "head", `{"lineage":1,"secret":1,"serial":1,"last_id":`+strconv.Itoa(to)+`}`)
}

// Seal returns a value with the checksum that the store expects under a key.
func Seal(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(bytes.Clone(value), crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value))
}

func putMeta(tx *bolt.Tx, key, value string) error {
	return tx.Bucket([]byte("meta")).Put([]byte(key), Seal([]byte(key), []byte(value)))
}

// Tamper changes a closed store's file behind its back.
func Tamper(t testing.TB, path string, change func(*bolt.Tx) error) {
	t.Helper()
	db, err := bolt.Open(path, store.FileMode, &bolt.Options{NoSync: true})
	Must(t, err)
	db.AllocSize = 4096
	Must(t, db.Update(change))
	Must(t, db.Close())
}

// MarkNewer makes a closed store look like one from the next version.
func MarkNewer(t testing.TB, dir string) {
	t.Helper()
	Tamper(t, filepath.Join(dir, store.FileName), func(tx *bolt.Tx) error { return putMeta(tx, "format", strconv.Itoa(store.Format+1)) })
}

// Ruin overwrites a closed store's file with garbage.
func Ruin(t testing.TB, dir string) {
	t.Helper()
	Must(t, os.WriteFile(filepath.Join(dir, store.FileName), bytes.Repeat([]byte("garbage "), 4096), store.FileMode))
}
