package roster

import (
	"cmp"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// afterTime returns a duelist after some time. Time is split wherever an effect runs
// out, since that changes what is full, and whether anything recovers.
func afterTime(d engine.Duelist, rounds int, activity engine.Activity) engine.Duelist {
	before := d
	d = d.Clone()
	active := effectTotals{changes: map[string]int{}}
	var ending []engine.Effect
	for _, effect := range d.Effects {
		active.add(effect, 1)
		if runsOut(effect, rounds) && (effect.Bars || len(effect.Change) > 0) {
			ending = append(ending, effect)
		}
	}
	slices.SortFunc(ending, func(a, b engine.Effect) int { return cmp.Compare(a.Rounds, b.Rounds) })
	remaining := countedDown(d.Effects, rounds)

	// One effect holds the running totals, so that they need not be added up again for each stretch of
	// time.
	d.Effects = []engine.Effect{{Change: active.changes}}
	passed := 0
	for _, effect := range append(ending, engine.Effect{Rounds: rounds}) {
		if effect.Rounds > passed && active.bars == 0 {
			recoverFor(&d, effect.Rounds-passed, activity)
		}
		passed = effect.Rounds
		active.add(effect, -1)
	}
	d.Effects = remaining
	d.Lifted(before)
	return d
}

func runsOut(effect engine.Effect, rounds int) bool {
	return effect.Rounds > 0 && effect.Rounds <= rounds
}

// countedDown takes some rounds off each effect, in place, and drops those that run out.
func countedDown(effects []engine.Effect, rounds int) []engine.Effect {
	effects = slices.DeleteFunc(effects, func(e engine.Effect) bool { return runsOut(e, rounds) })
	for i := range effects {
		effects[i].Rounds = max(0, effects[i].Rounds-rounds)
	}
	return effects
}

// effectTotals is the sum of some effects.
type effectTotals struct {
	changes map[string]int
	// bars counts those that keep a duelist from recovering.
	bars int
}

// add counts an effect in, or with a sign of -1, out.
func (b *effectTotals) add(effect engine.Effect, sign int) {
	for name, change := range effect.Change {
		b.changes[name] += sign * change
	}
	if effect.Bars {
		b.bars += sign
	}
}

// recoverFor lets each ruleset recover the duelist for a while, and drops the record
// of any track that is full.
func recoverFor(d *engine.Duelist, rounds int, activity engine.Activity) {
	if len(d.Now) > 0 {
		// Rulesets that share a track share its recovery, which must count once.
		before := engine.Duelist{Name: d.Name, Values: d.Full(), Now: maps.Clone(d.Now), Banked: maps.Clone(d.Banked)}
		for _, rules := range rulesets.All {
			if rules.Recover != nil {
				healed := before
				healed.Now, healed.Banked = maps.Clone(before.Now), maps.Clone(before.Banked)
				rules.Recover(&healed, rounds, activity)
				copyRecovered(d, before, healed)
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

// copyRecovered takes over each track that one ruleset's recovery moved.
func copyRecovered(d *engine.Duelist, before, healed engine.Duelist) {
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
