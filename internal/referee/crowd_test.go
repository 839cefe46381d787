package referee_test

import (
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// A reply that never comes ends the bubble with a deadlock.
func TestEveryCommandIsAnsweredWhileManyAskAtOnce(t *testing.T) {
	lines := []string{
		"left open-mind", "right blasting-will", "left blasting-will", "right open-mind", "gm next", "gm undo", "gm undo", "gm end", "left done",
		"gm lose right power 6", "gm set left power 9", "gm bot left novice", "gm bot right novice", "gm bot left none",
	}
	for seed := range uint64(4) {
		synctest.Test(t, func(t *testing.T) {
			gm := paced(t)
			for _, name := range []string{"Ann", "Bob", "Cat"} {
				gm.Start("left.duelist = '" + name + "'\nright.duelist = 'Fiend'")
			}
			var askers sync.WaitGroup
			for asker := range uint64(5) {
				random := rand.New(rand.NewPCG(seed, asker))
				askers.Go(func() {
					for range 80 {
						time.Sleep(time.Duration(random.IntN(4)) * 300 * time.Millisecond)
						id, ctx := 1+random.Uint64N(3), t.Context()
						command, _ := duel.Parse(lines[random.IntN(len(lines))])
						// Many of these are refused, which is an answer too.
						switch n := random.IntN(12); {
						case n > 2:
							_, _ = gm.Play(ctx, referee.Request{At: referee.At{Duel: id}, By: referee.GM, Command: command, Hurry: n > 8})
						case n == 2:
							_ = gm.Turn(ctx, id, []referee.Switch{referee.Pause, referee.Auto, referee.HoldRounds}[random.IntN(3)], random.IntN(3) == 0)
						case n == 1:
							_ = gm.PutOnBox(ctx, id)
						default:
							_ = edit(gm, "Fiend", keys.Values{"power": keys.Int(1 + random.IntN(20))})
						}
						for _, d := range gm.Now().Duels {
							d.View(engine.Public)
						}
					}
				})
			}
			askers.Wait()
			time.Sleep(time.Hour)
			synctest.Wait()
			for _, d := range gm.Now().Open() {
				power, drained := gm.Saved("Fiend").Now["power"]
				if !drained {
					power = 20
				}
				equal(t, "a duel having more to show", d.Busy || d.Pending, false)
				equal(t, "the fiend's Power", min(levels(d)[engine.Right], 20), power)
			}
		})
	}
}
