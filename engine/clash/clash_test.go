package clash_test

import (
	"testing"

	"duelbox/engine"
	"duelbox/engine/clash"
	"duelbox/engine/enginetest"
	"duelbox/engine/stances"
)

const (
	thrust = "thrusting-inquiry"
	whip   = "whipping-voices"
	blast  = "blasting-will"
	open   = "open-mind"
)

func begin(t *testing.T, settings string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, clash.Ruleset, settings)
}

// edgeOnly starts a duel of two minds of 10 with no blow, so that only the dice cost Power.
func edgeOnly(t *testing.T, settings string) *enginetest.Duel {
	t.Helper()
	return begin(t, "left.willpower=10 right.willpower=10 house.blow=0,0 "+settings)
}

func TestWillpowerIsFifteenUnlessGiven(t *testing.T) {
	begin(t, "").Want("power", 15, 15)
	begin(t, "left.power=4 right.preset=imp").Want("power", 4, 12)
	begin(t, "left.level=3 left.intelligence=15 right.intelligence=15").Want("power", 18, 15)
	if _, err := clash.Ruleset.Resolve(enginetest.Setup("left.level=3"), nil); err == nil {
		t.Error("a level without Intelligence is ignored")
	}
}

func TestEdge(t *testing.T) {
	for _, c := range []struct {
		house, left, right string
		lead               int // of the left total
	}{
		{"", thrust, whip, 6}, {"", thrust, blast, 3}, {"", whip, thrust, -6}, {"", blast, thrust, -3},
		{"", thrust, thrust, 0}, {"", open, blast, -6}, {"", open, open, 0},
		{"house.edge=4,1", thrust, whip, 4}, {"house.edge=4,1", blast, thrust, -1},
	} {
		tie := 10 + c.lead
		for face, want := range map[int][2]int{tie - 1: {10, 9}, tie: {9, 9}, tie + 1: {9, 10}} {
			edgeOnly(t, c.house).Choose(c.left, c.right).Roll(10, face).Want("power", want[0], want[1])
		}
	}
}

func TestEdgeLastsOneExchange(t *testing.T) {
	edgeOnly(t, "").Choose(thrust, whip).Roll(10, 10).Choose(whip, whip).Roll(10, 11).Want("power", 9, 8)
}

func TestNaturalOneLosesDespiteTheEdge(t *testing.T) {
	edgeOnly(t, "house.miss_die=100").Choose(thrust, whip).Roll(1, 2, 21).Want("power", 7, 10)
}

func TestDiceFollowTheRevealWithoutAPause(t *testing.T) {
	if wait := edgeOnly(t, "").Choose(thrust, whip).State.Wait(); !wait.Rolls() || wait.Die.Pause || wait.Fresh {
		t.Errorf("after the reveal the duel waits for %+v", wait)
	}
}

func TestForesight(t *testing.T) {
	edgeOnly(t, "").Choose(open, whip).Roll(10, 10).Want("power", 9, 10).
		Choose("", whip).Choose(thrust, "").Roll(10, 14).Want("power", 9, 9).
		Choose(open, open).Roll(10, 10).Want("power", 8, 8).Choose(whip, whip)
}

func TestVulnerable(t *testing.T) {
	d := edgeOnly(t, "").Command(stances.Vulnerable, engine.Left).Choose("", blast).Roll(16, 10).Want("power", 9, 9)
	d.Command(stances.Vulnerable, engine.Left).Command(stances.Vulnerable, engine.Right).Roll(10, 10).Want("power", 8, 8).Choose(whip, whip)
}

func TestSpoilsFollowTheLastExchange(t *testing.T) {
	d := edgeOnly(t, "right.power=1").Choose(open, whip).Roll(19, 2).WantWinner(engine.LeftWins)
	if marks := d.State.Standing(engine.Left).Marks; len(marks) > 0 {
		t.Errorf("the winner is still marked %q", marks)
	}
	if !d.Choose("soul-stun", "").Roll(1, 4).Choose("done", "").Want("power", 8, 0).State.Wait().Over() {
		t.Error("the duel goes on")
	}
	winner := &engine.Duelist{Name: "Winner"}
	d.Settle([2]*engine.Duelist{winner, {Name: "Loser"}})
	if got := winner.Values["willpower"].String(); got != "10.5" || winner.Now["power"] != 8 {
		t.Errorf("the winner's record is %+v", winner)
	}
}
