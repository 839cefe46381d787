package store

import (
	"bufio"
	"compress/gzip"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"slices"
)

// A downloaded backup is gzipped JSON, one value to a line: an opening, each
// duelist, each other item, and for each duel a heading and its steps. The gzip
// trailer shows that it is whole.
type (
	opening struct {
		// Format is named so that a person can tell what the file is.
		Format   int      `json:"duelbox_backup"`
		Settings Settings `json:"settings"`
		Duelists int      `json:"duelists"`
		Items    int      `json:"items"`
	}
	heading struct {
		ID    uint64 `json:"id"`
		Steps int    `json:"steps"`
		// Dice lets the box that made the backup, and no other, work out the duel's seed.
		Dice []byte `json:"dice"`
		// Check is the CRC-32 of the record and the steps. It shows that they are as
		// a store held them, in a fraction of the time that parsing them would take.
		Check  uint32          `json:"check"`
		Record json.RawMessage `json:"record"`
	}
)

// inDownloads reports whether a collection follows the roster in a download.
func (c Collection) inDownloads() bool { return c != rosterItems && c != undoItems && !c.isSecret() }

// Download writes a backup of everything but what belongs to this box.
func (n Snapshot) Download(w io.Writer) error {
	now, zipped := n.duels.frozen, gzip.NewWriter(w)
	out := bufio.NewWriter(zipped)
	line := func(text []byte) error {
		_, _ = out.Write(text) // a bufio.Writer keeps its first error
		return out.WriteByte('\n')
	}
	others := maps.Clone(now.items)
	maps.DeleteFunc(others, func(in Collection, _ map[string][]byte) bool { return !in.inDownloads() })
	_ = line(encode(opening{Format, now.settings().withOwn(Settings{}), len(now.items[rosterItems]), others.count()}))
	for _, id := range slices.Sorted(maps.Keys(now.items[rosterItems])) {
		_ = line(now.items[rosterItems][id])
	}
	for item := range others.all() {
		_ = line(encode(item))
	}
	// A failure leaves the trailer out, so the part that was written cannot be restored.
	for id, seeds := uint64(1), now.seedCipher(); id <= now.LastID; id++ {
		if err := n.downloadDuel(id, seeds, line); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return zipped.Close()
}

func (n Snapshot) downloadDuel(id uint64, seeds seedCipher, line func([]byte) error) error {
	r, err := repaired(n.duels.store, func() (row, error) { return n.duels.row(id) })
	if errors.Is(err, ErrNoDuel) {
		return nil
	}
	eachStep := func(visit func([]byte) error) (err error) {
		for i := 0; i < r.steps && err == nil; i++ {
			var text []byte
			if text, err = repaired(n.duels.store, func() ([]byte, error) { return n.duels.step(id, i) }); err == nil {
				text, err = unpack(text)
			}
			if err == nil {
				err = visit(text)
			}
		}
		return err
	}
	about, check := heading{ID: id, Steps: r.steps, Dice: seeds.hide(r.seed)}, crc32.NewIEEE()
	if err == nil {
		about.Record, err = unpack(r.record)
	}
	if err == nil {
		_, _ = check.Write(about.Record) // a hash never fails
		err = eachStep(func(text []byte) error { _, err := check.Write(text); return err })
	}
	if about.Check = check.Sum32(); err == nil {
		err = line(encode(about))
	}
	if err == nil {
		err = eachStep(line)
	}
	return err
}

// seedCipher encrypts a seed and eight zero bytes as one block, under a key that
// never leaves the box. Any other key turns the zeros into something else.
type seedCipher struct{ cipher.Block }

func (h head) seedCipher() seedCipher {
	block, _ := aes.NewCipher(h.derive("seeds")) // only a key of the wrong size fails
	return seedCipher{block}
}

func (c seedCipher) hide(seed uint64) []byte {
	block := make([]byte, aes.BlockSize)
	binary.BigEndian.PutUint64(block, seed)
	c.Encrypt(block, block)
	return block
}

func (c seedCipher) reveal(hidden []byte) (seed uint64, ok bool) {
	if len(hidden) != aes.BlockSize {
		return 0, false
	}
	block := make([]byte, aes.BlockSize)
	c.Decrypt(block, hidden)
	return binary.BigEndian.Uint64(block), binary.BigEndian.Uint64(block[8:]) == 0
}
