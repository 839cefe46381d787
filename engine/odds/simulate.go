package odds

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"duelbox/engine"
)

// A simulated duel is a draw once it has lasted maxTurns, or has gone through a
// run of staleTurns that left every track as it was.
const (
	maxTurns   = 10_000
	staleTurns = 300
)

const (
	// batchDuels is how many duels share one stream of dice and one worker.
	batchDuels = 100
	// batchSteps is how many dice and choices a batch may take before it starts no
	// more duels. Only duels of hundreds of turns reach it.
	batchSteps = 50_000
)

// simulate plays options.Duels duels from a state, on options.Workers goroutines.
// Unless options.Every is set, it plays fewer if they are very long.
func (t *tactics) simulate(ctx context.Context, start engine.State, options Options) (endings, error) {
	batches := (options.Duels + batchDuels - 1) / batchDuels
	played := make(chan endings)
	var taken atomic.Int32
	var workers sync.WaitGroup
	for range min(options.Workers, batches) {
		workers.Go(func() {
			for batch := int(taken.Add(1)) - 1; batch < batches; batch = int(taken.Add(1)) - 1 {
				dice := batchDice(options.Seed, batch)
				var ends endings
				duels := float64(min(batchDuels, options.Duels-batch*batchDuels))
				for ends.total < duels && (options.Every || ends.steps < batchSteps) {
					if t.play(ctx, start, dice, &ends) != nil {
						return
					}
				}
				played <- ends
			}
		})
	}
	go func() {
		workers.Wait()
		close(played)
	}()
	var all endings
	done := 0
	for ends := range played {
		all.merge(ends)
		if done += batchDuels; options.Progress != nil {
			options.Progress(min(done, options.Duels), options.Duels)
		}
	}
	return all, ctx.Err()
}

func batchDice(seed uint64, batch int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(batch))
	return rand.New(rand.NewChaCha8(key))
}

// play adds one duel to ends. It fails only when ctx has ended.
func (t *tactics) play(ctx context.Context, state engine.State, dice *rand.Rand, ends *endings) error {
	turns, earlier := 0, state
	for wait := state.Wait(); !decided(wait); wait = state.Wait() {
		if wait.Fresh {
			if err := ctx.Err(); err != nil {
				return err
			}
			if turns > 0 && turns%staleTurns == 0 {
				if sameTracks(state, earlier) {
					break
				}
				earlier = state
			}
			if turns == maxTurns {
				break
			}
			turns++
		}
		if ends.steps++; wait.Rolls() {
			state = state.Roll(1+dice.IntN(int(wait.Die.Sides)), nil)
			continue
		}
		plan, err := t.plan(ctx, state)
		if err != nil {
			return err
		}
		state = state.Choose(plan.draw(dice), nil)
	}
	ends.total++
	ends.turns += float64(turns)
	ends.add(state, 1)
	return nil
}

func sameTracks(a, b engine.State) bool {
	return slices.Equal(a.Standing(engine.Left).Tracks, b.Standing(engine.Left).Tracks) &&
		slices.Equal(a.Standing(engine.Right).Tracks, b.Standing(engine.Right).Tracks)
}
