package store_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// eachPage spoils each page in use in turn, in each way that spoil offers.
// Nothing may crash, ask for much memory, or be lost.
func eachPage(t *testing.T, spoil func(id int, page []byte, try func(how string))) {
	source, played := campaign(t, 8)
	good, backup, size := readFile(t, source, store.FileName), readFile(t, source, store.BackupName), os.Getpagesize()
	for start := 2 * size; start < len(good); start += size {
		data := bytes.Clone(good)
		page := data[start : start+size]
		if bytes.Count(page, []byte{0}) == size {
			continue
		}
		spoil(start/size, page, func(how string) {
			t.Logf("page %d: %s", start/size, how)
			dir := t.TempDir()
			writeFile(t, dir, store.FileName, data)
			writeFile(t, dir, store.BackupName, backup)
			copy(data, good)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			st := storetest.Open(t, dir)
			d := win(t, st)
			must(t, d.Save())
			want := slices.Concat(played, []storetest.History{shown(t, d)})
			st = reopen(t, st, dir)
			same(t, allDuels(t, st), want)
			wantWillpower(t, st, "Aldric", "11")
			must(t, st.Close())
			if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 200<<20 {
				t.Fatalf("%d MiB were asked for", (after.TotalAlloc-before.TotalAlloc)>>20)
			}
		})
	}
}

func TestAnyOnePageMayTurnToGarbage(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	eachPage(t, func(_ int, page []byte, try func(string)) {
		// A page's own header is 16 bytes, and bbolt believes what follows a good one.
		for _, spared := range []int{0, 16} {
			_, _ = random.Read(page[spared:])
			try(fmt.Sprint("garbage from byte ", spared))
		}
	})
}

func TestALinkOrALengthMayGoWrong(t *testing.T) {
	const branch, leaf, freelist = 1, 2, 16
	order := binary.NativeEndian
	eachPage(t, func(id int, page []byte, try func(string)) {
		switch order.Uint16(page[8:]) {
		case branch:
			for _, i := range []int{0, int(order.Uint16(page[10:])) - 1} {
				order.PutUint64(page[16+16*i+8:], uint64(id))
				try(fmt.Sprint("it is its own child ", i))
			}
		case leaf:
			order.PutUint32(page[16+12:], 1<<28)
			try("its first value is 256 MiB long")
		case freelist:
			order.PutUint32(page[12:], 1<<22)
			try("it runs on for millions of pages")
		}
	})
}

// This store has trees of three levels, values of many pages, and many free pages.
func TestABigSoundStoreIsNotTakenForDamaged(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 700)
	st := storetest.Open(t, dir)
	storetest.Enrol(t, st, 4000)
	must(t, st.UpdateSettings(func(s *store.Settings) { *s = store.Settings{BootDuel: strings.Repeat("long", 9000)} }))
	for _, keep := range []int{3000, 40, 0} {
		duelists, err := st.Duelists()
		must(t, err)
		var removals []duel.Change
		for i := keep; i < len(duelists); i++ {
			removals = append(removals, duel.Change{Before: &duelists[i]})
		}
		changeRoster(t, st, removals...)
		must(t, st.Backup())
		st = reopen(t, st, dir)
		_, err = st.Record(1)
		must(t, err)
		same(t, storetest.RosterSize(t, st), keep)
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("the folder has %v", files)
	}
}

func TestThePagesOfEveryOpenDuelAreCheckedAtTheStart(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 20)
	st := storetest.Open(t, dir)
	storetest.Resume(t, st, 7).Say("gm undo")
	record, err := st.Record(7)
	must(t, err)
	must(t, st.Backup())
	must(t, st.Close())
	// The first value on each leaf that has the duel's last step is made 256 MiB long.
	data, size := readFile(t, dir, store.FileName), os.Getpagesize()
	for page := range slices.Chunk(data, size) {
		if binary.NativeEndian.Uint16(page[8:]) == 2 && bytes.Contains(page, step(7, uint32(record.Steps-1))) {
			binary.NativeEndian.PutUint32(page[16+12:], 1<<28)
		}
	}
	writeFile(t, dir, store.FileName, data)
	if notice := storetest.Open(t, dir).Notice(); !strings.Contains(notice, "backup is in use") {
		t.Errorf("the notice is %q", notice)
	}
}
