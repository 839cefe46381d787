//go:build linux

package referee_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// loopTime returns the processor time that the loop has used, which other programs do not add to.
func loopTime(gm refereetest.GM) time.Duration {
	var now unix.Timespec
	gm.OnLoop(func() {
		runtime.LockOSThread()
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // that clock always exists
	})
	return time.Duration(now.Nano())
}

// longestTurn returns the most processor time for which the loop takes no other
// job during some work. It keeps a job waiting, which gets in after each turn.
func longestTurn(gm refereetest.GM, work func()) (longest time.Duration) {
	var done atomic.Bool
	var probes sync.WaitGroup
	last := loopTime(gm)
	probes.Go(func() {
		for finished := false; !finished; {
			finished = done.Load()
			now := loopTime(gm)
			longest, last = max(longest, now-last), now
		}
	})
	work()
	done.Store(true)
	probes.Wait()
	return longest
}

type action func(gm refereetest.GM)

func say(lines ...string) action {
	return func(gm refereetest.GM) {
		for _, line := range lines {
			_, err := gm.Try(1, line)
			must(gm.TB, err)
		}
	}
}

func start(file string) action { return func(gm refereetest.GM) { gm.Start(file) } }

func endAll(gm refereetest.GM) {
	for _, d := range gm.Now().Open() {
		gm.Say(d.Record.ID, "gm end")
	}
}

func challengers(duels int) action {
	return func(gm refereetest.GM) {
		for range duels {
			gm.Start("rules = 'spirit'\nleft = {willpower = 30, dice = 'table'}\nright = {duelist = 'Fiend', dice = 'table'}")
		}
	}
}

func fillRoster(gm refereetest.GM) {
	var text strings.Builder
	for i := range 4990 {
		fmt.Fprintf(&text, "[[duelist]]\nname = 'Extra %d'\nwillpower = 20\npower = 3\n", i)
	}
	gm.Enrol(text.String())
	e := store.Encounter{Name: "Ambush"}
	for i := range referee.MaxEncounterDuels {
		e.Duels = append(e.Duels, store.Prepared{Setup: refereetest.Setup(gm.TB, fmt.Sprintf("left.duelist = 'Extra %d'\nright.preset = 'Fiend'", i))})
	}
	must(gm.TB, gm.SaveEncounters(context.Background(), []store.Encounter{e}, false))
}

// lengthen gives the first duel steps of its own, and then as many from outside.
func lengthen(gm refereetest.GM) {
	challengers(2)(gm)
	for _, id := range []uint64{1, 2} {
		for i := range 1000 {
			gm.Say(id, fmt.Sprint("gm set right power ", 10+i%2))
		}
	}
}

// BenchmarkLoop reports for how long each kind of command holds the loop, in the
// longest of its turns. The target is 5 ms.
func BenchmarkLoop(b *testing.B) {
	const pair = "left.duelist = 'Ann'\nright.duelist = 'Fiend'\n"
	nothing, blow, undo := func(refereetest.GM) {}, say("gm lose right power 1"), say("gm undo")
	for _, c := range []struct {
		name                    string
		prepare, work, takeBack action
	}{
		{"a step", challengers(1), blow, undo},
		{"a step shared by 6 duels", challengers(6), blow, undo},
		{"a step shared by 64 duels", challengers(64), blow, undo},
		{"a blow that ends 63 duels", challengers(64), say("gm set right power 0"), undo},
		{"an undo that reopens 63 duels", func(gm refereetest.GM) { challengers(64)(gm); say("gm set right power 0")(gm) }, undo, say("gm set right power 0")},
		{"an undo in a long duel", lengthen, undo, blow},
		{"a duel among 5000", fillRoster, start(pair), endAll},
		{"the Book among 5000", fillRoster, start(pair + "house.book = true"), endAll},
		{"a misspelt name among 5000", fillRoster, func(gm refereetest.GM) {
			_, err := gm.Open(context.Background(), referee.Opening{Setup: refereetest.Setup(gm.TB, "left.duelist = 'Extar 4000'")})
			refused(gm.TB, err, "did you mean")
		}, nothing},
		{"16 duels at once among 5000", fillRoster, func(gm refereetest.GM) {
			_, err := gm.StartEncounter(context.Background(), "Ambush", nil)
			must(gm.TB, err)
		}, endAll},
		{"time for 5000", fillRoster, func(gm refereetest.GM) { must(gm.TB, gm.Pass(1, engine.Resting)) }, func(gm refereetest.GM) {
			_, err := gm.UndoRosterChange(context.Background(), nil)
			must(gm.TB, err)
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			gm := newGM(b)
			c.prepare(gm)
			var held time.Duration
			for b.Loop() {
				held += longestTurn(gm, func() { c.work(gm) })
				c.takeBack(gm)
			}
			b.ReportMetric(held.Seconds()*1000/float64(b.N), "loop-ms/op")
		})
	}
}

// BenchmarkLoopAfterARestart is the undo that reopens 63 duels, when none of them is loaded.
func BenchmarkLoopAfterARestart(b *testing.B) {
	opts := referee.Options{Store: storetest.Open(b, b.TempDir()), Brief: true}
	gm, stop := refereetest.Run(b, opts)
	gm.Enrol(party)
	challengers(64)(gm)
	var held time.Duration
	for b.Loop() {
		say("gm set right power 0")(gm)
		stop()
		gm, stop = refereetest.Run(b, opts)
		held += longestTurn(gm, func() { say("gm undo")(gm) })
	}
	b.ReportMetric(held.Seconds()*1000/float64(b.N), "loop-ms/op")
}

// BenchmarkLoopForAnEncounter opens the most duels that an encounter can have.
func BenchmarkLoopForAnEncounter(b *testing.B) {
	for _, rules := range rulesets.All {
		b.Run(rules.Name, func(b *testing.B) {
			gm := newGM(b)
			duels := slices.Repeat([]store.Prepared{{Setup: refereetest.Setup(b, rules.Example)}}, referee.MaxEncounterDuels)
			must(b, gm.SaveEncounters(b.Context(), []store.Encounter{{Name: "Ambush", Duels: duels}}, false))
			var held time.Duration
			for b.Loop() {
				held += longestTurn(gm, func() {
					_, err := gm.StartEncounter(b.Context(), "Ambush", nil)
					must(b, err)
				})
				endAll(gm)
			}
			b.ReportMetric(held.Seconds()*1000/float64(b.N), "loop-ms/op")
		})
	}
}

// BenchmarkResume is a start with one open duel, which should not depend on its length.
func BenchmarkResume(b *testing.B) {
	for _, steps := range []int{50, 19_999} {
		b.Run(fmt.Sprint("steps=", steps), func(b *testing.B) {
			dir := b.TempDir()
			storetest.LongDuel(b, dir, steps)
			for b.Loop() {
				st := storetest.Open(b, dir)
				referee.New(referee.Options{Store: st, Brief: true})
				must(b, st.Close())
			}
		})
	}
}
