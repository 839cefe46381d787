package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// write stores the duels in one transaction, and with them, unless c is nil,
// the head and the duelists of these slugs.
func (f *file) write(duels []packed, c *contents, slugs []string) error {
	return f.guard(func() error {
		return f.db.Update(func(tx *bolt.Tx) error {
			w := writer{tx: tx}
			for _, p := range duels {
				header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, p.seed), uint32(len(p.steps)))
				w.put(duelsBucket, duelKey(p.id), append(header, p.record...))
				for i := p.written; i < len(p.steps); i++ {
					w.put(stepsBucket, stepKey(p.id, i), p.steps[i])
				}
			}
			if c != nil {
				w.contents(*c, slugs)
			}
			return w.err
		})
	})
}

// writer keeps the first error of a transaction.
type writer struct {
	tx  *bolt.Tx
	err error
}

func (w *writer) contents(c contents, slugs []string) {
	for _, slug := range slugs {
		w.put(rosterBucket, []byte(slug), c.roster[slug])
	}
	c.Duelists = len(c.roster)
	text, err := json.Marshal(c.head)
	w.err = errors.Join(w.err, err)
	w.put(metaBucket, headKey, text)
}

// put deletes the key if the value is nil.
func (w *writer) put(name, key, value []byte) {
	bucket := w.tx.Bucket(name)
	// Duels are only appended, so a page needs no room to spare.
	bucket.FillPercent = 1
	switch {
	case w.err != nil:
	case value == nil:
		w.err = bucket.Delete(key)
	default:
		w.err = bucket.Put(key, seal(key, value))
	}
}

// differences lists the slugs whose duelists are not the same in both.
func differences(a, b map[string][]byte) []string {
	slugs := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slugs = slices.DeleteFunc(slugs, func(slug string) bool { return bytes.Equal(a[slug], b[slug]) })
	slices.Sort(slugs)
	return slices.Compact(slugs)
}
