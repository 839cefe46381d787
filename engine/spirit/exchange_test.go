package spirit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/spirit"
)

func begin(t *testing.T, left, right int, more ...string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, spirit.Ruleset, fmt.Sprintf("left.willpower=%d right.willpower=%d %s", left, right, strings.Join(more, " ")))
}

func TestExchange(t *testing.T) {
	for name, c := range map[string]struct {
		dice        []int
		left, right int
	}{
		"the lower total loses":           {[]int{11, 10}, 15, 18},
		"a tie costs both":                {[]int{12, 10}, 15, 17},
		"the higher total loses nothing":  {[]int{13, 10}, 16, 17},
		"two natural 1s both save":        {[]int{1, 1, 17, 18}, 14, 17},
		"a hit adds to the loss":          {[]int{20, 2, 61}, 16, 15},
		"a hit lands from a lower total":  {[]int{20, 19, 1}, 15, 17},
		"two hits, the left one first":    {[]int{20, 20, 100, 1}, 14, 12},
		"a miss and a hit add up":         {[]int{1, 20, 17, 81}, 11, 18},
		"a hit and a miss add up":         {[]int{20, 1, 81, 19}, 16, 13},
		"a natural 1 that would have won": {[]int{2, 1, 1}, 16, 17},
	} {
		t.Run(name, func(t *testing.T) {
			d := begin(t, 16, 18).Roll(c.dice...).Want("power", c.left, c.right)
			if wait := d.State.Wait(); !wait.Fresh || !wait.Die.Pause {
				t.Errorf("the next exchange starts with %+v, want a fresh pause", wait)
			}
		})
	}
}

func TestCriticalHitTable(t *testing.T) {
	for face, more := range map[int]int{1: 1, 60: 1, 61: 2, 80: 2, 81: 3, 90: 3, 91: 4, 96: 4, 97: 5, 99: 5, 100: 6} {
		begin(t, 20, 20).Roll(20, 10, face).Want("power", 20, 19-more)
	}
}

func TestCriticalMissTable(t *testing.T) {
	for face, more := range map[int]int{1: 0, 10: 0, 11: 1, 20: 1, 21: 2, 30: 2, 31: 3, 40: 3, 41: 4, 50: 4, 51: 5, 100: 5} {
		begin(t, 10, 10, "house.miss_die=100").Roll(1, 10, face).Want("power", 9-more, 10)
	}
	if sides := begin(t, 10, 10).Roll(1, 10).State.Wait().Die.Sides; sides != 20 {
		t.Errorf("the save is a d%d, want a d20", sides)
	}
}

func TestLossesLandTogether(t *testing.T) {
	d := begin(t, 1, 1).Roll(20, 20, 1).Want("power", 1, 1).WantWinner(engine.Undecided)
	if !d.Roll(100).Want("power", 0, 0).WantWinner(engine.Draw).State.Wait().Over() {
		t.Error("a draw has spoils")
	}
}

func TestSetInMidExchange(t *testing.T) {
	// The totals use the new Power, and the save the Power at the first die.
	begin(t, 10, 10).Roll(5).Set(engine.Left, "power", 30).Roll(19).Want("power", 30, 9)
	begin(t, 5, 10).Roll(1).Set(engine.Left, "power", 30).Roll(10, 11).Want("power", 27, 10)
	d := begin(t, 10, 10).Roll(20, 5).Set(engine.Left, "power", 0).Want("power", 0, 10).WantWinner(engine.RightWins)
	d.Choose("", "done").Want("power", 0, 10)
}

func TestSimulationMatchesExactChances(t *testing.T) {
	const duels = 20000
	for pair, want := range map[[2]int][3]float64{
		{1, 1}:   {.475, .475, .05},
		{2, 1}:   {.7278875, .2491375, .022975},
		{16, 18}: {.2485254, .7501353, .0013393},
	} {
		start, random := begin(t, pair[0], pair[1]).State, rand.New(rand.NewPCG(1, 2))
		var got [3]float64
		for range duels {
			got[enginetest.PlayOut(start, random).Wait().Winner-engine.LeftWins] += 1.0 / duels
		}
		for i, p := range want {
			if math.Abs(got[i]-p) > 4*math.Sqrt(p*(1-p)/duels) {
				t.Errorf("%v: got %.4f, want %v within four standard errors", pair, got, want)
			}
		}
	}
}

func TestUnwatchedExchangeAllocatesNothing(t *testing.T) {
	setup, _ := spirit.Ruleset.Resolve(enginetest.Setup("left.willpower=9 right.willpower=9"), nil)
	rules, start, err := spirit.NewRules(setup)
	if err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(10, func() {
		s := start
		for _, face := range [...]int{1, 20, 20, 100} {
			rules.Wait(s)
			s = rules.Roll(s, face, nil)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestHiddenPowerStaysOutOfSums(t *testing.T) {
	events := begin(t, 16, 77, "right.hidden=true").Roll(5, 1, 9).View(engine.Public).Events
	got := fmt.Sprint(events[0].Sums, events[1].Sums, events[2].Text)
	if want := "[5 (d20) + 16 (Power) = 21 1 (d20) + ? = ?] [9 (d20) + ? = ?, needing at most ?]Right loses 1 Power, leaving ?."; got != want {
		t.Errorf("the public sees\n%s, want\n%s", got, want)
	}
}
