package spiritworld

import (
	"maps"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

func savedPair(spiritSettings string) [2]*engine.Duelist {
	sides := enginetest.Setup(mortal + armed + spiritSettings).Sides
	return [2]*engine.Duelist{{Name: "Ysolde", Values: sides[left]}, {Name: "Grey", Values: sides[right]}}
}

func meet(t *testing.T, party [2]*engine.Duelist) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, Ruleset, "left.duelist=Ysolde right.duelist=Grey", party[:]...)
}

func wantLevels(t *testing.T, d *engine.Duelist, want map[string]int) {
	t.Helper()
	if !maps.Equal(d.Now, want) {
		t.Errorf("%s is at %v, want %v", d.Name, d.Now, want)
	}
}

func TestWoundsLastAndHeal(t *testing.T) {
	party := savedPair("right.preset=ghost")
	meet(t, party).Set(left, "left-arm", -3).Set(left, "mp", 4).Set(right, "hp", 5).Set(right, "mp", 40).Settle(party)
	meet(t, party).Want("left-arm", -3, 0).Want("mp", 4, 17).Want("hp", 0, 5)

	// POW 17 in ten hours is 8.5 in five, and the half is kept.
	recoverLevels(party[right], 5*engine.RoundsPerHour, engine.Active)
	wantLevels(t, party[right], map[string]int{"hp": 13})
	recoverLevels(party[right], 18, engine.Exerted)
	wantLevels(t, party[right], map[string]int{"hp": 14})

	recoverLevels(party[left], engine.RoundsPerHour, engine.Resting)
	wantLevels(t, party[left], map[string]int{"mp": 6, "locations.left-arm": -1})
	recoverLevels(party[left], 2*engine.RoundsPerHour, engine.Asleep)
	wantLevels(t, party[left], map[string]int{"locations.left-arm": 3})
}

func TestOtherHitPointsAreLeftAlone(t *testing.T) {
	for _, settings := range []string{"left.psi=12 left.hp=8", mortal + "left.hp=8"} {
		d := &engine.Duelist{Values: enginetest.Setup(settings).Sides[left], Now: map[string]int{"hp": 2}}
		recoverLevels(d, 100*engine.RoundsPerHour, engine.Resting)
		wantLevels(t, d, map[string]int{"hp": 2})
	}
	party := savedPair("right.preset=ghost left.hp=8")
	meet(t, party).Settle(party)
	wantLevels(t, party[left], nil)
}

func TestDissipation(t *testing.T) {
	for settings, rounds := range map[string]int{"": 0, "right.reforms=true": 17 * engine.RoundsPerHour} {
		party := savedPair("right.preset=ghost " + settings)
		meet(t, party).Set(right, "hp", 0).Settle(party)
		if effects := party[right].Effects; len(effects) != 1 || !effects[0].Bars || effects[0].Rounds != rounds {
			t.Errorf("%q: got %+v, want a bar of %d rounds", settings, effects, rounds)
		}
		party[right].Effects = nil
		meet(t, party).Want("hp", 0, 1)
	}
}

func TestAYieldLeavesNoEffect(t *testing.T) {
	for _, seat := range engine.Seats {
		party := savedPair("right.preset=ghost")
		meet(t, party).Command(engine.Yield, seat).WantWinner(seat.Other().Wins()).Settle(party)
		if d := party[seat]; len(d.Effects) > 0 || d.PossessedBy != "" {
			t.Errorf("got %+v", d)
		}
	}
}

func TestPossessionIsRecorded(t *testing.T) {
	party := savedPair("right.preset=disease-spirit")
	d := meet(t, party).Roll(1, 10).Choose("", "possess").Choose("bid 1", "bid 4").Roll(54, 56)
	d.Log = engine.Log{}
	d.Settle(party)
	log := d.Log
	if host := party[left]; host.PossessedBy != "Grey" || len(host.Effects) != 1 || !strings.Contains(host.Effects[0].Note, "stays ill") {
		t.Errorf("got %+v", host)
	}
	wantLevels(t, party[right], map[string]int{"mp": 10})
	if len(log.Events) != 1 || log.Events[0].Reach != engine.Private {
		t.Errorf("got %+v, want one private event", log.Events)
	}
}
