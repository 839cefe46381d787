package display_test

import (
	"math/rand/v2"
	"testing"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/duel"
	"duelbox/internal/duelfile"
)

var layouts = []display.Layout{display.SideBySide, display.Facing}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// example starts a ruleset's example duel, with any changes to the right seat.
func example(rules string, seed uint64, right ...keys.Values) *duel.Duel {
	setup := duelfile.Example(must(rulesets.Find(rules)))
	setup.Sides[engine.Right] = setup.Sides[engine.Right].With(right...)
	return must(duel.New(duel.Record{Setup: must(rulesets.Resolve(setup, nil)), Seed: seed}, nil))
}

func resting(d *duel.Duel) display.Duel { return display.Duel{View: d.View(engine.Public)} }

// moves returns the words of a seat's legal moves.
func moves(d *duel.Duel, seat engine.Seat) []string {
	state := must(d.State(len(d.Steps) - 1))
	var words []string
	for _, move := range state.Moves(seat) {
		words = append(words, state.Words(seat, move))
	}
	return words
}

// step is all that the box shows from one resting state to the next.
type step struct {
	// waiting is the duel at rest, and then after each press that leaves it so.
	waiting          []display.Duel
	countdown, beats []display.Beat
	after            engine.View
}

func (s step) scenes() []display.Scene {
	var scenes []display.Scene
	for _, scene := range s.waiting {
		scenes = append(scenes, scene)
	}
	for _, beats := range [][]display.Beat{s.countdown, s.beats} {
		for _, beat := range beats {
			scenes = append(scenes, beat.Scene)
		}
	}
	return scenes
}

// play runs a duel to its end with random moves, as the table would show it.
func play(t testing.TB, d *duel.Duel) []step {
	random := rand.New(rand.NewPCG(d.Record.Seed, 0))
	var steps []step
	for {
		s := step{waiting: []display.Duel{resting(d)}}
		before := d.View(engine.Public)
		switch {
		case before.Over:
			return append(steps, s)
		case d.Paused():
			ok(t, d.Next())
		case d.Wait().Rolls():
			ok(t, d.Roll(1+random.IntN(int(d.Wait().Die.Sides))))
		default:
			for seat, side := range before.Sides {
				if side.Prompt == nil {
					continue
				}
				for pressed := range side.Prompt.Steps {
					entering := resting(d)
					entering.View.Sides[seat].Entered = pressed + 1
					s.waiting = append(s.waiting, entering)
				}
				legal := moves(d, engine.Seat(seat))
				ok(t, d.Lock(engine.Seat(seat), legal[random.IntN(len(legal))]))
				if !d.Ready() {
					s.waiting = append(s.waiting, resting(d))
				} else if !side.Prompt.Open {
					s.countdown = display.Countdown(d.View(engine.Public))
				}
			}
			ok(t, d.Reveal())
		}
		s.after = d.View(engine.Public)
		s.beats = display.Perform(before, s.after)
		steps = append(steps, s)
	}
}
