package mindscape

import (
	"fmt"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

func TestKorethAndTheGith(t *testing.T) {
	d := sit(t, "scores.mind-blank=15", "")
	d.choose("scorpion void", "dragon denial").psp(47, 45).roll(7, 1)
	d.waits("right first attack").roll(4).needed(22).waits("left first defense").roll(11).needed(15).tangents(0, 0).psp(47, 43)
	d.waits("left first attack").roll(13).needed(16).roll(19).tangents(1, 0).psp(45, 43)
	d.waits("right second attack").roll(13, 9).tangents(1, 1)
	d.waits("left second attack").roll(7, 5).tangents(2, 1).psp(44, 42)
	d.choose("kirre void", "none rampart").roll(6, 3).disrupt(engine.Left).tangents(2, 1).psp(38, 35)
	d.choose("kirre void", "none rampart").roll(1, 6, 9).needed(11).roll(7).tangents(3, 1).psp(28, 29).waits("left")
}

func TestOneAttack(t *testing.T) {
	for _, c := range []struct {
		score, guard int
		rolls        []int
		tangents     int
	}{
		// The source's cases.
		{15, 12, []int{11, 6}, 1}, {15, 12, []int{4, 18}, 1}, {15, 12, []int{15}, 1},
		{15, 12, []int{3, 9}, 0}, {15, 12, []int{8, 8}, 0}, {15, 12, []int{16}, 0},
		// The edges of the defender's answer.
		{15, 12, []int{13}, 1}, {15, 12, []int{12, 12}, 0}, {15, 12, []int{12, 13}, 1}, {15, 12, []int{8, 7}, 1},
		// 1 always succeeds and 20 always fails.
		{0, 12, []int{1, 1}, 0}, {0, 12, []int{1, 13}, 1}, {0, 12, []int{2}, 0}, {15, 0, []int{1}, 1},
		{25, 12, []int{19}, 1}, {25, 12, []int{20}, 0}, {25, 25, []int{19, 19}, 0}, {25, 25, []int{19, 20}, 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			sit(t, fmt.Sprint("scores.mind-thrust=", c.score), fmt.Sprint("scores.thought-shield=", c.guard)).
				choose("sword none", "none rune").roll(1, 2).roll(c.rolls...).tangents(c.tangents, 0).waits("left second attack")
		})
	}
}

func TestScoresAndCosts(t *testing.T) {
	for mode, want := range map[string]struct{ score, now, all int }{
		"sword": {16, 1, 2}, "templar": {15, 2, 4}, "wyvern": {14, 3, 5}, "sand": {14, 4, 7}, "so-ut": {13, 5, 10},
	} {
		// The rest is paid at the first success only, and upkeep follows the last die.
		sit(t, "", "").choose(mode+" none", "none none").psp(50-want.now, 50).
			roll(1, 2, 1).needed(want.score).psp(50-want.all, 50).roll(1).psp(50-want.all-1, 50).tangents(2, 0)
		sit(t, "", "").choose(mode+" none", "none none").roll(1, 2, 20, 20).psp(50-want.now, 50).waits("choice")
	}
	for mode, want := range map[string]struct{ score, cost int }{
		"void": {11, 0}, "shield": {15, 1}, "truth": {16, 3}, "chathrang": {15, 4}, "tower": {16, 6},
	} {
		sit(t, "", "").choose("sword none", "none "+mode).roll(1, 2, 1, 1).needed(want.score).psp(48, 50-want.cost)
	}
}

func TestImageryAgainstBareModes(t *testing.T) {
	// 16 + 1 + 5, then 11, then 15 - 3, then 16 + 1.
	sit(t, "", "imagery=false").choose("flame truth", "ego-whip mind-blank").
		roll(1, 2, 1).needed(22).roll(1).needed(11).roll(1).needed(12).roll(1).needed(17)
	sit(t, "imagery=false", "imagery=false").choose("mind-thrust none", "none mind-blank").roll(1, 2, 1).needed(21)
}

func TestInitiative(t *testing.T) {
	for rolls, want := range map[[2]int]string{{7, 5}: "left first attack", {7, 4}: "left initiative", {7, 3}: "right first attack"} {
		sit(t, "initiative=-3", "").choose("sword none", "sword none").roll(rolls[:]...).waits(want)
	}
}

