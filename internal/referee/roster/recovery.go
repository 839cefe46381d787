package roster

import (
	"cmp"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// aged returns a duelist after some time. Time is split wherever an effect runs
// out, since that changes what is full, and whether anything recovers.
func aged(d engine.Duelist, rounds int, activity engine.Activity) engine.Duelist {
	before := d
	d = d.Clone()
	runsOut := func(e engine.Effect) bool { return e.Rounds > 0 && e.Rounds <= rounds }
	active := burden{changes: map[string]int{}}
	var ending []engine.Effect
	for _, effect := range d.Effects {
		active.add(effect, 1)
		if runsOut(effect) && (effect.Bars || len(effect.Change) > 0) {
			ending = append(ending, effect)
		}
	}
	slices.SortFunc(ending, func(a, b engine.Effect) int { return cmp.Compare(a.Rounds, b.Rounds) })
	remaining := slices.DeleteFunc(d.Effects, runsOut)

	// One effect stands for them all, so that no stretch has to add them up again.
	d.Effects = []engine.Effect{{Change: active.changes}}
	passed := 0
	for _, effect := range append(ending, engine.Effect{Rounds: rounds}) {
		if effect.Rounds > passed && active.bars == 0 {
			heal(&d, effect.Rounds-passed, activity)
		}
		passed = effect.Rounds
		active.add(effect, -1)
	}

	for i := range remaining {
		remaining[i].Rounds = max(0, remaining[i].Rounds-rounds)
	}
	d.Effects = remaining
	d.Lifted(before)
	return d
}

// burden is the sum of some effects.
type burden struct {
	changes map[string]int
	// bars counts those that keep a duelist from recovering.
	bars int
}

// add counts an effect in, or with a sign of -1, out.
func (b *burden) add(effect engine.Effect, sign int) {
	for name, change := range effect.Change {
		b.changes[name] += sign * change
	}
	if effect.Bars {
		b.bars += sign
	}
}

// heal lets each ruleset recover the duelist for a while, and drops the record
// of any track that is full.
func heal(d *engine.Duelist, rounds int, activity engine.Activity) {
	if len(d.Now) > 0 {
		// Rulesets that share a track share its recovery, which must count once.
		before := engine.Duelist{Name: d.Name, Values: d.Full(), Now: maps.Clone(d.Now), Banked: maps.Clone(d.Banked)}
		for _, rules := range rulesets.All {
			if rules.Recover != nil {
				healed := before
				healed.Now, healed.Banked = maps.Clone(before.Now), maps.Clone(before.Banked)
				rules.Recover(&healed, rounds, activity)
				adopt(d, before, healed)
			}
		}
		for name, value := range before.Values {
			if level, drained := d.Now[name]; drained {
				d.Drain(name, level, value.Int())
			}
		}
	}
	maps.DeleteFunc(d.Banked, func(name string, parts int) bool {
		_, drained := d.Now[name]
		return parts == 0 || !drained
	})
}

// adopt takes over each track that one ruleset's recovery moved.
func adopt(d *engine.Duelist, before, healed engine.Duelist) {
	for name, was := range before.Now {
		switch level, drained := healed.Now[name]; {
		case !drained:
			delete(d.Now, name)
		case level != was || healed.Banked[name] != before.Banked[name]:
			d.Now[name] = level
			putNumber(&d.Banked, name, keys.Int(healed.Banked[name]))
		}
	}
}
