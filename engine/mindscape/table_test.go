package mindscape

import (
	"strconv"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

// table is a duel being played in a test.
type table struct {
	*enginetest.Duel
	t testing.TB
}

// settings gives each side Wisdom 18 and 50 PSPs unless it says otherwise.
func settings(left, right string) string {
	const usual = " wisdom=18 psp=50 "
	return strings.ReplaceAll(strings.TrimRight(usual+left, " "), " ", " left.") +
		strings.ReplaceAll(strings.TrimRight(usual+right, " "), " ", " right.")
}

func sit(t testing.TB, left, right string, house ...string) table {
	t.Helper()
	return table{enginetest.Begin(t, Ruleset, settings(left, right)+" "+strings.Join(house, " ")), t}
}

func (d table) choose(left, right string) table { return table{d.Choose(left, right), d.t} }
func (d table) roll(faces ...int) table         { return table{d.Roll(faces...), d.t} }
func (d table) disrupt(seat engine.Seat) table  { return table{d.Command("disrupt", seat), d.t} }
func (d table) psp(left, right int) table       { return table{d.Want("psp", left, right), d.t} }
func (d table) tangents(left, right int) table  { return table{d.Want("tangents", left, right), d.t} }

func (d table) set(seat engine.Seat, track string, value int) table {
	return table{d.Set(seat, track, value), d.t}
}

func (d table) moves(left, right string) (moves [2]engine.Move) {
	moves[engine.Left], _ = engine.FindMove(d.State, engine.Left, left)
	moves[engine.Right], _ = engine.FindMove(d.State, engine.Right, right)
	return moves
}

// waits checks for "choice", a result such as "draw", or a die such as "left first attack".
func (d table) waits(want string) table {
	d.t.Helper()
	wait := d.State.Wait()
	got := wait.Winner.String()
	if wait.Rolls() {
		got = wait.Die.Seat.String() + " " + wait.Die.Label
	} else if wait.Choice == [2]bool{true, true} && wait.Fresh {
		got = "choice"
	}
	if got != want {
		d.t.Fatalf("the duel is at %q, want %q", got, want)
	}
	return d
}

func (d table) last(kind engine.Kind) (last engine.Event) {
	for _, event := range d.Log.Events {
		if event.Kind == kind {
			last = event
		}
	}
	return last
}

// needed checks the score that the latest d20 was rolled against.
func (d table) needed(want int) table {
	d.t.Helper()
	if got := d.last(engine.Rolled).Sums[0].Target.Value; got != want {
		d.t.Fatalf("the score is %d, want %d", got, want)
	}
	return d
}

// modifier is the one that a reveal would show for left's attack.
func (d table) modifier(harbinger, construct string) int {
	d.t.Helper()
	d.Duel = new(*d.Duel)
	modifier, err := strconv.Atoi(string(d.choose(harbinger+" none", "none "+construct).last(engine.Reveal).Pairs[0].Note))
	if err != nil {
		d.t.Fatal(err)
	}
	return modifier
}
