package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"duelbox/internal/referee/duel"
)

// Batch is changes that are saved together or not at all.
type Batch struct {
	Duels  []DuelChange
	Roster RosterChange
	// Settings, if set, changes the settings. It must not call the store.
	Settings func(*Settings)
	Items    []Item
}

// DuelChange is a duel's record and its new steps, which Record.Steps already counts. Their maps and
// lists must not change afterwards.
type DuelChange struct {
	Record duel.Record
	Steps  []duel.Step
}

// keptSteps is how many of a held duel's steps stay in memory once they are written.
const keptSteps = 100

// MaxQueue bounds the bytes of finished duels that wait to be written.
const MaxQueue = 1 << 20

// heldDuel is a duel's record and its latest steps, held in memory. Each is a function that compresses
// it when it is first needed, so that Commit stays quick.
type heldDuel struct {
	seed   uint64
	record func() []byte
	// steps begins with step number first.
	first int
	steps []func() []byte
	// written counts the steps that the file has.
	written int
	// serial is the store's Serial at the duel's latest commit.
	serial uint64
	// replacesRow is set on a past duel that has changed again, until its new row is written.
	replacesRow bool
}

func (h heldDuel) count() int { return h.first + len(h.steps) }

func (h heldDuel) row() row { return row{h.seed, h.count(), h.record()} }

func constant(data []byte) func() []byte { return func() []byte { return data } }

// Commit makes changes in memory, where every read sees them at once. Flush writes them.
func (s *Store) Commit(batch Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	newSettings := batch.Settings != nil && s.changeSettings(batch.Settings)
	if !newSettings && len(batch.Duels)+len(batch.Roster.duelists)+len(batch.Items) == 0 {
		return
	}
	s.Serial++
	for _, change := range batch.Duels {
		s.hold(change)
		s.changed[change.Record.ID] = true
	}
	s.unwritten = slices.Grow(s.unwritten, len(batch.Roster.duelists))
	for _, d := range batch.Roster.duelists {
		s.putDuelist(d)
		s.unwritten = append(s.unwritten, Item{rosterItems, string(d.id), d.text})
	}
	if len(batch.Roster.duelists) > 0 {
		s.Revision++
	}
	for _, item := range batch.Items {
		s.items.put(item.In, item.Key, item.Value)
		s.unwritten = append(s.unwritten, item)
	}
}

// Together runs a function whose commits are written all or not at all, and are
// in a snapshot all or not at all. The function may read the store, but must not
// call anything that writes it out or takes a snapshot, nor Records.
func (s *Store) Together(commits func()) {
	s.together.Lock()
	defer s.together.Unlock()
	commits()
}

// lockBetweenCommits takes mu at a moment when no Together is half done.
func (s *Store) lockBetweenCommits() {
	s.together.Lock()
	defer s.together.Unlock()
	s.mu.Lock()
}

func (c *contents) hold(change DuelChange) {
	id, first := change.Record.ID, change.Record.Steps-len(change.Steps)
	h, found := c.held[id]
	if !found || first != h.count() {
		h = heldDuel{first: first, written: first, replacesRow: first > 0}
	}
	record := storeRecord(change.Record)
	h.seed, h.serial, h.record = change.Record.Seed, c.Serial, sync.OnceValue(func() []byte { return compress(encode(record)) })
	for _, step := range change.Steps {
		h.steps = append(h.steps, sync.OnceValue(func() []byte { return compress(encode(storeStep(step))) }))
	}
	c.held[id] = h
	c.count(id, record.Over)
}

// count notes that there is such a duel, and whether it is open.
func (h *head) count(id uint64, over bool) {
	h.LastID = max(h.LastID, id)
	// Snapshots share the list, so it is replaced and never changed.
	if i, listed := slices.BinarySearch(h.Open, id); listed && over {
		h.Open = slices.Concat(h.Open[:i], h.Open[i+1:])
	} else if !listed && !over {
		h.Open = slices.Concat(h.Open[:i], []uint64{id}, h.Open[i:])
	}
}

// keeps reports whether a duel stays in memory once it is written.
func (h head) keeps(id uint64) bool { return id == h.LastID || slices.Contains(h.Open, id) }

// Flush writes all that waits, in one synced transaction. After ErrNotSaved it
// all still holds in memory, and is written by the next Flush that can.
func (s *Store) Flush() error {
	if s.rebuildFailed.Load() {
		// Only Backup tries that again, since it may take minutes to fail.
		s.dropOldestWaiting()
		return s.Failure()
	}
	return s.flush(nil)
}

