package oddstable

import (
	"strings"
	"testing"

	"duelbox/engine/odds"
	"duelbox/engine/rulesets"
)

func TestOnlyACertaintyLooksLikeOne(t *testing.T) {
	for p, want := range map[float64]string{0: "0%", 1e-9: "<0.01%", .12345678: "12.35%", 1 - 1e-9: ">99.99%", 1: "100%"} {
		if got := strings.TrimSpace(chance(p, true)); got != want {
			t.Errorf("%v is spelled %q, want %q", p, got, want)
		}
	}
}

func TestASideThatNeverWinsKeepsNothing(t *testing.T) {
	got := Duel("spirit", odds.Result{Chances: odds.Chances{Right: 1}, Duels: 100, Margin: .037, Turns: 2, Sides: [2]odds.Side{
		{Name: "Éa", Track: "Power"},
		{Name: "Imp", Track: "Power", Remaining: []odds.Level{{Value: 1, Chance: .05}, {Value: 2, Chance: .45}, {Value: 3, Chance: .5}},
			Spoils: []odds.Share{{Words: "soul-stun", Share: .5}, {Words: "soul-death"}}},
	}})
	const want = `Éa v Imp (spirit): simulated, duels: 100, 95% margin: 3.7 points

Éa wins                 0%
Imp wins              100%
Draw                    0%
Turns, on average      2.0

When the winner is       Éa       Imp
  it keeps, on average   -        2.5 Power
  and 8 times in 10      -        2 to 3
  can afford soul-stun       0%    50.0%
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func FuzzParseSweep(f *testing.F) {
	for _, seed := range []string{"right.willpower=14..25", " Left.Power = 3 .. -1", "house.edge=1..2", "left.level=1..999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sweep, err := ParseSweep(text, rulesets.All[0])
		if err == nil && (len(sweep.values) < 1 || len(sweep.values) > MaxRows || sweep.key == "") {
			t.Errorf("%q gives %+v", text, sweep)
		}
	})
}
