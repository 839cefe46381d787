package display_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee/duel"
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

func resting(d *duel.Duel) display.Duel {
	scene := display.Duel{View: d.View(engine.Public)}
	for seat, side := range scene.View.Sides {
		if side.Prompt != nil && side.Prompt.Entry == engine.Menu {
			scene.Cursor[seat].Options = offered(side.Prompt.Options)
		}
	}
	return scene
}

// moves returns the words of a seat's legal moves.
func moves(d *duel.Duel, seat engine.Seat) []string {
	state := must(must(rulesets.Begin(d.Record.Setup)).Load(d.Last().Place.State))
	var words []string
	for _, move := range state.Moves(seat) {
		words = append(words, state.Words(seat, move))
	}
	return words
}

// step is all that the box shows from one resting state to the next.
type step struct {
	// waiting is the duel at rest, and then after each press that leaves it so.
	waiting              []display.Duel
	countdown, keyframes []display.Keyframe
	after                engine.View
}

// shown returns the step's resting scenes and keyframes, in order.
func (s step) shown() []display.Keyframe {
	var keyframes []display.Keyframe
	for _, scene := range s.waiting {
		keyframes = append(keyframes, display.Keyframe{Scene: scene})
	}
	return slices.Concat(keyframes, s.countdown, s.keyframes)
}

func (s step) scenes() []display.Scene {
	var scenes []display.Scene
	for _, keyframe := range s.shown() {
		scenes = append(scenes, keyframe.Scene)
	}
	return scenes
}

// play runs a duel to its end with random moves, as the table would show it
// to two people who take turns at their buttons and make no slips.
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
			ok(t, d.Do(duel.Say(duel.Next)))
		case d.Wait().Rolls():
			ok(t, d.Do(duel.Command{Verb: duel.Roll, Value: 1 + random.IntN(int(d.Wait().Die.Sides))}))
		default:
			secret := false
			for _, seat := range engine.Seats {
				if prompt := before.Sides[seat].Prompt; prompt != nil {
					legal := moves(d, seat)
					words := legal[random.IntN(len(legal))]
					s.waiting = append(s.waiting, entering(d, seat, words)...)
					ok(t, d.Do(duel.Command{Verb: duel.Lock, Seat: seat, Words: words}))
					s.waiting, secret = append(s.waiting, resting(d)), secret || !prompt.Open
				}
			}
			if before = d.View(engine.Public); secret {
				s.countdown = display.Countdown(before)
			}
			ok(t, d.Reveal())
		}
		s.after = d.View(engine.Public)
		s.keyframes = display.Perform(before, s.after)
		steps = append(steps, s)
	}
}

// entering returns the scene after each press toward a move, up to the lock.
func entering(d *duel.Duel, seat engine.Seat, words string) (scenes []display.Duel) {
	scene := resting(d)
	prompt := scene.View.Sides[seat].Prompt
	for range prompt.Steps {
		scene.View.Sides[seat].Entered++
		scenes = append(scenes, scene)
	}
	list := prompt.Options
	if prompt.Entry != engine.Menu {
		list = list[:0]
		if at := slices.IndexFunc(prompt.Options, leadsTo(words)); at >= 0 {
			list = prompt.Options[at].More
		}
	}
	for len(list) > 0 {
		list = offered(list)
		place := slices.IndexFunc(list, leadsTo(words))
		for at := range place + 1 {
			scene.Cursor[seat] = display.Cursor{Options: list, At: at}
			scenes = append(scenes, scene)
		}
		if list = list[place].More; list == nil {
			scene.Cursor[seat].Confirm = true
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

func leadsTo(words string) func(engine.Option) bool {
	return func(o engine.Option) bool { return o.Words == words || slices.ContainsFunc(o.More, leadsTo(words)) }
}

func offered(options []engine.Option) []engine.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o engine.Option) bool { return o.Barred })
}
