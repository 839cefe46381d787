package store

import (
	"bytes"
	"compress/flate"
	_ "embed" // for the dictionary
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
)

// This file and format1_upgrade.go are all that knows format 1. It has the same
// duels and steps as format 2, deflated, and the roster in a bucket of its own.
// It is read as if it were format 2, so an upgrade is a rebuild like any other,
// and a store that cannot be written to can still be used.

//go:embed dictionary.v1
var format1Dictionary []byte

// format1File is a source that upgrades each duel as it is read.
type format1File struct {
	file *file

	// mu guards the duel that was read last, whose steps are likely to be next.
	mu       sync.Mutex
	id       uint64
	duel     upgraded
	err      error
	inflater io.Reader
}

// readFormat1 returns a file's contents, and the source of its other duels.
func readFormat1(f *file, h head) (contents, source, error) {
	c, old := newContents(), &format1File{file: f}
	// Format 1 had no Secret. Its lineage serves, since that never left the box and is the same at each
	// reading.
	c.head, c.Secret = h, h.Lineage
	c.keepLeaderboard(h.Settings)
	var counts struct{ Duelists int }
	err := f.each(metaBucket, 2, func(key string, value []byte) error {
		if key != string(headKey) {
			return nil
		}
		return json.Unmarshal(value, &counts)
	})
	if err != nil {
		return c, old, err
	}
	err = f.each([]byte("roster"), counts.Duelists, func(_ string, value []byte) error {
		var d storedDuelist
		if err := json.Unmarshal(value, &d); err != nil {
			return damaged("%v", err)
		}
		upgradeDuelist(&d)
		c.putDuelist(d.encoded())
		return nil
	})
	if err != nil || h.LastID == 0 {
		return c, old, err
	}
	latest, err := old.read(h.LastID, &c)
	if err != nil {
		return c, old, damaged("the latest duel: %v", err)
	}
	r := latest.row()
	c.held[h.LastID] = heldDuel{seed: r.seed, record: constant(r.record), steps: each(latest.steps, constant), written: r.steps}
	c.count(h.LastID, latest.record.Over)
	return c, old, nil
}

// read upgrades a duel. latest is nil, except for the latest duel: see upgradeDuel.
func (f *format1File) read(id uint64, latest *contents) (upgraded, error) {
	r, err := f.file.row(id)
	if err != nil {
		return upgraded{}, err
	}
	record, err := f.inflate(r.record)
	if err != nil {
		return upgraded{}, damaged("%v", err)
	}
	duel, err := upgradeDuel(id, record, r.steps, latest, func(i int) ([]byte, error) {
		data, err := f.file.step(id, i)
		if err != nil {
			return nil, err
		}
		return f.inflate(data)
	})
	if err != nil {
		return upgraded{}, damaged("duel %d: %v", id, err)
	}
	duel.seed = r.seed
	return duel, nil
}

func (f *format1File) inflate(data []byte) ([]byte, error) {
	if f.inflater == nil {
		f.inflater = flate.NewReader(nil)
	}
	if err := f.inflater.(flate.Resetter).Reset(bytes.NewReader(data), format1Dictionary); err != nil {
		return nil, err
	}
	return io.ReadAll(f.inflater)
}

func (f *format1File) cached(id uint64) (upgraded, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.id != id {
		f.id = id
		f.duel, f.err = f.read(id, nil)
	}
	return f.duel, f.err
}

func (f *format1File) row(id uint64) (row, error) {
	duel, err := f.cached(id)
	return duel.row(), err
}

func (f *format1File) step(id uint64, i int) ([]byte, error) {
	duel, err := f.cached(id)
	if err != nil {
		return nil, err
	} else if i >= len(duel.steps) {
		return nil, errNoStep(id, i)
	}
	return duel.steps[i], nil
}

func (f *format1File) close() { f.file.close() }

// readFormat1Duel restores a duel from a format 1 backup, whose header has the
// ID inside the record, and nothing about the dice.
func (r *restore) readFormat1Duel(u *update, header duelHeader) error {
	var inside struct{ ID uint64 }
	if err := json.Unmarshal(header.Record, &inside); err != nil {
		return r.in.fault(err)
	}
	var lines [][]byte
	for range header.Steps {
		if err := r.in.take(); err != nil {
			return err
		}
		lines = append(lines, slices.Clone(r.in.Bytes()))
	}
	var latest *contents
	if !r.in.more() {
		latest = &r.next
	}
	duel, err := upgradeDuel(inside.ID, header.Record, len(lines), latest, func(i int) ([]byte, error) { return lines[i], nil })
	if err != nil {
		return r.in.fault(err)
	}
	// On the box that made the backup, the duel is still there with its seed.
	own, err := repaired(r.store, func() (row, error) { return r.store.duels().row(inside.ID) })
	record, loadErr := own.load(inside.ID)
	known := errors.Join(err, loadErr) == nil && record.Started.Equal(duel.record.Started) && record.Minds == duel.record.Minds
	if err := r.putRow(u, duelHeader{ID: inside.ID, Steps: len(duel.steps), Record: encode(duel.record)}, own.seed, known); err != nil {
		return err
	}
	for i, step := range duel.steps {
		u.putStep(inside.ID, i, step)
	}
	return u.writeIfLarge()
}
