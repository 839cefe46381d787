package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
)

// maxGap is how many duel numbers a backup may skip in all. It bounds the loops that try every number.
const maxGap = 1_000_000

// The errors of a restore.
var (
	// ErrUnfit is wrapped by a fault in what was to be restored.
	ErrUnfit     = errors.New("cannot be restored")
	ErrRestoring = errors.New("another restore is under way")
)

// Restored is what a restore brought back.
type Restored struct {
	Duelists int `json:"duelists"`
	Duels    int `json:"duels"`
	// Kept names the file in the data folder that holds what was replaced.
	Kept string `json:"kept"`
}

// Restore puts a downloaded backup in place of all that the store holds, apart
// from what belongs to this box. Nothing changes unless all of it is sound, and
// check accepts each duelist. Play goes on while the backup is read. The last
// step is quick, and is handed to onLoop to run while no duel can commit.
func (s *Store) Restore(backup io.Reader, check func(engine.Duelist) error, onLoop func(swap func() error) error) (Restored, error) {
	if !s.restoring.TryLock() {
		return Restored{}, ErrRestoring
	}
	defer s.restoring.Unlock()
	in, err := readLines(backup)
	if err != nil {
		return Restored{}, err
	}
	r := &restore{store: s, in: in, next: newContents(), seeds: s.currentHead().seedCipher(), reseeded: map[uint64]bool{}}
	if err := r.readHeader(check); err != nil {
		return Restored{}, err
	}
	if err := s.flush(nil); err != nil {
		return Restored{}, err
	}
	built := s.path(FileName + ".restoring")
	if err := build(built, r.fill); err != nil {
		return Restored{}, err
	}
	defer os.Remove(built)
	if err := onLoop(func() error { return r.swap(built) }); err != nil {
		return Restored{}, err
	}
	_ = s.Backup() // it is tried again after the next duel
	return r.done, nil
}

// restore is a restore under way.
type restore struct {
	store  *Store
	in     *lineReader
	format int
	next   contents
	seeds  seedCipher
	// reseeded has the open duels whose seeds this box does not know.
	reseeded map[uint64]bool
	done     Restored
}

// readHeader reads all that comes before the duels.
func (r *restore) readHeader(check func(engine.Duelist) error) error {
	var first backupHeader
	err := r.in.decode(&first)
	switch r.format = first.Format; {
	case r.in.Err() != nil:
		return err
	case r.format > Format:
		return r.in.fault(fmt.Errorf("%w; upgrade this one", ErrNewer))
	case r.format < 1:
		return errNoBackup
	case err != nil:
		return err
	}
	if r.format < Format {
		var old struct{ Settings json.RawMessage }
		_ = json.Unmarshal(r.in.Bytes(), &old) // the line has just been read
		r.next.keepLeaderboard(old.Settings)
	}
	// A remembered set-up is only a convenience, so one that is no longer legal is dropped.
	maps.DeleteFunc(first.Settings.LastSetups, func(name string, setup engine.Setup) bool {
		rules, err := rulesets.Find(name)
		if err == nil {
			_, err = rules.Check(setup)
		}
		return err != nil
	})
	r.next.Settings, r.done.Duelists = encode(first.Settings), first.Duelists
	for range first.Duelists {
		var d storedDuelist
		if err := r.in.decode(&d); err != nil {
			return err
		}
		if r.format < Format {
			upgradeDuelist(&d)
		}
		// The duelist is checked but not tidied, since an undo needs the record exactly as its duel left it.
		err := check(*d.load())
		if alike, _ := r.next.names.find(d.Name); r.next.names.byID[alike].name == d.Name || r.next.items[rosterItems][string(d.ID)] != nil {
			err = cmp.Or(err, errors.New("the backup has it twice"))
		} else if d.ID == "" {
			err = errors.New("it has no ID")
		}
		if err != nil {
			return r.in.fault(fmt.Errorf("duelist %s: %w", keys.Quote(d.Name), err))
		}
		r.next.putDuelist(d.encoded())
	}
	for range first.Items {
		var item Item
		if err := r.in.decode(&item); err != nil {
			return err
		}
		if !item.In.inDownloads() || strings.Contains(string(item.In), "\x00") {
			return r.in.fault(fmt.Errorf("it has an item in %s, which no backup should", keys.Quote(string(item.In))))
		}
		r.next.items.put(item.In, item.Key, item.Value)
	}
	return nil
}