func TestOnlyAttacksPause(t *testing.T) {
	d := sit(t, "", "").choose("sword void", "sword void")
	for i, want := range []bool{false, false, true, false, true, false, true, false, true, false} {
		if d.State.Wait().Die.Pause != want {
			t.Errorf("die %d: pause is not %v", i, want)
		}
		d.roll(1 + i%2)
	}
	d.waits("choice")
}

func TestUpkeep(t *testing.T) {
	d := sit(t, "psp=3", "").choose("sword none", "none none").roll(1, 2, 1, 1).psp(0, 50).tangents(2, 0)
	d.choose("none void", "none none").tangents(0, 0).choose("none void", "none tower").psp(0, 44).waits("draw")
}

func TestDisruption(t *testing.T) {
	both := func() table { return sit(t, "", "").choose("sword rune", "sword rune") }
	if commands := sit(t, "", "").State.Commands(); len(commands) > 0 {
		t.Errorf("%v is legal before the reveal", commands)
	}
	// Initiative is finished, ties included.
	both().disrupt(engine.Left).disrupt(engine.Right).roll(4, 4, 4).waits("right initiative").roll(5).waits("choice").psp(48, 48)
	// The defense stays.
	both().roll(1, 2).disrupt(engine.Left).waits("right first attack").roll(5).waits("left first defense").roll(5).waits("right second attack")
	// An attack that has been rolled still counts, and so does its tangent.
	both().roll(1, 2, 5).disrupt(engine.Left).waits("right first defense").roll(4, 20, 20).waits("choice").tangents(1, 0)
	// It lasts one round, and does nothing to a duelist who is not attacking.
	both().roll(1, 2).disrupt(engine.Left).roll(20, 20).choose("sword none", "none none").roll(1, 2).disrupt(engine.Right).waits("left first attack")
}

func TestTheGMSetsTracks(t *testing.T) {
	sit(t, "", "").set(engine.Right, "tangents", 2).waits("choice").set(engine.Right, "tangents", 3).waits("right")
	sit(t, "", "").set(engine.Left, "psp", 999).psp(999, 50)
	sit(t, "", "").choose("kirre none", "none none").roll(1, 2).set(engine.Left, "psp", 2).roll(1).psp(0, 50).tangents(1, 0)
	sit(t, "", "").choose("kirre none", "none none").roll(1).Command(engine.Yield, engine.Left).WantWinner(engine.RightWins)

	d := sit(t, "", "")
	locked := d.moves("kirre tower", "none none")
	d.State = d.set(engine.Left, "psp", 3).State.Choose(locked, nil)
	d.psp(0, 50).waits("left initiative")
}

func TestRoster(t *testing.T) {
	koreth, gith := &engine.Duelist{Values: keys.Values{"psp": keys.Int(50)}}, &engine.Duelist{Values: keys.Values{"psp": keys.Int(50)}}
	sit(t, "", "").set(engine.Left, "psp", 20).Settle([2]*engine.Duelist{koreth, gith})
	if len(gith.Now) > 0 {
		t.Errorf("a full duelist is left at %v", gith.Now)
	}
	for _, c := range []struct {
		activity     engine.Activity
		rounds, want int
	}{
		{engine.Exerted, 60, 20}, {engine.Active, 60, 23}, {engine.Resting, 60, 29}, {engine.Asleep, 60, 41},
		{engine.Resting, 9, 41}, {engine.Resting, 1, 42}, {engine.Asleep, 600, 50},
	} {
		Ruleset.Recover(koreth, c.rounds, c.activity)
		if got := koreth.Current()["psp"].Int(); got != c.want {
			t.Errorf("%d PSPs after %d rounds %s, want %d", got, c.rounds, c.activity, c.want)
		}
	}
}

func TestRulesDoNotAllocateUnwatched(t *testing.T) {
	setup, _ := Ruleset.Resolve(enginetest.Setup(settings("", "")), nil)
	r, start, _ := newRules(setup)
	moves := sit(t, "", "").moves("scorpion void", "dragon denial")
	allocations := testing.AllocsPerRun(10, func() {
		s := r.Choose(start, moves, nil)
		for _, face := range []int{7, 7, 7, 1, 4, 11, 13, 19, 13, 9, 7, 5} {
			if r.Wait(s).Rolls() {
				s = r.Roll(s, face, nil)
			}
		}
		r.Choose(start, [2]engine.Move{}, nil)
	})
	if allocations > 0 {
		t.Errorf("%v allocations in a round", allocations)
	}
}
