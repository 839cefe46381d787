package spiritworld

import (
	"cmp"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// possession is the way in which a spirit can possess.
type possession string

const (
	noPossession possession = "none"
	covert       possession = "covert"
	dominant     possession = "dominant"
)

// duelist is all that does not change about one side during a duel.
type duelist struct {
	values keys.Values
	name   string
	mortal bool
	pow    int
	body   []part

	actions, strikeRank int
	modifier            modifier
	// bulk is the heaviest blow that does not knock it back.
	bulk int

	attack, dodge, parry, persistence int
	parryAP                           int
	// bare is its blow without a magic weapon or Spirit Bane, and armed with one.
	bare, armed blow

	possession possession
	// visible is true of every mortal, and seesSpirits of every spirit.
	visible, seesSpirits bool

	magicWeapon            bool
	magicArmor, bladesharp int
	bane, screen           spell
}

// spell is a mortal's skill at casting one.
type spell struct {
	known bool
	skill int
}

func derive(v keys.Values) duelist {
	d := duelist{values: v, name: v[engine.NameKey].String(), pow: v["pow"].Int(), body: bodyOf(v), parryAP: v["parry_ap"].Int()}
	if v[kindKey].String() == mortalKind {
		d.deriveMortal(v)
	} else {
		d.deriveSpirit(v)
	}
	d.attack, d.parry = given(v, "attack", d.attack), given(v, "parry", d.parry)
	d.dodge, d.persistence = given(v, "dodge", d.dodge), given(v, "persistence", d.persistence)
	return d
}

// given returns a key's number, or otherwise if it is left out.
func given(v keys.Values, key string, otherwise int) int {
	if v.Has(key) {
		return v[key].Int()
	}
	return otherwise
}

func bodyOf(v keys.Values) []part {
	if kindOf(v) == mortalKind {
		return mortalBody(v["con"].Int(), v["siz"].Int())
	}
	return spiritBody(v["pow"].Int())
}

func (d *duelist) deriveSpirit(v keys.Values) {
	intelligence, cha := v["int"].Int(), v["cha"].Int()
	d.actions, d.strikeRank = actionsBy(intelligence), intelligence+cha
	d.modifier, d.bulk = modifierBy(cha+d.pow), d.pow
	d.dodge, d.persistence = 20+intelligence, 20+d.pow
	switch v["style"].String() {
	case "weapon":
		d.attack, d.parry = cha+intelligence, cha+intelligence
	case "ranged":
		d.attack, d.parry = intelligence, cha
	default:
		d.attack, d.parry = cha, cha
	}
	d.bare = newBlow(keys.Roll{}, modifier{max(d.modifier.count, 0), d.modifier.sides}, 0, 1)
	d.possession = cmp.Or(possession(v["possession"].String()), noPossession)
	d.visible, d.seesSpirits = v["visible"].Bool(), true
}

func (d *duelist) deriveMortal(v keys.Values) {
	dex, siz := v["dex"].Int(), v["siz"].Int()
	d.mortal, d.possession = true, noPossession
	d.actions, d.strikeRank = actionsBy(dex), divideUp(v["int"].Int()+dex, 2)
	d.modifier, d.bulk = modifierBy(v["str"].Int()+siz), siz
	d.visible, d.seesSpirits = true, v["sees_spirits"].Bool()
	d.magicWeapon, d.magicArmor, d.bladesharp = v["magic_weapon"].Bool(), v["magic_armor"].Int(), v["bladesharp"].Int()
	d.bane, d.screen = spell{v.Has(baneKey), v[baneKey].Int()}, spell{v.Has(screenKey), v[screenKey].Int()}
	d.bare = newBlow(keys.Roll{}, modifier{}, d.bladesharp, 0)
	d.armed = newBlow(cmp.Or(v["weapon"].Roll(), defaultWeapon), d.modifier, d.bladesharp, 1)
}

// start returns the side as it enters the duel.
func (d *duelist) start() side {
	s := side{MP: given(d.values, mpKey, d.pow)}
	for i, part := range d.body {
		s.HP[i] = given(d.values, part.key, part.full)
	}
	if d.mortal {
		s.Bane, s.Screen = d.values["bane"].Bool(), d.values["screen"].Int()
	}
	return s
}

// fatalWound returns the part that has beaten the duelist, if one has.
func (d *duelist) fatalWound(s *side) (*part, bool) {
	for i := range d.body {
		if s.HP[i] <= d.body[i].fatal {
			return &d.body[i], true
		}
	}
	return nil, false
}

// partAt returns the index of the part that a d20 hits.
func (d *duelist) partAt(face int) int {
	i := 0
	for face < d.body[i].from || face > d.body[i].to {
		i++
	}
	return i
}

func (d *duelist) blow(s *side) *blow {
	if d.magicWeapon || s.Bane {
		return &d.armed
	}
	return &d.bare
}

func (d *duelist) canParry(s *side) bool { return !d.mortal || d.magicWeapon || s.Bane || s.Screen > 0 }

// armor is what comes off every blow. Only a mortal has any.
func (d *duelist) armor(s *side) int { return d.magicArmor + s.Screen }

// stops is what a parry takes off a blow.
func (d *duelist) stops(l landing) int { return d.parryAP * l.halves / 2 }
