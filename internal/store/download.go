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

// A downloaded backup is gzipped JSON, one value to a line: a backupHeader, each duelist, each other
// item, and for each duel a duelHeader and its steps. The gzip trailer shows that it is whole.
type (
	backupHeader struct {
		// Format is named so that a person can tell what the file is.
		Format   int      `json:"duelbox_backup"`
		Settings Settings `json:"settings"`
		Duelists int      `json:"duelists"`
		Items    int      `json:"items"`
	}
	duelHeader struct {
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

// inDownloads reports whether a download has a collection among the items that come after the roster.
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
	_ = line(encode(backupHeader{Format, now.settings().withLocal(Settings{}), len(now.items[rosterItems]), others.count()}))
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

// downloadDuel reads a duel's steps twice, so that it need not hold them: first
// for the checksum in the header, and then to write them.
func (n Snapshot) downloadDuel(id uint64, seeds seedCipher, line func([]byte) error) error {
	r, err := repaired(n.duels.store, func() (row, error) { return n.duels.row(id) })
	if errors.Is(err, ErrNoDuel) {
		return nil
	} else if err != nil {
		return err
	}
	record, err := decompress(r.record)
	if err != nil {
		return err
	}
	check := crc32.ChecksumIEEE(record)
	err = n.eachStepText(id, r.steps, func(text []byte) error {
		check = crc32.Update(check, crc32.IEEETable, text)
		return nil
	})
	if err != nil {
		return err
	}
	_ = line(encode(duelHeader{id, r.steps, seeds.hide(r.seed), check, record})) // the next line returns the same error
	return n.eachStepText(id, r.steps, line)
}

// eachStepText visits the JSON of each of a duel's steps.
func (n Snapshot) eachStepText(id uint64, steps int, visit func([]byte) error) (err error) {
	for i := 0; i < steps && err == nil; i++ {
		var data []byte
		if data, err = repaired(n.duels.store, func() ([]byte, error) { return n.duels.step(id, i) }); err == nil {
			data, err = decompress(data)
		}
		if err == nil {
			err = visit(data)
		}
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
