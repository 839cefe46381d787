package store

import (
	"bytes"
	_ "embed" // for the dictionary
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// errDamaged marks a file that does not hold what was written to it.
var errDamaged = errors.New("damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

// addChecksum appends a checksum of the key and value, since bbolt checks only its
// own two header pages.
func addChecksum(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clip(value), checksum(key, value))
}

// verified checks a stored value's checksum, and returns a copy that outlives its transaction.
func verified(key, stored []byte) ([]byte, error) {
	n := len(stored) - crc32.Size
	if n < 0 || binary.BigEndian.Uint32(stored[n:]) != checksum(key, stored[:n]) {
		return nil, damaged("a record is missing or fails its checksum")
	}
	return bytes.Clone(stored[:n]), nil
}

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value)
}

// encode writes one of the store's own types as a line of JSON, without the line's end.
func encode[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // none of those types can fail
	}
	return out.Bytes()[:out.Len()-1]
}

// dictionary primes Zstandard with typical records and steps, since one alone is
// too short to compress well. It is part of the format: never edit it.
//
//go:embed dictionary.v2
var dictionary []byte

// compressors is how many goroutines can compress at once. Each takes a quarter of a megabyte.
const compressors = 2

// Only a wrong option makes either of these fail.
var (
	compressor, _ = zstd.NewWriter(nil, zstd.WithEncoderDictRaw(0, dictionary), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
		zstd.WithEncoderConcurrency(compressors), zstd.WithWindowSize(64<<10), zstd.WithLowerEncoderMem(true), zstd.WithNoEntropyCompression(true))
	decompressor, _ = zstd.NewReader(nil, zstd.WithDecoderDictRaw(0, dictionary), zstd.WithDecoderConcurrency(compressors))

	// The compressor makes a channel at its first use. This use keeps that channel out of any one test's
	// synctest bubble.
	_ = compress([]byte("{}"))
)

func compress(text []byte) []byte { return bytes.Clone(compressor.EncodeAll(text, nil)) }

// compressAll compresses texts on several cores.
func compressAll(texts [][]byte) [][]byte {
	all := make([][]byte, len(texts))
	var workers sync.WaitGroup
	for worker := range compressors {
		workers.Go(func() {
			for i := worker; i < len(texts); i += compressors {
				all[i] = compress(texts[i])
			}
		})
	}
	workers.Wait()
	return all
}

func decompress(data []byte) ([]byte, error) { return decompressor.DecodeAll(data, nil) }

func decompressJSON[T any](data []byte, into *T) error {
	text, err := decompress(data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
