package roster

import (
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Pass lets game time pass for these duelists, or for all if none is named.
func (d *Draft) Pass(rounds int, activity engine.Activity, names ...string) error {
	if rounds < 1 || rounds > MaxRounds {
		return keys.Errorf(roundsKey, "%d will not do; it takes 1 round to %s", rounds, Span(MaxRounds))
	}
	activity, err := keys.Choose("activity", activity, Activities...)
	if err != nil {
		return err
	}
	duelists, err := d.named(names)
	for _, before := range duelists {
		d.Aged[before.ID] = true
		d.replace(before, afterTime(before, rounds, activity))
	}
	d.Undoable = "the passing of " + Span(rounds)
	return err
}

// NextRound takes one round off every effect that runs out. Nobody recovers,
// since a fight is going on.
func (d *Draft) NextRound() error {
	duelists, err := d.st.Duelists()
	for _, before := range duelists {
		if slices.ContainsFunc(before.Effects, func(e engine.Effect) bool { return e.Rounds > 0 }) {
			after := before.Clone()
			after.Effects = countedDown(after.Effects, 1)
			after.Lifted(before)
			d.replace(before, after)
		}
	}
	return err
}
