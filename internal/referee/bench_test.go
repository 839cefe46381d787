package referee_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// BenchmarkLoop reports how long the loop keeps a ping waiting while it does
// each kind of work, over and over. The target is 5 ms.
func BenchmarkLoop(b *testing.B) {
	for _, c := range []struct {
		name            string
		duels, duelists int
		work            func(gm refereetest.GM)
	}{
		{"a step", 1, 0, exchangeAndUndo},
		{"a step shared by 6 duels", 6, 0, exchangeAndUndo},
		{"a step shared by 64 duels", 64, 0, exchangeAndUndo},
		{"time for 5000", 0, 4990, func(gm refereetest.GM) {
			must(gm.TB, gm.Pass(1, engine.Resting))
			_, err := gm.UndoRosterChange(context.Background(), nil)
			must(gm.TB, err)
		}},
		{"opening a duel among 5000", 0, 4990, openAndEnd("left.duelist = 'Ann'\nright.duelist = 'Fiend'")},
		{"opening the Book among 5000", 0, 4990, openAndEnd("left.duelist = 'Ann'\nright.duelist = 'Fiend'\nhouse.book = true")},
		{"a misspelt name among 5000", 0, 4990, func(gm refereetest.GM) {
			_, err := gm.Open(context.Background(), referee.Opening{Setup: refereetest.Setup(gm.TB, "left.duelist = 'Extar 4000'")})
			refused(gm.TB, err, "did you mean")
		}},
		{"the largest encounter among 5000", 0, 4990, startEncounter},
	} {
		b.Run(c.name, func(b *testing.B) {
			gm := newGM(b)
			text := ""
			for i := range c.duelists {
				text += fmt.Sprintf("[[duelist]]\nname = 'Extra %d'\nwillpower = 20\npower = 3\n", i)
			}
			if text != "" {
				gm.Enrol(text)
			}
			for range c.duels {
				gm.Start("rules = 'spirit'\nleft = {willpower = 30, dice = 'table'}\nright = {duelist = 'Fiend', dice = 'table'}")
			}
			ctx, stop := context.WithCancel(b.Context())
			waits := make(chan []time.Duration)
			go func() {
				var all []time.Duration
				for start := time.Now(); gm.Ping(ctx) == nil && ctx.Err() == nil; start = time.Now() {
					all = append(all, time.Since(start))
					time.Sleep(200 * time.Microsecond)
				}
				waits <- all
			}()
			for b.Loop() {
				c.work(gm)
			}
			stop()
			all := <-waits
			slices.Sort(all)
			b.ReportMetric(all[len(all)*999/1000].Seconds()*1000, "p99.9-held-ms")
		})
	}
}

func exchangeAndUndo(gm refereetest.GM) { gm.Say(1, "roll 19", "roll 2", "gm undo") }

func openAndEnd(file string) func(refereetest.GM) {
	return func(gm refereetest.GM) { gm.Say(gm.Start(file), "gm end") }
}

func startEncounter(gm refereetest.GM) {
	if !gm.Store().HasEncounters() {
		e := store.Encounter{Name: "Ambush"}
		for i := range referee.MaxEncounterDuels {
			e.Duels = append(e.Duels, store.Prepared{Setup: refereetest.Setup(gm.TB, fmt.Sprintf("left.duelist = 'Extra %d'\nright.preset = 'Fiend'", i))})
		}
		must(gm.TB, gm.SaveEncounters(context.Background(), []store.Encounter{e}, false))
	}
	ids, err := gm.StartEncounter(context.Background(), "Ambush", nil)
	must(gm.TB, err)
	for _, id := range ids {
		gm.Say(id, "gm end")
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