// fill builds the new file.
func (r *restore) fill(u *update) error {
	read := r.readDuel
	if r.format < Format {
		read = r.readFormat1Duel
	}
	for ; r.in.more(); r.done.Duels++ {
		var header duelHeader
		r.in.beginPart()
		if err := r.in.decode(&header); err != nil {
			return err
		}
		if err := read(u, header); err != nil {
			return err
		}
	}
	if r.in.Err() != nil {
		return r.in.damage()
	}
	if err := u.write(); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(r.reseeded)) {
		logReseeding(u, id)
	}
	r.next.Items = r.next.items.count()
	if err := u.finish(r.next.head, r.next.items); err != nil {
		return err
	}
	return r.next.holdOpenDuels(u.file)
}

func (r *restore) readDuel(u *update, header duelHeader) error {
	seed, known := r.seeds.reveal(header.Dice)
	if err := r.putRow(u, header, seed, known); err != nil {
		return err
	}
	check := crc32.ChecksumIEEE(header.Record)
	for first := 0; first < header.Steps; {
		lines, err := r.in.takeSome(header.Steps - first)
		if err != nil {
			return err
		}
		for _, line := range lines {
			check = crc32.Update(check, crc32.IEEETable, line)
		}
		for _, step := range compressAll(lines) {
			u.putStep(header.ID, first, step)
			first++
		}
		if err := u.writeIfLarge(); err != nil {
			return err
		}
	}
	if check != header.Check {
		return r.in.fault(fmt.Errorf("duel %d has been changed or damaged", header.ID))
	}
	return nil
}

// putRow checks and adds a duel's record. Unless its seed is known, it gets a
// fresh one, at once if it is open and otherwise when it is reopened.
func (r *restore) putRow(u *update, header duelHeader, seed uint64, known bool) error {
	var record struct {
		Setup struct{ Sides [2]struct{ Name string } }
		Over  bool
	}
	if err := json.Unmarshal(header.Record, &record); err != nil {
		return r.in.fault(err)
	}
	if last := uint64(r.done.Duels + maxGap); header.ID <= r.next.LastID || header.ID > last {
		return r.in.fault(fmt.Errorf("duel %d is out of order: after duel %d a number is from %d to %d", header.ID, r.next.LastID, r.next.LastID+1, last))
	}
	if header.Steps < 1 {
		return r.in.fault(fmt.Errorf("duel %d has %d steps", header.ID, header.Steps))
	}
	for _, side := range record.Setup.Sides {
		if strings.ContainsFunc(side.Name, unicode.IsControl) {
			return r.in.fault(fmt.Errorf("a duelist's name in duel %d has a control character", header.ID))
		}
	}
	if !known && record.Over {
		seed = duel.LostSeed
	} else if !known {
		seed, r.reseeded[header.ID] = duel.NewSeed(), true
	}
	r.next.count(header.ID, record.Over)
	u.putRow(header.ID, row{seed, header.Steps, compress(header.Record)})
	return nil
}

// logReseeding notes in an open duel's log that its dice are new. A duel that cannot be resumed rolls
// no dice, and is left as it is.
func logReseeding(u *update, id uint64) {
	log := func(i int) (duel.Step, error) { return readStep(u.file.step, id, i) }
	stored, _ := u.file.row(id) // a fault shows when it is loaded
	record, err := stored.load(id)
	if err != nil {
		return
	}
	d, err := duel.Resume(record, log, nil)
	if err != nil {
		return
	}
	d.Note(engine.Nobody, duel.NewDice)
	u.putStep(id, record.Steps, compress(encode(storeStep(d.Last()))))
	u.putRow(id, row{record.Seed, d.Record.Steps, compress(encode(storeRecord(d.Record)))})
}

// swap puts the built file in place, with what belongs to this box.
func (r *restore) swap(built string) error {
	s, next := r.store, r.next
	s.disk.Lock()
	defer s.disk.Unlock()
	// What is replaced is kept whole.
	if err := s.save(nil); err != nil {
		return err
	}
	own, secrets := s.Snapshot().duels.frozen, items{}
	for in, collection := range own.items {
		if in.isSecret() {
			next.items[in], secrets[in] = collection, collection
		}
	}
	next.Settings = encode(next.settings().withLocal(own.settings()))
	next.Secret, next.Serial, next.Revision, next.Items = own.Secret, own.Serial+1, own.Revision+1, next.items.count()
	f, err := openFile(built, false)
	if err != nil {
		return err
	}
	err = (&update{file: f}).finish(next.head, secrets)
	if f.close(); err != nil {
		return err
	}
	r.done.Kept, err = s.install(built, "replaced", func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.contents, s.written, s.unwritten, s.changed, s.notice = next, next.Serial, nil, map[uint64]bool{}, ""
	})
	return err
}
