// Package enginetest tests rulesets: Conform holds one to the engine's
// contract, and Duel plays one by hand.
package enginetest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Setup reads settings such as "left.willpower=16 house.edge=4,2".
func Setup(settings string) engine.Setup {
	setup := engine.Setup{}.Clone()
	for setting := range strings.FieldsSeq(settings) {
		path, value, _ := strings.Cut(setting, "=")
		name, key, _ := strings.Cut(path, ".")
		table := setup.House
		if seat, ok := engine.ParseSeat(name); ok {
			table = setup.Sides[seat]
		}
		table[key] = keys.String(value)
	}
	return setup
}

// Duel is a duel that a test plays. Anything illegal fails the test.
type Duel struct {
	State engine.State
	// Log holds the events since the last call of View.
	Log   engine.Log
	t     testing.TB
	rules *engine.Ruleset
	setup engine.Setup
}

// Begin starts a duel from settings, which may name these saved duelists.
func Begin(t testing.TB, rules *engine.Ruleset, settings string, saved ...*engine.Duelist) *Duel {
	t.Helper()
	setup, err := rules.Resolve(Setup(settings), func(name string) (engine.Duelist, error) {
		return *saved[slices.IndexFunc(saved, func(d *engine.Duelist) bool { return d.Name == name })], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return start(t, rules, setup)
}

func start(t testing.TB, rules *engine.Ruleset, resolved engine.Setup) *Duel {
	t.Helper()
	state, err := rules.New(resolved)
	if err != nil {
		t.Fatal(err)
	}
	return &Duel{State: state, t: t, rules: rules, setup: resolved}
}

// Roll gives the next dice these faces.
func (d *Duel) Roll(faces ...int) *Duel {
	d.t.Helper()
	for _, face := range faces {
		if wait := d.State.Wait(); face < 1 || face > int(wait.Die.Sides) {
			d.t.Fatalf("cannot roll %d: the duel waits for %+v", face, wait)
		}
		d.State = d.State.Roll(face, &d.Log)
	}
	return d
}

// Choose makes each seat's move. The words are "" for a seat that is not asked.
func (d *Duel) Choose(left, right string) *Duel {
	d.t.Helper()
	if wait := d.State.Wait(); wait.Choice != [2]bool{left != "", right != ""} {
		d.t.Fatalf("cannot choose %q and %q: the duel waits for %+v", left, right, wait)
	}
	moves, ok := d.find([2]string{left, right})
	if !ok {
		d.t.Fatalf("%q and %q are not both legal", left, right)
	}
	d.State = d.State.Choose(moves, &d.Log)
	return d
}

func (d *Duel) find(words [2]string) (moves [2]engine.Move, ok bool) {
	for _, seat := range engine.Seats {
		if words[seat] != "" {
			if moves[seat], ok = engine.FindMove(d.State, seat, words[seat]); !ok {
				break
			}
		}
	}
	return moves, ok
}

// Command obeys a yield, or one of the ruleset's own commands.
func (d *Duel) Command(verb engine.Verb, seat engine.Seat) *Duel {
	d.t.Helper()
	legal := append(d.State.Commands(), engine.Command{Verb: engine.Yield, Seat: seat})
	i := slices.IndexFunc(legal, func(c engine.Command) bool { return c.Verb == verb && c.Seat == seat })
	if i < 0 {
		d.t.Fatalf("gm %s %s is not legal", verb, seat)
	}
	d.State = d.State.Obey(legal[i], &d.Log)
	return d
}

// Set sets a track.
func (d *Duel) Set(seat engine.Seat, track string, value int) *Duel {
	d.State = d.State.Obey(engine.Command{Verb: engine.Set, Seat: seat, Track: track, Value: value}, &d.Log)
	return d
}

// Bonus gives a seat a bonus, for its next roll or a lasting one.
func (d *Duel) Bonus(seat engine.Seat, value int, lasting bool) *Duel {
	d.State = d.State.Obey(engine.Command{Verb: engine.Bonus, Seat: seat, Value: value, Lasting: lasting}, &d.Log)
	return d
}

// Settle closes the duel as the referee does: it writes the levels of the tracks
// into the records, and then lets the rules write the rest.
func (d *Duel) Settle(party [2]*engine.Duelist) { d.settle(party, &d.Log) }

func (d *Duel) settle(party [2]*engine.Duelist, log *engine.Log) {
	for _, seat := range engine.Seats {
		full := d.rules.Keep(party[seat], d.setup.Sides[seat])
		for _, track := range d.State.Standing(seat).Own() {
			party[seat].Drain(track.Key, track.Value, full[track.Key])
		}
	}
	d.State.Settle(party, log)
}

// Track returns each seat's value of a track.
func (d *Duel) Track(name string) (values [2]int) {
	for _, seat := range engine.Seats {
		for _, track := range d.State.Standing(seat).Tracks {
			if track.Name == name {
				values[seat] = track.Value
			}
		}
	}
	return values
}

// Want fails the test unless a track stands at these values.
func (d *Duel) Want(track string, left, right int) *Duel {
	d.t.Helper()
	if got := d.Track(track); got != [2]int{left, right} {
		d.t.Errorf("%s is %d v %d, want %d v %d", track, got[engine.Left], got[engine.Right], left, right)
	}
	return d
}

// WantWinner fails the test unless the duel stands so.
func (d *Duel) WantWinner(want engine.Outcome) *Duel {
	d.t.Helper()
	if got := d.State.Wait().Winner; got != want {
		d.t.Errorf("the winner is %q, want %q", got, want)
	}
	return d
}

// View returns what an audience sees now, and empties the log.
func (d *Duel) View(audience engine.Audience) engine.View {
	wait := d.State.Wait()
	view := engine.View{Winner: wait.Winner, Over: wait.Over(), Events: d.Log.Events, Notes: d.State.Notes()}
	if die := wait.Die; wait.Rolls() {
		view.Die = &engine.DieView{Seat: die.Seat, Purpose: d.rules.Purpose(die), Sides: int(die.Sides), Private: die.Private}
	}
	for _, seat := range engine.Seats {
		view.Sides[seat] = engine.Side{Name: d.setup.Names()[seat], Standing: d.State.Standing(seat), Hidden: d.setup.Hidden()[seat]}
		if wait.Choice[seat] {
			view.Sides[seat].Prompt = new(d.State.Prompt(seat))
		}
	}
	d.Log = engine.Log{}
	return view.For(audience)
}

// input is one thing done to a duel.
type input func(engine.State, *engine.Log) engine.State

// randomInput draws a face or legal moves.
func randomInput(s engine.State, random *rand.Rand) input {
	if wait := s.Wait(); wait.Rolls() {
		face := 1 + random.IntN(int(wait.Die.Sides))
		return func(s engine.State, log *engine.Log) engine.State { return s.Roll(face, log) }
	}
	moves := randomMoves(s, random)
	return func(s engine.State, log *engine.Log) engine.State { return s.Choose(moves, log) }
}

func randomMoves(s engine.State, random *rand.Rand) (moves [2]engine.Move) {
	for _, seat := range engine.Seats {
		if s.Wait().Choice[seat] {
			moves[seat] = pick(random, s.Moves(seat))
		}
	}
	return moves
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// Step goes on with a random face or random moves.
func Step(s engine.State, random *rand.Rand, log *engine.Log) engine.State {
	return randomInput(s, random)(s, log)
}

// PlayOut plays at random until the duel is decided.
func PlayOut(s engine.State, random *rand.Rand) engine.State {
	for s.Wait().Winner == engine.Undecided {
		s = randomInput(s, random)(s, nil)
	}
	return s
}
