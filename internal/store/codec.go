package store

import (
	"bytes"
	"compress/flate"
	_ "embed" // for the dictionary
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"duelbox/internal/referee/duel"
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

// dictionary primes DEFLATE with some typical steps, since one alone is too
// short to compress well. It is part of the format: never edit it.
//
//go:embed dictionary.v1
var dictionary []byte

// maxValue bounds a record or step once it is inflated.
const maxValue = 1 << 20

// A compressor takes most of a megabyte, so an idle box lets go of it.
var (
	deflaters = sync.Pool{New: func() any {
		w, _ := flate.NewWriterDict(nil, flate.DefaultCompression, dictionary) // only a wrong level fails
		return w
	}}
	inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}
)

func deflate[T duel.Record | duel.Step](value T) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if len(text) > maxValue {
		return nil, fmt.Errorf("a step or set-up is larger than the limit of %d KiB", maxValue>>10)
	}
	var out bytes.Buffer
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(&out)
	_, err = w.Write(text)
	err = errors.Join(err, w.Close())
	return bytes.Clone(out.Bytes()), err
}

func inflate[T duel.Record | duel.Step](data []byte, into *T) error {
	r := inflaters.Get().(io.Reader)
	defer inflaters.Put(r)
	if err := r.(flate.Resetter).Reset(bytes.NewReader(data), dictionary); err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(r, maxValue))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// packed is a duel as it is stored. Its bytes never change, so copies share them.
type packed struct {
	id, seed uint64
	record   []byte
	steps    [][]byte
	// written counts the steps that the file being written to already has.
	written int
}

// extended returns the duel with another record and more steps.
func (p packed) extended(record duel.Record, steps []duel.Step) (packed, error) {
	p.id, p.seed, record.ID, record.Seed = record.ID, record.Seed, 0, 0
	var err error
	if p.record, err = deflate(record); err != nil {
		return packed{}, err
	}
	for _, step := range steps {
		data, err := deflate(step)
		if err != nil {
			return packed{}, err
		}
		p.steps = append(p.steps, data)
	}
	return p, nil
}

func (p packed) size() int {
	size := len(p.record)
	for _, step := range p.steps {
		size += len(step)
	}
	return size
}

// history unpacks the record, and the steps if they were read.
func (p packed) history() (duel.History, error) {
	history := duel.History{Steps: make([]duel.Step, len(p.steps))}
	err := inflate(p.record, &history.Record)
	for i := 0; i < len(p.steps) && err == nil; i++ {
		err = inflate(p.steps[i], &history.Steps[i])
	}
	if err == nil {
		err = checkSteps(history.Steps)
	}
	if err != nil {
		return duel.History{}, fmt.Errorf("duel %d cannot be read: %w", p.id, err)
	}
	history.Record.ID, history.Record.Seed = p.id, p.seed
	return history, nil
}

// checkSteps makes sure that reading or undoing the steps stays among them, and ends.
func checkSteps(steps []duel.Step) error {
	for i, step := range steps {
		switch {
		case step.Follows < 0 || step.Follows >= max(i, 1) || steps[step.Follows].Undo:
			return fmt.Errorf("step %d does not follow an earlier one", i)
		case i == 0 && step.Command, i > 0 && step.Follows == 0 && !step.Undo && !step.Opens:
			return fmt.Errorf("step %d cannot begin a duel", i)
		case !step.Undo && slices.ContainsFunc(step.Changes, func(c duel.Change) bool { return c.After == nil }):
			return fmt.Errorf("step %d removes a duelist", i)
		}
	}
	return nil
}
