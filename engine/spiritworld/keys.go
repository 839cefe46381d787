package spiritworld

import (
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	kindKey   = "kind"
	hpKey     = "hp"
	mpKey     = "mp"
	baneKey   = "spells.spirit-bane"
	screenKey = "spells.spirit-screen"
)

// The kinds of duelist.
const (
	spiritKind = "spirit"
	mortalKind = "mortal"
)

func characteristic(name, label, help string) keys.Key {
	return keys.Key{Name: name, Label: label, Help: help, Kind: keys.Number, Min: 1, Max: 999, Main: true}
}

func number(name, label, help string) keys.Key {
	return keys.Key{Name: name, Label: label, Help: help, Kind: keys.Number, Max: 999}
}

func skill(name, label, help string) keys.Key {
	key := number(name, label, help)
	key.Percent = true
	return key
}

// mainSkill is one that every mortal needs.
func mainSkill(name, label, help string) keys.Key {
	key := skill(name, label, help)
	key.Main = true
	return key
}

func flag(name, label, help string) keys.Key {
	return keys.Key{Name: name, Label: label, Help: help, Kind: keys.Flag}
}

var sharedKeys = keys.Set{
	{Name: kindKey, Label: "Kind", Kind: keys.Word, Choices: []string{spiritKind, mortalKind}, Default: keys.String(spiritKind), Main: true,
		Help: "At least one side is a spirit. Left out, a duelist with STR, CON, SIZ and DEX is a mortal, which also needs all four skills."},
	{Name: "int", Label: "INT", Kind: keys.Number, Min: 1, Max: 999, Required: true, Main: true,
		Help: "Counts toward strike rank, and gives a spirit its actions."},
	{Name: "pow", Label: "POW", Kind: keys.Number, Min: 1, Max: 999, Required: true, Main: true,
		Help: "Magic Points, and a spirit's hit points."},
	{Name: "cha", Label: "CHA", Kind: keys.Number, Min: 1, Max: 999, Main: true,
		Help: "Counts toward a spirit's strike rank, damage and skills."},
	mainSkill("attack", "Attack", "Left out, a spirit's comes from its style."),
	mainSkill("dodge", "Dodge", "Left out, a spirit's is 20 + INT."),
	mainSkill("parry", "Parry", "Left out, a spirit's comes from its style."),
	mainSkill("persistence", "Persistence", "Left out, a spirit's is 20 + POW."),
	{Name: "parry_ap", Label: "Parry AP", Kind: keys.Number, Max: 999, Default: keys.Int(2), Help: "What a parry takes off a blow."},
	{Name: mpKey, Label: "MP now", Kind: keys.Number, Max: 999, Level: true, Help: "Magic Points at the start. Left out, POW."},
}

var spiritKeys = keys.Set{
	{Name: "possession", Label: "Possession", Kind: keys.Word, Choices: []string{string(noPossession), string(covert), string(dominant)},
		Help: "How a spirit can possess a mortal."},
	{Name: "style", Label: "Style", Kind: keys.Word, Choices: []string{"unarmed", "weapon", "ranged"},
		Help: "Gives a spirit its attack and parry skills. Left out, unarmed."},
	flag("visible", "Visible", "Anyone can see this spirit, and attacks it without the -40."),
	flag("reforms", "Reforms", "Once dissipated, this spirit returns after POW hours."),
	{Name: hpKey, Label: "HP now", Kind: keys.Number, Max: 999, Level: true, Help: "A spirit's hit points at the start. Left out, POW."},
}

