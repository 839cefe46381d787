// Package wills plays the battle of wills from the blog post of that name
// (18 January 2016) and its comments. A caster, on the left, tries to make a
// spell take hold of a target, on the right.
//
// The target rolls its save. A natural 20 ends the spell and a natural 1 lets
// it take hold. Otherwise the side that lost the save is the challenger, and
// must win as many rounds as the roll differs from the number needed. A round
// is a d6 each, plus a bonus for level and ability, and the first round that
// the challenger does not win decides the duel against it.
//
// These are our rulings, where the source is silent:
//   - The table of ability adjustments. A level that is left out is 1.
//   - A struggle lasts at least one round, and a tie goes against the challenger.
//   - The details of both variants. In contest-first, one round comes before a
//     single save; in persist, the target saves again and again, needing 1 less
//     each time.
//   - Disturbing the caster puts a contest-first save off by one round, and
//     counts as a made save in persist.
//   - A seat whose rounds the GM sets above 0 is the challenger from then on.
package wills

import (
	"cmp"
	_ "embed"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The seats.
const (
	caster = engine.Left
	target = engine.Right
)

// The tracks, and the key that hit points come from.
const (
	roundsTrack = "rounds"
	hpKey       = "hp"
)

const spellNameKey = "spell_name"

// variant is a way to play the duel.
type variant string

const (
	standard     variant = "standard"
	contestFirst variant = "contest-first"
	persist      variant = "persist"
)

//go:embed example.toml
var example string

// Ruleset is the battle of wills.
var Ruleset = &engine.Ruleset{
	Name:          "wills",
	Summary:       "A spell's saving throw becomes a struggle of wills.",
	Source:        `The blog post "Battle of wills" (18 January 2016) and its comments`,
	Roles:         [2]string{"Caster", "Target"},
	Duelist:       [2]keys.Set{casterKeys, targetKeys},
	House:         houseKeys,
	Example:       example,
	Card:          card,
	Version:       1,
	TurnsPerRound: 1,
	Keep:          keep,
	Exact:         true,
	Occasion:      []string{spellNameKey, "spell"},
	Infer:         firstLevel,
	New:           begin,
}

var playerKey = keys.Key{Name: "player", Label: "Is a player", Kind: keys.Flag, Default: keys.Bool(true),
	Help: "In contest-first, only a player's side gains by winning the round."}

var mentalKey = keys.Key{Name: "mental", Label: "Mind bonus", Kind: keys.Number, Min: -99, Max: 999,
	Help: "A monster's bonus, as the GM reckons it. It does not count against a body spell."}

var casterKeys = keys.Set{
	{Name: "level", Label: "Level", Kind: keys.Number, Min: 1, Max: 999, Main: true,
		Help: "Half of it is added in each round. Left out, it is 1."},
	{Name: "presence", Label: "Presence", Kind: keys.Number, Min: 1, Max: 999, Default: keys.Int(10), Main: true,
		Help: "The score. Its adjustment is added in each round."},
	{Name: "hit_dice", Label: "Hit dice", Kind: keys.Number, Min: 1, Max: 999,
		Help: "Makes the caster a monster, which has no level or abilities."},
	mentalKey,
	playerKey,
}

var targetKeys = keys.Set{
	{Name: "save", Label: "Save", Kind: keys.Number, Max: 999, Required: true, Main: true,
		Help: "The number that the target needs on a d20."},
	{Name: "level", Label: "Level", Kind: keys.Number, Min: 1, Max: 999, Main: true,
		Help: "Half of it is added in each round, or all of it for a spellcaster. Left out, it is 1."},
	{Name: "hit_dice", Label: "Hit dice", Kind: keys.Number, Min: 1, Max: 999, Main: true,
		Help: "Makes the target a monster, which has no level or abilities."},
	{Name: "wit", Label: "Wit", Kind: keys.Number, Min: 1, Max: 999, Default: keys.Int(10),
		Help: "The score. Its adjustment is added against a mind spell."},
	{Name: "might", Label: "Might", Kind: keys.Number, Min: 1, Max: 999, Default: keys.Int(10),
		Help: "The score. Its adjustment is added against a body spell."},
	{Name: "spellcaster", Label: "Spellcaster", Kind: keys.Flag, Help: "Adds its whole level in place of half."},
	mentalKey,
	{Name: hpKey, Label: "Hit points", Kind: keys.Number, Max: 999, Help: "Tracked if given. Lost only with the damage house rule."},
	playerKey,
}

var vocabulary = engine.Vocabulary{{Track: roundsTrack, Words: []string{"Rounds"}}, {Track: hpKey, Words: []string{"HP", "hit points"}}}

var houseKeys = append(keys.Set{
	{Name: spellNameKey, Label: "Spell name", Kind: keys.Text, Max: keys.MaxName, Main: true,
		Help: "Shown in the log, and kept as an effect on a saved target if it takes hold."},
	{Name: "spell", Label: "Spell", Kind: keys.Word, Choices: []string{"mind", "body"}, Default: keys.String("mind"), Main: true,
		Help: "A body spell is resisted with Might, or with a monster's full hit dice."},
	{Name: "damage", Label: "Damage", Kind: keys.Flag,
		Help: "A target with the lower total in a round loses the difference in hit points."},
	{Name: "variant", Label: "Variant", Kind: keys.Word, Default: keys.String(string(standard)),
		Choices: []string{string(standard), string(contestFirst), string(persist)},
		Help:    "In contest-first, one round comes before a single save. In persist, the target saves every round."},
	{Name: "rounds", Label: "Saves to end", Kind: keys.Number, Min: 1, Max: 999, Default: keys.Int(10),
		Help: "In persist, how many made saves end the spell."},
}, vocabulary.Keys()...)

// rules is the duel of one caster and one target.
type rules struct {
	names [2]string
	// spell is its name, or "".
	spell   string
	words   engine.Wording
	bonus   [2]bonus
	player  [2]bool
	save    int
	hp      int
	hasHP   bool
	damage  bool
	variant variant
	// saves is how many made saves end a persisting spell.
	saves  int
	hidden engine.Hidden
}

func begin(setup engine.Setup) (engine.State, error) {
	casting, resisting := setup.Sides[caster], setup.Sides[target]
	for _, seat := range engine.Seats {
		if err := checkMonster(seat, setup.Sides[seat]); err != nil {
			return nil, err
		}
	}
	r := &rules{
		names:   setup.Names(),
		spell:   setup.House[spellNameKey].String(),
		words:   vocabulary.Wording(setup.House),
		bonus:   [2]bonus{casterBonus(casting), targetBonus(resisting, setup.House["spell"].String() == "body")},
		player:  [2]bool{casting["player"].Bool(), resisting["player"].Bool()},
		save:    resisting["save"].Int(),
		hp:      resisting[hpKey].Int(),
		hasHP:   resisting.Has(hpKey),
		damage:  setup.House["damage"].Bool(),
		variant: variant(setup.House["variant"].String()),
		saves:   setup.House["rounds"].Int(),
		hidden:  setup.Hidden(),
	}
	start := state{Stage: saving, HP: r.hp}
	if r.variant == contestFirst {
		start.Stage = opening
	}
	return engine.Begin(r, start), nil
}

// firstLevel gives level 1 to a duelist with neither a level nor hit dice.
func firstLevel(side, _ keys.Values) keys.Values {
	if side.Has("level") || side.Has("hit_dice") {
		return nil
	}
	return keys.Values{"level": keys.Int(1)}
}

// checkMonster refuses a duelist that is half monster. A saved duelist may have
// a level for the sake of another ruleset.
func checkMonster(seat engine.Seat, v keys.Values) error {
	switch monster := v.Has("hit_dice"); {
	case monster && v.Has("level") && !v.Has(engine.DuelistKey):
		return seat.Errorf("hit_dice", "a monster has hit dice in place of a level; keep one of hit_dice and level")
	case !monster && v["mental"].Int() != 0:
		return seat.Errorf("mental", "only a monster has this bonus; give its hit_dice, or use an ability score")
	}
	return nil
}

// keep gives a record with no hit points those given for this duel.
func keep(d *engine.Duelist, side keys.Values) map[string]int {
	if !side.Has(hpKey) {
		return nil
	}
	if !d.Current().Has(hpKey) {
		d.Values = d.Values.With(keys.Values{hpKey: side[hpKey]})
	}
	if !d.Values.Has(hpKey) {
		// Only the ruleset that drained them knows the full level, so none counts as full here.
		return map[string]int{hpKey: engine.MaxTrack}
	}
	return map[string]int{hpKey: d.Full()[hpKey].Int()}
}

// Settle leaves a spell that has taken hold on the target's record.
func (r *rules) Settle(s state, party [2]*engine.Duelist, _ *engine.Log) {
	if by := party[caster].Name; s.Winner == caster.Wins() {
		party[target].Suffer(engine.Effect{Name: cmp.Or(r.spell, "under a spell"), By: by, Note: "cast by " + by})
	}
}
