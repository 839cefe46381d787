package spiritworld

import (
	"math"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

func TestActionsByScore(t *testing.T) {
	for score, want := range map[int]int{1: 1, 6: 1, 7: 2, 12: 2, 13: 3, 18: 3, 19: 4, 999: 4} {
		if got := actionsBy(score); got != want {
			t.Errorf("%d gives %d actions, want %d", score, got, want)
		}
	}
}

func TestDamageModifiers(t *testing.T) {
	for want, edges := range map[string][2]int{
		"-1d8": {1, 5}, "-1d6": {6, 10}, "-1d4": {11, 15}, "-1d2": {16, 20}, "0": {21, 25},
		"1d2": {26, 30}, "1d4": {31, 35}, "1d6": {36, 40}, "1d8": {41, 45}, "1d10": {46, 50},
		"1d12": {51, 60}, "2d6": {61, 70}, "2d8": {71, 80}, "2d10": {81, 90}, "2d12": {91, 1998},
	} {
		for _, total := range edges {
			if got := modifierBy(total).String(); got != want {
				t.Errorf("%d gives %s, want %s", total, got, want)
			}
		}
	}
}

func TestLocations(t *testing.T) {
	// CON + SIZ of 2, 25 and 26 make n 1, 5 and 6.
	for name, want := range map[string]struct {
		faces [2]int
		full  [3]int
	}{
		"right-leg": {[2]int{1, 3}, [3]int{1, 5, 6}}, "left-leg": {[2]int{4, 6}, [3]int{1, 5, 6}},
		"abdomen": {[2]int{7, 9}, [3]int{2, 6, 7}}, "chest": {[2]int{10, 12}, [3]int{3, 7, 8}},
		"right-arm": {[2]int{13, 15}, [3]int{1, 4, 5}}, "left-arm": {[2]int{16, 18}, [3]int{1, 4, 5}},
		"head": {[2]int{19, 20}, [3]int{1, 5, 6}},
	} {
		for i, con := range []int{1, 24, 25} {
			d := duelist{body: mortalBody(con, 1)}
			for _, face := range want.faces {
				if got := d.body[d.partAt(face)]; got.name != name || got.full != want.full[i] {
					t.Errorf("CON %d, d20 %d: got %s with %d, want %s with %d", con, face, got.name, got.full, name, want.full[i])
				}
			}
		}
	}
}

func TestTests(t *testing.T) {
	for _, c := range []struct {
		skill, face int
		want        grade
	}{
		{59, 5, critical}, {59, 6, success}, {59, 59, success}, {59, 60, failure},
		{9, 1, success}, {10, 1, critical}, {0, 5, success}, {0, 6, failure}, {-30, 1, success},
		{150, 15, critical}, {150, 16, success}, {150, 95, success}, {150, 96, failure}, {999, 96, failure}, {999, 100, failure},
	} {
		if got := test(c.skill, c.face); got != c.want {
			t.Errorf("%d against %d is grade %d, want %d", c.face, c.skill, got, c.want)
		}
	}
}

func TestBlowLimits(t *testing.T) {
	for _, c := range []struct {
		blow            blow
		lowest, highest int
		mean            float64
	}{
		{newBlow(keys.Roll{Count: 1, Sides: 8}, modifier{-1, 4}, 0, 1), 1, 7, 84.0 / 32},
		{newBlow(keys.Roll{Count: 2, Sides: 6, Bonus: 1}, modifier{2, 6}, 2, 1), 7, 27, 17},
		{newBlow(keys.Roll{Count: 1, Sides: 8}, modifier{-1, 4}, 5, 1), 2, 12, 7},
		{newBlow(keys.Roll{Count: 1, Sides: 6, Bonus: -1}, modifier{}, 0, 1), 1, 5, 16.0 / 6},
		{newBlow(keys.Roll{}, modifier{}, 0, 1), 1, 1, 1},
		{newBlow(keys.Roll{}, modifier{}, 0, 0), 0, 0, 0},
	} {
		if b := c.blow; b.lowest != c.lowest || b.highest != c.highest || math.Abs(b.meanOver(rolled, 0)-c.mean) > 1e-9 {
			t.Errorf("%v: got %d to %d with mean %v, want %d to %d with %v", b.dice, b.lowest, b.highest, b.meanOver(rolled, 0), c.lowest, c.highest, c.mean)
		}
	}
}

func TestDerivedAttributes(t *testing.T) {
	for settings, want := range map[string]string{
		"left.int=13 left.pow=16 left.cha=10":                      "reactions 3, strike rank 23, damage modifier 1d2, attack 10, dodge 33, parry 10, persistence 36, stealth 33, moves 16 m",
		"left.int=13 left.pow=16 left.cha=10 left.style=weapon":    "attack 23, dodge 33, parry 23",
		"left.int=13 left.pow=16 left.cha=10 left.style=ranged":    "attack 13, dodge 33, parry 10",
		"left.preset=disease-spirit":                               "reactions 2, strike rank 14, damage modifier 0, attack 40, dodge 27, parry 7, persistence 34",
		"left.preset=ghost":                                        "reactions 2, strike rank 22, damage modifier 1d2, attack 50, dodge 31, parry 11, persistence 37",
		"left.preset=wraith":                                       "reactions 2, strike rank 25, damage modifier 1d4, attack 60, dodge 31, parry 14, persistence 41",
		"left.preset=wraith left.pow=30 left.dodge=0":              "damage modifier 1d8, attack 60, dodge 0, parry 14, persistence 50",
		mortal + "left.int=12 left.dex=19 left.str=18 left.siz=13": "reactions 4, strike rank 16, damage modifier 1d4",
	} {
		notes := enginetest.Begin(t, Ruleset, settings+" right.preset=wraith").View(engine.GM).Notes
		if !strings.Contains(string(notes[0]), want) {
			t.Errorf("%s: got %q, want %q", settings, notes[0], want)
		}
	}
}

func TestPublishedPossessionChances(t *testing.T) {
	for skills, want := range map[[2]int]int{{50, 40}: 5405, {90, 70}: 6560, {70, 20}: 7225, {90, 5}: 9030, {50, 5}: 6210} {
		if got := possessions(skills); got != want {
			t.Errorf("%v: the spirit wins %d in 10,000, want %d", skills, got, want)
		}
	}
}

func TestTheOpponentKnowsThePossessionChances(t *testing.T) {
	for spirit := 0; spirit <= 140; spirit += 14 {
		for host := 0; host <= 140; host += 20 {
			r := rules{duelists: [2]duelist{{persistence: spirit}, {persistence: host}}}
			skills, _ := r.persistences([2]int{}, engine.Bonuses{})
			if got, want := r.possessionChance(engine.Left, [2]int{}, engine.Bonuses{}), float64(possessions(skills))/1e4; got != want {
				t.Errorf("%d v %d: got %v, want %v", spirit, host, got, want)
			}
		}
	}
}

// possessions counts the pairs of rolls that the first skill wins.
func possessions(skills [2]int) (wins int) {
	for pair := range 100 * 100 {
		if spiritWins(skills[0], 1+pair/100, skills[1], 1+pair%100) {
			wins++
		}
	}
	return wins
}
