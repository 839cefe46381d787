package odds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

// duel resolves a duel file, whose tables are given as the insides of inline ones.
func duel(t testing.TB, rules, left, right, house string) engine.Setup {
	t.Helper()
	file, err := duelfile.Parse("duel.toml", fmt.Sprintf("rules = %q\nleft = {%s}\nright = {%s}\nhouse = {%s}\n", rules, left, right, house))
	return must(must(file, err).Resolve(nil))
}

func minds(t testing.TB, rules string, left, right int) engine.Setup {
	t.Helper()
	return duel(t, rules, fmt.Sprint("willpower = ", left), fmt.Sprint("willpower = ", right), "")
}

func example(rules *engine.Ruleset) engine.Setup {
	return must(rules.Resolve(duelfile.Example(rules), nil))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.9f, want %.9f within %g", what, got, want, tolerance)
	}
}

func TestSpiritMatchesKnownChances(t *testing.T) {
	for _, c := range []struct {
		left, right int
		want        Chances
	}{
		{1, 1, Chances{.475, .475, .05, true}},
		{2, 1, Chances{.7278875, .2491375, .022975, true}},
		{16, 18, Chances{.2485254, .7501353, .0013393, true}},
	} {
		got := must(Of(t.Context(), minds(t, "spirit", c.left, c.right), Options{}))
		near(t, "left", got.Left, c.want.Left, 1e-7)
		near(t, "right", got.Right, c.want.Right, 1e-7)
		near(t, "draw", got.Draw, c.want.Draw, 1e-7)
	}
}

func TestExactFigures(t *testing.T) {
	left := func(c Chances) float64 { return c.Left }
	lead := func(c Chances) float64 { return c.Left - c.Right }
	for name, c := range map[string]struct {
		setup           engine.Setup
		figure          func(Chances) float64
		want, tolerance float64
	}{
		"spirit 16 v 16":     {minds(t, "spirit", 16, 16), left, .4990389, 1e-7},
		"spirit 25 v 26":     {minds(t, "spirit", 25, 26), left, .3652819, 1e-7},
		"a d100 save":        {duel(t, "spirit", "willpower = 16", "willpower = 18", "miss_die = 100"), left, .3034650, 1e-7},
		"wills":              {duel(t, "wills", "level = 1", "level = 1, save = 12", ""), left, .570761, 1e-6},
		"clash 10 v 12":      {minds(t, "clash", 10, 12), lead, -.3833614, 1e-7},
		"clash with no blow": {duel(t, "clash", "willpower = 10", "willpower = 12", "blow = [0, 0]"), lead, -.4730156, 1e-7},
		"stances 12 v 6":     {duel(t, "stances", "psi = 12", "psi = 6", ""), lead, .4274212, 1e-7},
	} {
		t.Run(name, func(t *testing.T) {
			result := must(Of(t.Context(), c.setup, Options{}))
			live := must(NewOracle(c.setup).Chance(t.Context(), must(rulesets.Begin(c.setup))))
			if !result.Exact || !live.Exact || result.Margin != 0 {
				t.Errorf("not exact: %+v, %+v", result, live)
			}
			near(t, "Of", c.figure(result.Chances), c.want, c.tolerance)
			near(t, "Chance", c.figure(live), c.want, c.tolerance)
			near(t, "the draw", live.Draw, result.Draw, 1e-9)
		})
	}
}

// At 1 v 1 the first exchange ends the duel, and nobody can pay for a spoil. At
// 2 v 1 the left side keeps both points only by winning the first exchange
// cleanly: with 2 to 19 against a natural 1 or a 2 to 19 that is no higher (189
// ways), or with a 20 against anything but a 20 (19 ways).
func TestWhatTheWinnerHasLeft(t *testing.T) {
	even := must(Of(t.Context(), minds(t, "spirit", 1, 1), Options{}))
	near(t, "turns", even.Turns, 1, 1e-12)
	near(t, "Power left", even.Sides[engine.Right].Mean(), 1, 1e-12)

	result := must(Of(t.Context(), minds(t, "spirit", 2, 1), Options{}))
	side := result.Sides[engine.Left]
	untouched := (189 + 19) / 400.0 / .7278875
	near(t, "Power left", side.Mean(), 1+untouched, 1e-9)
	for _, spoil := range side.Spoils {
		want := 0.0
		if spoil.Words == "soul-compel" {
			want = untouched
		}
		near(t, spoil.Words, spoil.Share, want, 1e-9)
	}
	if len(side.Spoils) != 18 || side.Track != "Power" || side.Opening != nil {
		t.Errorf("got %+v, want 18 spoils, Power and no opening", side)
	}
}

