package spirit_test

import (
	"fmt"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
	"duelbox/engine/spirit"
)

func against(t *testing.T, left string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, spirit.Ruleset, "right.willpower=1 "+left)
}

func TestWillpowerFromLevelAndIntelligence(t *testing.T) {
	for _, band := range [][3]int{
		{2, 2, 7}, {3, 3, 8}, {4, 4, 9}, {5, 6, 10}, {7, 8, 11}, {9, 10, 12}, {11, 12, 13}, {13, 14, 14},
		{15, 15, 15}, {19, 19, 19}, {22, 22, 22}, {23, 24, 23}, {25, 27, 24}, {28, 31, 25}, {32, 36, 26}, {37, 42, 27},
		{43, 49, 28}, {50, 57, 29}, {58, 66, 30}, {67, 76, 31}, {77, 87, 32}, {88, 99, 33}, {100, 112, 34},
	} {
		for _, sum := range band[:2] {
			against(t, fmt.Sprintf("left.level=1 left.intelligence=%d", sum-1)).Want("power", band[2], 1)
		}
	}
}

func TestStartingPower(t *testing.T) {
	for settings, want := range map[string]int{
		"willpower=16.9": 16, "willpower=16 left.power=3": 3, "preset=hezrou left.willpower=23": 23,
		"preset=imp": 12, "preset=spinagon": 12, "preset=rutterkin": 12, "preset=red-abishai": 14, "preset=mezzoloth": 15,
		"preset=hamatula": 17, "preset=hezrou": 17, "preset=Pit_Fiend": 25, "preset=arcanoloth": 25, "preset=ultroloth": 26,
	} {
		against(t, "left."+settings).Want("power", want, 1)
	}
}

func TestRefusedSetups(t *testing.T) {
	for settings, want := range map[string]string{
		"":                                 "left.willpower: missing",
		"left.level=9":                     "left.intelligence: missing",
		"left.willpower=100":               "from 1 to 99",
		"left.willpower=0.5":               "from 1 to 99",
		"left.willpower=9 left.power=10":   "left.power: 10 is above Willpower",
		"left.willpower=9 left.power=-1":   "left.power",
		"left.preset=imp house.miss_die=6": "accepted: 20, 100",
		"left.willpower=11 left.level=1 left.intelligence=5": "allow 1 to 10",
	} {
		if _, err := spirit.Ruleset.Resolve(enginetest.Setup("right.willpower=1 "+settings), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", settings, err, want)
		}
	}
}

func TestWhoAccepts(t *testing.T) {
	for settings, want := range map[string]string{
		"willpower=20":                    "Neither is a planar",
		"willpower=14 left.plane=upper":   "normally refuses",
		"willpower=14 left.plane=neutral": "case by case",
		"preset=red-abishai":              "almost always accepts",
		"willpower=13.9 left.plane=lower": "flee or attack physically",
		"preset=imp":                      "Right is not a planar",
		"willpower=9 house.book=true":     "attacks whoever reads",
	} {
		if notes := fmt.Sprint(against(t, "left."+settings).State.Notes()); !strings.Contains(notes, want) {
			t.Errorf("%s: the notes are %s, want %q", settings, notes, want)
		}
	}
}

func TestSavedPowerFallsWithWillpower(t *testing.T) {
	saved := &engine.Duelist{Name: "Bo", Values: keys.Values{"willpower": keys.Int(16)}, Now: map[string]int{"power": 12}}
	enginetest.Begin(t, spirit.Ruleset, "left.duelist=Bo left.willpower=9 right.willpower=1", saved).Want("power", 9, 1)
}

func TestAWalkoverBringsNoGrowth(t *testing.T) {
	winner := &engine.Duelist{Values: keys.Values{"willpower": keys.Int(1)}}
	against(t, "left.willpower=1 right.power=0").WantWinner(engine.LeftWins).Settle([2]*engine.Duelist{winner, {}})
	if got := winner.Values["willpower"].String(); got != "1" {
		t.Errorf("Willpower grew to %s", got)
	}
}