var mortalKeys = append(keys.Set{
	characteristic("str", "STR", "With SIZ, a mortal's damage modifier."),
	characteristic("con", "CON", "With SIZ, a mortal's hit points."),
	characteristic("siz", "SIZ", "A heavier blow than this knocks a mortal back."),
	characteristic("dex", "DEX", "Counts toward a mortal's strike rank, and gives it its actions."),
	{Name: "weapon", Label: "Weapon", Kind: keys.Dice, Help: "A mortal's damage dice. Left out, 1d8."},
	flag("magic_weapon", "Magic arms", "The mortal's weapon can harm and parry spirits."),
	flag("sees_spirits", "Sees spirits", "The mortal attacks spirits without the -40."),
	number("magic_armor", "Magic armor", "A mortal's armour points that count against spirits."),
	number("bladesharp", "Bladesharp", "Each point adds 1 to a mortal's damage and 5 to its attack skill."),
	skill(baneKey, "Cast Bane", "A mortal's skill at casting Spirit Bane. Left out, it cannot."),
	skill(screenKey, "Cast Screen", "A mortal's skill at casting Spirit Screen. Left out, it cannot."),
	flag("bane", "Bane up", "The mortal starts with Spirit Bane."),
	number("screen", "Screen up", "The mortal starts with a Spirit Screen of this magnitude."),
}, locationKeys()...)

func locationKeys() keys.Set {
	var set keys.Set
	for _, part := range mortalBody(1, 1) {
		set = append(set, keys.Key{Name: part.key, Label: part.label, Kind: keys.Number, Min: -engine.MaxTrack, Max: 999, Level: true,
			Help: "A mortal's hit points there at the start. Left out, full."})
	}
	return set
}

var duelistKeys = slices.Concat(sharedKeys, only(spiritKind, spiritKeys), only(mortalKind, mortalKeys))

func only(kind string, set keys.Set) keys.Set {
	set = slices.Clone(set)
	for i := range set {
		set[i].Only = [2]string{kindKey, kind}
	}
	return set
}

// infer gives a duelist its kind, and that kind's defaults.
func infer(side, _ keys.Values) keys.Values {
	inferred := keys.Values{"style": keys.String("unarmed")}
	if kindOf(side) == mortalKind {
		inferred = keys.Values{kindKey: keys.String(mortalKind), "weapon": keys.String(defaultWeapon.String())}
	}
	return inferred.With(side)
}

var defaultWeapon = keys.Roll{Count: 1, Sides: 8}

// kindOf is the kind that a duelist is given, or else mortal if it has a body's characteristics.
func kindOf(v keys.Values) string {
	switch {
	case v.Has(kindKey):
		return v[kindKey].String()
	case v.Has("str") && v.Has("con") && v.Has("siz") && v.Has("dex"):
		return mortalKind
	}
	return spiritKind
}

// checkKind refuses a duelist who lacks a key of its kind, or uses one of the
// other kind's. A saved duelist may hold those for another ruleset, and a
// preset keeps its own when its kind is overridden.
func checkKind(seat engine.Seat, v keys.Values) error {
	kind, other, needed, foreign := spiritKind, mortalKind, []string{"cha"}, mortalKeys
	if v[kindKey].String() == mortalKind {
		kind, other, foreign = mortalKind, spiritKind, spiritKeys
		needed = []string{"str", "con", "siz", "dex", "attack", "dodge", "parry", "persistence"}
	}
	preset := presets.Of(v).Values
	for _, key := range foreign {
		off := slices.Contains([]string{"", "false", "0", string(noPossession), preset[key.Name].String()}, v[key.Name].String())
		if !off && !v.Has(engine.DuelistKey) {
			return seat.Errorf(key.Name, "only a %s has this, and this side is a %s; remove it, or set kind = %q", other, kind, other)
		}
	}
	missing := slices.DeleteFunc(needed, v.Has)
	if len(missing) == 0 {
		return nil
	}
	key, _ := duelistKeys.Find(missing[0])
	also := ""
	if len(missing) > 1 {
		also = "; also missing: " + strings.Join(missing[1:], ", ")
	}
	return seat.Errorf(key.Name, "missing, and a %s needs it; it takes %s%s", kind, key.Accepts(), also)
}