// With 1 hp each any blow wins. The ring is played evenly, and one turn in five repeats.
func TestATurnThatRepeats(t *testing.T) {
	result := must(Of(t.Context(), duel(t, "stances", "psi = 0, hp = 1", "psi = 0, hp = 1", ""), Options{}))
	near(t, "left", result.Left, .5, 1e-12)
	near(t, "turns", result.Turns, 1.25, 1e-9)
	for _, side := range result.Sides {
		if len(side.Opening) != 5 {
			t.Fatalf("the opening is %v, want the five stances", side.Opening)
		}
		for _, stance := range side.Opening {
			near(t, stance.Label, stance.Share, .2, 1e-9)
		}
	}
}

// With 1 hp each, a turn ends the duel if a blow lands (4 in 5) and does damage
// (1 in 100).
func TestBlowsThatDoNoDamage(t *testing.T) {
	const side = `psi = 0, hp = 1, damage = "1d100-99"`
	result := must(Of(t.Context(), duel(t, "stances", side, side, ""), Options{}))
	near(t, "left", result.Left, result.Right, 1e-9)
	near(t, "turns", result.Turns, 125, 1e-6)
}

func TestTheBookOffersNoSpoils(t *testing.T) {
	result := must(Of(t.Context(), duel(t, "spirit", "willpower = 14", "willpower = 14", "book = true"), Options{}))
	if result.Sides[engine.Left].Spoils == nil || result.Sides[engine.Right].Spoils != nil {
		t.Errorf("got %+v, want spoils for the reader alone", result.Sides)
	}
}

func TestPastTheLimitsItSimulates(t *testing.T) {
	for name, c := range map[string]struct {
		setup engine.Setup
		exact bool
	}{
		"spirit 99 v 99":        {minds(t, "spirit", 99, 99), true},
		"clash 41 v 40":         {minds(t, "clash", 41, 40), false},
		"twenty dice":           {duel(t, "stances", `damage = "20d6"`, "", ""), true},
		"some harmless blows":   {duel(t, "stances", `damage = "1d6-1"`, `damage = "1d6-1"`, ""), true},
		"mostly harmless blows": {duel(t, "stances", `damage = "1d100-99"`, `damage = "1d100-99"`, ""), true},
		"huge dice":             {duel(t, "stances", `damage = "20d100"`, "", ""), false},
	} {
		result := must(Of(t.Context(), c.setup, Options{Duels: 100}))
		if result.Exact != c.exact || (result.Duels > 0) == c.exact || (result.Margin > 0) == c.exact {
			t.Errorf("%s: exact is %v, with %d duels and a margin of %g", name, result.Exact, result.Duels, result.Margin)
		}
		near(t, name, result.Left+result.Right+result.Draw, 1, 1e-9)
	}
	if _, err := Of(t.Context(), minds(t, "spirit", 1, 1), Options{Duels: MaxDuels + 1}); err == nil {
		t.Error("too many duels were accepted")
	}
}

func TestTheOracleFollowsTheGM(t *testing.T) {
	setup := minds(t, "clash", 4, 4)
	oracle, start := NewOracle(setup), must(rulesets.Begin(setup))
	set := func(left, right int) engine.State {
		return start.Obey(engine.Command{Verb: engine.Set, Seat: engine.Left, Track: "power", Value: left}, nil).
			Obey(engine.Command{Verb: engine.Set, Seat: engine.Right, Track: "power", Value: right}, nil)
	}
	first := must(oracle.Chance(t.Context(), start))
	near(t, "an even duel", first.Left, first.Right, 1e-9)

	raised := must(oracle.Chance(t.Context(), set(10, 12)))
	near(t, "10 v 12", raised.Left-raised.Right, -.3833614, 1e-7)

	known := len(oracle.solver.order)
	if must(oracle.Chance(t.Context(), set(7, 9))); len(oracle.solver.order) != known {
		t.Error("a later state was solved afresh")
	}
	if got := must(oracle.Chance(t.Context(), set(999, 5))); got != (Chances{Left: 1}) {
		t.Errorf("999 v 5 is %+v, want a simulated certainty", got)
	}
	if got := must(oracle.Chance(t.Context(), set(3, 0))); got != (Chances{Left: 1, Exact: true}) {
		t.Errorf("a won duel is %+v", got)
	}
	if again := must(oracle.Chance(t.Context(), start)); again != first {
		t.Errorf("the start was %+v and is now %+v", first, again)
	}
}

// fuse is a context that ends after it has been consulted so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedOracleCarriesOn(t *testing.T) {
	setup := duel(t, "stances", "psi = 12", "psi = 6", "")
	oracle, start := NewOracle(setup), must(rulesets.Begin(setup))
	for tries := 0; ; tries++ {
		got, err := oracle.Chance(&fuse{t.Context(), 997}, start)
		if errors.Is(err, context.Canceled) {
			continue
		}
		if near(t, "the lead", got.Left-got.Right, .4274212, 1e-7); tries == 0 {
			t.Error("it was never interrupted")
		}
		return
	}
}

func TestEveryRulesetStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, rules := range rulesets.All {
		if _, err := Of(ctx, example(rules), Options{Duels: MaxDuels}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", rules.Name, err)
		}
	}
}

func TestASeedGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	for _, rules := range rulesets.All {
		if rules.Exact {
			continue
		}
		done := 0
		one := must(Of(t.Context(), example(rules), Options{Seed: 7, Duels: 450, Workers: 1, Progress: func(n, _ int) { done = n }}))
		many := must(Of(t.Context(), example(rules), Options{Seed: 7, Duels: 450, Workers: 5}))
		other := must(Of(t.Context(), example(rules), Options{Seed: 8, Duels: 450}))
		if !reflect.DeepEqual(one, many) || reflect.DeepEqual(one, other) || done != 450 {
			t.Errorf("%s, after %d duels:\none worker %+v\nfive %+v\nanother seed %+v", rules.Name, done, one, many, other)
		}
	}
}

// The grid takes short cuts that the plain graph of states does not. They must
// agree wherever a duel goes, in the middle of an exchange and after the GM's commands too.
func TestTheGridAgreesWithRollingEveryDie(t *testing.T) {
	for _, setup := range []engine.Setup{
		minds(t, "spirit", 9, 23),
		duel(t, "spirit", "willpower = 7", "willpower = 5", "miss_die = 100"),
		minds(t, "clash", 5, 7),
		duel(t, "clash", "willpower = 6", "willpower = 3", "edge = [25, 1]"),
		duel(t, "stances", `psi = 2, hp = 3, damage = "1d6-1"`, `psi = 1, hp = 2, damage = "1d8-2"`, ""),
		duel(t, "stances", `psi = 5, hp = 3, damage = "3d4+1"`, `psi = 0, hp = 9, damage = "1d2"`, ""),
	} {
		start, dice := must(rulesets.Begin(setup)), batchDice(1, 0)
		oracle, plain := NewOracle(setup), solver{graph: newStateGraph(math.MaxInt)}
		for range 10 {
			for state := start; !decided(state.Wait()); state = wander(state, dice) {
				got, want := must(oracle.Chance(t.Context(), state)), must(plain.value(t.Context(), state))
				near(t, fmt.Sprintf("%s, the lead at %s", setup.Rules, state.Save()), got.Left-got.Right, want.lead(), 1e-8)
			}
		}
	}
}

// wander makes a roll, a choice or one of the GM's commands, at random.
func wander(state engine.State, dice *rand.Rand) engine.State {
	if commands := state.Commands(); len(commands) > 0 && dice.IntN(8) == 0 {
		return state.Obey(commands[dice.IntN(len(commands))], nil)
	}
	if wait := state.Wait(); wait.Rolls() {
		return state.Roll(1+dice.IntN(int(wait.Die.Sides)), nil)
	}
	var moves [2]engine.Move
	for seat, legal := range legalMoves(state) {
		moves[seat] = legal[dice.IntN(len(legal))]
	}
	return state.Choose(moves, nil)
}

func TestTheOracleKnowsAStateOfTheSameSetupBegunAgain(t *testing.T) {
	setup := minds(t, "clash", 4, 4)
	oracle := NewOracle(setup)
	must(oracle.Chance(t.Context(), must(rulesets.Begin(setup))))
	known := len(oracle.solver.order)
	if must(oracle.Chance(t.Context(), must(rulesets.Begin(setup)))); len(oracle.solver.order) != known {
		t.Error("it was solved afresh")
	}
}

func TestAnEstimateIsNearTheFullFigure(t *testing.T) {
	setups := []engine.Setup{minds(t, "clash", 25, 26), minds(t, "spirit", 90, 91)}
	for _, rules := range rulesets.All {
		setups = append(setups, example(rules))
	}
	for _, setup := range setups {
		quick := must(Estimate(t.Context(), setup, must(rulesets.Begin(setup))))
		full := must(Of(t.Context(), setup, Options{Duels: 1000}))
		// Twice a 95% margin is four standard errors.
		near(t, setup.Rules, quick.Left, full.Left, 2*math.Hypot(quick.Margin, full.Margin)+1e-9)
		if quick.Margin > .25 || quick.Exact == (quick.Margin > 0) {
			t.Errorf("%s: exact is %v, with a margin of %g", setup.Rules, quick.Exact, quick.Margin)
		}
	}
}

func TestVeryLongDuelsAreSimulatedFewerTimes(t *testing.T) {
	const side = `psi = 999, hp = 999, damage = "1d2"`
	setup := duel(t, "stances", side, side, "")
	fewer := must(Of(t.Context(), setup, Options{Duels: 100}))
	if fewer.Duels >= 100 || fewer.Margin != margin(fewer.Chances, fewer.Duels) {
		t.Errorf("%d duels gave a margin of %g", fewer.Duels, fewer.Margin)
	}
	if every := must(Of(t.Context(), setup, Options{Duels: 30, Every: true})); every.Duels != 30 {
		t.Errorf("%d duels were played, want all 30", every.Duels)
	}
}
