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

// seal appends a checksum of the key and value, since bbolt checks only its
// own two header pages.
func seal(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clip(value), checksum(key, value))
}

// unseal returns a copy of a sealed value, which outlives its transaction.
func unseal(key, sealed []byte) ([]byte, error) {
	n := len(sealed) - crc32.Size
	if n < 0 || binary.BigEndian.Uint32(sealed[n:]) != checksum(key, sealed[:n]) {
		return nil, damaged("a record is missing or fails its checksum")
	}
	return bytes.Clone(sealed[:n]), nil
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

// packers is how many goroutines can pack at once. Each takes a quarter of a megabyte.
const packers = 2

// Only a wrong option makes either of these fail.
var (
	packer, _ = zstd.NewWriter(nil, zstd.WithEncoderDictRaw(0, dictionary), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
		zstd.WithEncoderConcurrency(packers), zstd.WithWindowSize(64<<10), zstd.WithLowerEncoderMem(true), zstd.WithNoEntropyCompression(true))
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderDictRaw(0, dictionary), zstd.WithDecoderConcurrency(packers))

	// The packer makes a channel at its first use, which must not belong to one test's synctest bubble.
	_ = pack([]byte("{}"))
)

func pack(text []byte) []byte { return bytes.Clone(packer.EncodeAll(text, nil)) }

// packAll packs texts side by side.
func packAll(texts [][]byte) [][]byte {
	all := make([][]byte, len(texts))
	var workers sync.WaitGroup
	for worker := range packers {
		workers.Go(func() {
			for i := worker; i < len(texts); i += packers {
				all[i] = pack(texts[i])
			}
		})
	}
	workers.Wait()
	return all
}

func unpack(data []byte) ([]byte, error) { return unpacker.DecodeAll(data, nil) }

func unpackInto[T any](data []byte, into *T) error {
	text, err := unpack(data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
