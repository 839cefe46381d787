package wills

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// bonus is what a side adds to its d6.
type bonus struct{ level, ability engine.Term }

// adjustment is what an ability score adds.
func adjustment(score int) int {
	switch {
	case score <= 3:
		return -3
	case score <= 5:
		return -2
	case score <= 8:
		return -1
	case score <= 12:
		return 0
	case score <= 15:
		return +1
	case score <= 17:
		return +2
	}
	return +3
}

func monsterBonus(seat engine.Seat, v keys.Values) bonus {
	return bonus{seat.Term("half hit dice", v["hit_dice"].Int()/2), seat.Term("mental", v["mental"].Int())}
}

func casterBonus(v keys.Values) bonus {
	if v.Has("hit_dice") {
		return monsterBonus(caster, v)
	}
	return bonus{caster.Term("half level", v["level"].Int()/2), caster.Term("Presence", adjustment(v["presence"].Int()))}
}

func targetBonus(v keys.Values, bodySpell bool) bonus {
	switch dice := v["hit_dice"].Int(); {
	case dice > 0 && bodySpell:
		return bonus{level: target.Term("hit dice", dice)}
	case dice > 0:
		return monsterBonus(target, v)
	}
	level := max(v["level"].Int(), 1)
	b := bonus{target.Term("half level", level/2), target.Term("Wit", adjustment(v["wit"].Int()))}
	if v["spellcaster"].Bool() {
		b.level = target.Term("level", level)
	}
	if bodySpell {
		b.ability = target.Term("Might", adjustment(v["might"].Int()))
	}
	return b
}

// adds returns a seat's bonus in this round: a distracted caster adds only
// half its level.
func (r *rules) adds(s state, seat engine.Seat) bonus {
	if seat == caster && s.Distracted {
		return bonus{level: r.bonus[caster].level}
	}
	return r.bonus[seat]
}

func (b bonus) total() int { return b.level.Value + b.ability.Value }

// sum writes out a d6 with the bonus, and with any from the GM.
func (b bonus) sum(face int, granted engine.Bonuses) engine.Sum {
	seat := b.level.Owner
	terms := []engine.Term{seat.Opposed(6, face)}
	for _, term := range []engine.Term{b.ability, b.level} {
		if term.Value != 0 {
			terms = append(terms, term)
		}
	}
	return engine.Add(seat, "will", append(terms, granted.Terms(seat)...)...)
}
