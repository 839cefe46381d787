package rulesets_test

import (
	"strings"
	"testing"

	"duelbox/engine"
)

const left, right = engine.Left, engine.Right

func TestABonusIsSpentOrLasts(t *testing.T) {
	d := begin(t, "spirit", equals).Bonus(left, 3, false).Roll(8, 10).Want("power", 10, 9)
	if sum := d.Log.Events[0].Sums[left].String(); sum != "8 (d20) + 10 (Power) + 3 (GM's bonus) = 21" {
		t.Errorf("the sum is %s", sum)
	}
	d.Roll(8, 10).Want("power", 9, 9)
	d.Bonus(right, -2, true).Roll(9, 10).Want("power", 9, 8).Bonus(right, 4, false).Roll(9, 8).Want("power", 8, 7)
	d.Roll(8, 10).Want("power", 8, 6).Bonus(right, 0, false).Roll(8, 10).Want("power", 7, 5)
}

func TestABonusCountsInEachRuleset(t *testing.T) {
	begin(t, "clash", "").Bonus(right, 7, false).Choose("thrusting-inquiry", "whipping-voices").Roll(10, 10).Want("power", 14, 13)
	begin(t, "stances", "").Bonus(left, 3, false).Choose("thrusting-inquiry", "whipping-voices").Roll(1, 1).Want("psi", 12, 7).
		Bonus(left, -9, false).Choose("thrusting-inquiry", "whipping-voices").Roll(1, 1).Want("psi", 12, 7)
	// 10 + 4 makes a save of 12 by 2, so the caster has two rounds to win.
	begin(t, "wills", "right.save=12").Bonus(right, 4, false).Roll(10).Want("rounds", 2, 0).
		Bonus(left, 1, false).Roll(3, 3).Want("rounds", 1, 0).Roll(3, 3).WantWinner(engine.RightWins)
	// Mind thrust has a score of 16.
	begin(t, "mindscape", psions).Choose("sword none", "none none").Roll(1, 9).Bonus(left, 2, false).Roll(18, 18).Want("tangents", 1, 0)

	// A ghost's attack is 50.
	d := begin(t, "spiritworld", "left.preset=ghost "+mortal).Roll(10, 1).Bonus(left, 20, false).Choose("attack", "").Roll(70)
	if last := d.Log.Events[len(d.Log.Events)-1]; last.Title != "On target" || last.Sums[0].Target.Value != 70 || !strings.Contains(string(last.Text), "+20") {
		t.Errorf("the attack is %s", asJSON(last))
	}
	if marks := asJSON(d.State.Standing(left).Marks); strings.Contains(marks, "+20") {
		t.Errorf("the bonus is still there: %s", marks)
	}
}

func TestAHiddenDuelistsDiceAreHiddenInAContest(t *testing.T) {
	const hidden = " right.hidden=true"
	for want, events := range map[string][]engine.Event{
		"?":                    begin(t, "spirit", equals+hidden).Roll(13, 13).View(engine.Public).Events,
		"20 (d20) + ? = ?":     begin(t, "spirit", equals+hidden).Roll(13, 20).View(engine.Public).Events,
		"? + 6 (stance) = ?":   begin(t, "clash", hidden).Choose("whipping-voices", "thrusting-inquiry").Roll(13, 7).View(engine.Public).Events[1:],
		"?, needing at most ?": begin(t, "spiritworld", "left.preset=ghost "+mortal+hidden).Roll(10, 1).Choose("possess", "").Choose("bid 0", "bid 0").Roll(90, 33).View(engine.Public).Events[3:],
		"1 (d20) + ? = ?":      begin(t, "spirit", equals+hidden).Roll(13, 1).View(engine.Public).Events,
	} {
		if got := events[0].Sums[right].String(); got != want {
			t.Errorf("the public sees %s, want %s", got, want)
		}
	}
	d := begin(t, "mindscape", psions+hidden).Choose("none shield", "sword none").Roll(9, 1).Roll(7, 8)
	if shown := asJSON(d.View(engine.Public).Events); strings.Contains(shown, `"value":7`) || strings.Contains(shown, "attack's 7") {
		t.Errorf("the hidden attacker's 7 shows in %s", shown)
	}
}

func TestATitleIsAboutItsSeat(t *testing.T) {
	seatOf := func(events []engine.Event, title engine.Text) engine.Seat {
		for _, e := range events {
			if e.Title == title {
				return e.Seat
			}
		}
		return engine.Nobody
	}
	possession := begin(t, "spiritworld", "left.preset=ghost "+mortal).Roll(10, 1).Choose("possess", "").Choose("bid 0", "bid 0").Roll(30, 20)
	blow := begin(t, "stances", "").Choose("thrusting-inquiry", "whipping-voices").Roll(2, 4)
	if seatOf(possession.Log.Events, "Possessed") != right || seatOf(blow.Log.Events, "Takes 6 damage") != right {
		t.Errorf("the events are %s and %s", asJSON(possession.Log.Events), asJSON(blow.Log.Events))
	}
}
