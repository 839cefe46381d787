package spirit_test

import (
	"fmt"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/spirit"
)

// saved makes a record from values such as "willpower=16 level=9".
func saved(name, values string) *engine.Duelist {
	return &engine.Duelist{Name: name, Values: enginetest.Setup(strings.Join(append([]string{""}, strings.Fields(values)...), " house.")).House}
}

func meet(t *testing.T, left, right *engine.Duelist, house string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, spirit.Ruleset, fmt.Sprintf("left.duelist=%s right.duelist=%s %s", left.Name, right.Name, house), left, right)
}

// beat has the loser yield, and the winner take spoils with every die a 3.
func beat(t *testing.T, winner, loser *engine.Duelist, spoils ...string) {
	t.Helper()
	d := meet(t, winner, loser, "").Command(engine.Yield, engine.Right)
	for _, words := range append(spoils, "done") {
		if d.Choose(words, "").State.Wait().Rolls() {
			d.Roll(3, 3)
		}
	}
	d.Settle([2]*engine.Duelist{winner, loser})
}

func wantValue(t *testing.T, d *engine.Duelist, key, want string) {
	t.Helper()
	if got := d.Current()[key].String(); got != want {
		t.Errorf("%s's %s is %q, want %q", d.Name, key, got, want)
	}
}

func TestGrowth(t *testing.T) {
	for _, c := range []struct{ winner, loser, want string }{
		{"willpower=1", "99", "1.5"}, {"willpower=16", "99", "16.5"},
		{"willpower=17", "99", "17.2"}, {"willpower=18", "99", "18.2"},
		{"willpower=19", "99", "19.1"}, {"willpower=20", "99", "20.1"},
		{"willpower=21", "99", "21.05"}, {"willpower=22", "99", "22.05"},
		{"willpower=23", "99", "23.02"}, {"willpower=25", "99", "25.02"},
		{"willpower=26", "99", "26.01"}, {"willpower=99", "99", "99"},
		{"willpower=16", "8", "16.125"}, {"willpower=16.5", "8.9", "16.625"}, {"willpower=3", "1", "55/18"},
		{"willpower=14.75 level=5 intelligence=10", "20", "15"}, {"willpower=15 level=5 intelligence=10", "20", "15"},
		{"preset=hamatula", "17", "17.2"},
	} {
		winner := saved("Winner", c.winner)
		beat(t, winner, saved("Loser", "willpower="+c.loser))
		wantValue(t, winner, "willpower", c.want)
	}
}

func TestTenTenthsMakeAPoint(t *testing.T) {
	winner := saved("Winner", "willpower=19")
	for range 10 {
		beat(t, winner, saved("Loser", "willpower=25"))
	}
	wantValue(t, winner, "willpower", "20")
}

func TestWish(t *testing.T) {
	wish := spirit.Ruleset.Boons[0].Grant
	for values, want := range map[string]string{
		"willpower=15.5": "16.5", "willpower=16": "16.1", "willpower=14.5 level=5 intelligence=10": "15",
	} {
		d := saved("Wisher", values)
		if err := wish(d); err != nil {
			t.Error(err)
		}
		wantValue(t, d, "willpower", want)
	}
	for _, values := range []string{"", "level=5 intelligence=10"} {
		if wish(saved("Wisher", values)) == nil {
			t.Errorf("%q is granted a wish", values)
		}
	}
}

func TestRecovery(t *testing.T) {
	d, foe := saved("Loser", "willpower=16"), saved("Foe", "willpower=16")
	meet(t, d, foe, "").Set(engine.Left, "power", 0).Settle([2]*engine.Duelist{d, foe})
	if _, err := spirit.Ruleset.Resolve(enginetest.Setup("left.duelist=Loser right.willpower=1"), func(string) (engine.Duelist, error) { return *d, nil }); err == nil {
		t.Error("a duelist at 0 Power starts a duel")
	}
	for _, step := range []struct {
		rounds   int
		activity engine.Activity
		want     string
	}{
		{3, engine.Resting, "3"}, {10, engine.Active, "5"}, {4, engine.Active, "5"}, {6, engine.Exerted, "7"},
		{8, engine.Asleep, "15"}, {1, engine.Resting, ""},
	} {
		spirit.Ruleset.Recover(d, step.rounds, step.activity)
		wantValue(t, d, "power", step.want)
	}
}

func TestSpoilsThatLast(t *testing.T) {
	const day = 24 * engine.RoundsPerHour
	for words, want := range map[string]engine.Effect{
		"soul-compel": {}, "soul-stun": {Rounds: 6}, "soul-bruise": {Rounds: 6 * engine.RoundsPerHour}, "soul-slavery": {},
		"soul-slumber 14": {Rounds: 30 * day, Bars: true}, "soul-slumber 18": {Rounds: 500 * 365 * day, Bars: true}, "soul-death": {Bars: true},
	} {
		loser := saved("Loser", "willpower=12")
		beat(t, saved("Winner", "willpower=30"), loser, words)
		if len(loser.Effects) != 1 || loser.Effects[0].Rounds != want.Rounds || loser.Effects[0].Bars != want.Bars {
			t.Errorf("%s leaves %+v", words, loser.Effects)
		}
	}
}

func TestBruiseAndWound(t *testing.T) {
	winner, loser := saved("Winner", "willpower=30"), saved("Loser", "level=2 intelligence=10")
	beat(t, winner, loser, "soul-bruise", "soul-wound")
	wantValue(t, winner, "power", "20")
	wantValue(t, loser, "willpower", "10")
	wantValue(t, loser, "intelligence", "7")
	meet(t, winner, loser, "").Want("power", 20, 10)
	loser.Effects = nil
	wantValue(t, loser, "willpower", "12")
	wantValue(t, loser, "intelligence", "9")
}

func TestSoulSwitch(t *testing.T) {
	winner, loser := saved("Winner", "willpower=30"), saved("Loser", "willpower=9")
	beat(t, winner, loser, "soul-switch")
	if winner.Body != "Loser" || loser.Body != "Winner" {
		t.Errorf("the winner is in %q and the loser in %q", winner.Body, loser.Body)
	}
}

func TestTheBook(t *testing.T) {
	fiend, first, second, third := saved("Fiend", "willpower=16"), saved("First", "willpower=12"), saved("Second", "willpower=11"), saved("Third", "willpower=15")
	for _, party := range [][2]*engine.Duelist{{first, fiend}, {second, first}} {
		d := meet(t, party[0], party[1], "house.book=true").Set(engine.Right, "power", 1).Set(engine.Left, "power", 0)
		if !d.Want("power", 0, 1).State.Wait().Over() {
			t.Error("the Book's guardian is offered spoils")
		}
		d.Settle(party)
		spirit.Ruleset.Recover(party[0], engine.RoundsPerHour, engine.Resting)
	}
	if fiend.Body != "First" || first.Body != "Second" || second.Body != "the Book" {
		t.Errorf("the fiend is in %q, the first wizard in %q and the second in %q", fiend.Body, first.Body, second.Body)
	}
	meet(t, third, second, "house.book=true").Command(engine.Yield, engine.Right).Choose("done", "").Settle([2]*engine.Duelist{third, second})
	if third.Body != "" || second.Body != "the Book" || !strings.Contains(fmt.Sprint(third.Effects), "Second never attacks it again") {
		t.Errorf("a reader who won is left as %+v", third)
	}
}