func (s *Store) flush(progress func(done, total int)) error {
	s.disk.Lock()
	defer s.disk.Unlock()
	return s.save(progress)
}

// save is Flush for a caller that holds s.disk. If it finds damage, it rebuilds the file.
func (s *Store) save(progress func(done, total int)) error {
	err := s.write(progress)
	if errors.Is(err, errDamaged) && !s.needsRebuild.Swap(true) {
		err = s.write(progress)
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrNotSaved, err)
		s.dropOldestWaiting()
	}
	s.mu.Lock()
	s.failure = err
	s.mu.Unlock()
	// A store with no file to copy from is quick to rebuild, so every Flush may try that again.
	s.rebuildFailed.Store(err != nil && s.needsRebuild.Load() && len(s.sources) > 0)
	return err
}

func (s *Store) write(progress func(done, total int)) error {
	if s.needsRebuild.Load() {
		if err := s.rebuild(progress); err != nil {
			return err
		}
	}
	if s.cannotWrite != nil {
		return s.cannotWrite
	}
	if s.file == nil || s.file.db.IsReadOnly() {
		s.reading.Lock()
		err := s.reopen()
		s.reading.Unlock()
		if err != nil {
			return err
		}
	}
	s.lockBetweenCommits()
	now, held, unwritten := s.head, maps.Clone(s.held), s.unwritten
	now.Items, s.unwritten = s.items.count(), nil
	s.mu.Unlock()
	if now.Serial == s.written {
		return nil
	}
	u := update{file: s.file}
	for _, id := range slices.Sorted(maps.Keys(held)) {
		if h := held[id]; h.serial > s.written {
			if h.replacesRow {
				s.keepForSnapshots(id)
			}
			u.putRow(id, h.row())
			for i := h.written; i < h.count(); i++ {
				u.putStep(id, i, h.steps[i-h.first]())
			}
		}
	}
	if err := u.finish(now, s.writing.noteAll(unwritten)); err != nil {
		return err
	}
	s.markWritten(now.Serial, held)
	return nil
}

// markWritten notes that the file has every commit up to a serial, and frees the memory of what need
// not be held any longer. held is the duels as they were at that serial.
func (s *Store) markWritten(serial uint64, held map[uint64]heldDuel) {
	s.written, s.writing = serial, items{}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, was := range held {
		h, found := s.held[id]
		if !found || h.serial <= serial && !s.keeps(id) {
			delete(s.held, id)
			continue
		}
		h.written, h.replacesRow = max(h.written, was.count()), false
		if spare := h.written - keptSteps - h.first; spare > 0 {
			h.first, h.steps = h.first+spare, slices.Clone(h.steps[spare:])
		}
		s.held[id] = h
	}
}

// dropOldestWaiting bounds the memory that a full card costs. It forgets the oldest finished duels
// that were never written, once they pass MaxQueue. What they did to the roster is kept.
func (s *Store) dropOldestWaiting() {
	s.mu.Lock()
	now, held := s.head, maps.Clone(s.held)
	if len(s.unwritten) > 4*s.items.count() {
		s.unwritten = slices.Collect(items{}.noteAll(s.unwritten).all()) // only each item's last change matters
	}
	s.mu.Unlock()
	size := 0
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(held))) {
		h := held[id]
		if h.written > 0 || now.keeps(id) {
			continue
		}
		size += len(h.record())
		for _, step := range h.steps {
			size += len(step())
		}
		s.mu.Lock()
		if size > MaxQueue && s.held[id].serial == h.serial {
			delete(s.held, id)
			delete(s.changed, id)
		}
		s.mu.Unlock()
	}
}

// useFile closes the sources, and reads from f instead unless that is nil. The caller holds s.disk and
// s.reading.
func (s *Store) useFile(f *file) {
	for _, source := range s.sources {
		source.close()
	}
	s.file, s.sources = f, nil
	if f != nil {
		s.sources = []source{f}
	}
}

// reopen opens the store's file to write, or failing that to read.
func (s *Store) reopen() error {
	s.useFile(nil)
	f, err := openFile(s.path(FileName), false)
	if err != nil {
		f, _ = openFile(s.path(FileName), true)
	}
	if s.useFile(f); f == nil {
		s.sources = []source{unreadable{err}}
	}
	return err
}
