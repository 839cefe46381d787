package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// atSizes runs a benchmark on a closed store of each number of duels, with a roster of 100.
func atSizes(b *testing.B, run func(b *testing.B, dir string), sizes ...int) {
	for _, duels := range sizes {
		b.Run(fmt.Sprint("duels=", duels), func(b *testing.B) {
			dir := b.TempDir()
			storetest.Fill(b, dir, duels)
			st := storetest.Open(b, dir)
			storetest.Enrol(b, st, 100)
			must(b, st.Backup())
			must(b, st.Close())
			run(b, dir)
		})
	}
}

func BenchmarkOpenAndLast(b *testing.B) {
	atSizes(b, func(b *testing.B, dir string) {
		for b.Loop() {
			st, err := store.Open(dir, nil)
			must(b, err)
			if last := st.NextID() - 1; last > 0 {
				storetest.Resume(b, st, last)
			}
			must(b, st.Close())
		}
		info, err := os.Stat(filepath.Join(dir, store.FileName))
		must(b, err)
		b.ReportMetric(float64(info.Size())/1e6, "MB-stored")
	}, 0, 1000, 10000)
}

// commits returns a function that commits and writes one more step of clash.
func commits(b *testing.B, st *store.Store) func() {
	d := storetest.Begin(b, st, "clash", "").PlayOut()
	record, steps := d.Record, d.Take(nil).Steps
	return func() {
		if record.Steps == len(steps) {
			record.ID, record.Steps = st.NextID(), 0
		}
		record.Steps++
		record.Over = record.Steps == len(steps)
		st.Commit(store.Batch{Duels: []store.DuelChange{{Record: record, Steps: steps[record.Steps-1:][:1]}}})
		must(b, st.Flush())
	}
}

func BenchmarkCommit(b *testing.B) {
	atSizes(b, func(b *testing.B, dir string) {
		commit := commits(b, storetest.Open(b, dir))
		for b.Loop() {
			commit()
		}
	}, 0, 10000)
}

func BenchmarkCommitAndBackup(b *testing.B) {
	atSizes(b, func(b *testing.B, dir string) {
		st := storetest.Open(b, dir)
		commit := commits(b, st)
		for b.Loop() {
			commit()
			must(b, st.Backup())
		}
	}, 0, 10000)
}

func BenchmarkStartFromTheBackup(b *testing.B) {
	atSizes(b, func(b *testing.B, dir string) {
		for b.Loop() {
			must(b, os.Remove(filepath.Join(dir, store.FileName)))
			must(b, storetest.Open(b, dir).Close())
		}
	}, 1000, 10000)
}

// BenchmarkCommitRoster is all that a change to 5,000 duelists asks of the referee's loop.
func BenchmarkCommitRoster(b *testing.B) {
	st := storetest.Open(b, b.TempDir())
	storetest.Enrol(b, st, 5000)
	all, err := st.Duelists()
	must(b, err)
	changes := make([]duel.Change, len(all))
	for i := range all {
		changes[i].After = &all[i]
	}
	batch := store.Batch{Roster: store.EncodeRoster(changes)}
	for b.Loop() {
		st.Commit(batch)
		b.StopTimer()
		must(b, st.Flush())
		b.StartTimer()
	}
}

func BenchmarkResume(b *testing.B) {
	for _, steps := range []int{50, 20000} {
		b.Run(fmt.Sprint("steps=", steps), func(b *testing.B) {
			dir := b.TempDir()
			storetest.LongDuel(b, dir, steps)
			for b.Loop() {
				st, err := store.Open(dir, nil)
				must(b, err)
				storetest.Resume(b, st, 1)
				must(b, st.Close())
			}
		})
	}
}

func BenchmarkRestore(b *testing.B) {
	atSizes(b, func(b *testing.B, dir string) {
		st := storetest.Open(b, dir)
		backup := download(b, st)
		var longest time.Duration
		for b.Loop() {
			_, err := st.Restore(bytes.NewReader(backup), acceptAll, func(swap func() error) error {
				defer func(begun time.Time) { longest = max(longest, time.Since(begun)) }(time.Now())
				return swap()
			})
			must(b, err)
		}
		b.ReportMetric(float64(len(backup))/1e6, "MB-backup")
		b.ReportMetric(longest.Seconds()*1e3, "ms-swap")
	}, 10000)
}
