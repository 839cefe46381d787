package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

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
			st, err := store.Open(dir)
			must(b, err)
			_, _, err = st.Last()
			must(b, err)
			must(b, st.Close())
		}
		info, err := os.Stat(filepath.Join(dir, store.FileName))
		must(b, err)
		b.ReportMetric(float64(info.Size())/1e6, "MB-stored")
	}, 0, 1000, 10000)
}

// commits returns a function that commits one more step of clash.
func commits(b *testing.B, st *store.Store) func() {
	d := storetest.Begin(b, st, "clash", "").PlayOut()
	next := 0
	return func() {
		if next == len(d.Steps) {
			d.Record.ID, next = st.NextID(), 0
		}
		must(b, st.Commit(d.Record, next, d.Steps[next:next+1]))
		next++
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
