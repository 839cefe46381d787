// Package spiritworld plays spirit combat from the chapter "The Spirit World"
// of the RuneQuest Companion SRD: a spirit against a spirit or a mortal.
//
// A round starts with a d10 each, plus strike rank. The duelists then take
// turns to attack, possess, cast or wait, until both have used their actions.
// A test is a d100 at or under a skill. A defender with a reaction left may
// dodge or parry, and the two tests decide how hard the blow lands. A spirit
// is dissipated at 0 hit points. A spirit that can possess a mortal pits its
// Persistence against the host's, each raised by a bid of Magic Points.
//
// The source leans on core rules that it does not reprint. These are our rulings:
//   - The reaction table, casting, ties, the distance of a knockback, and
//     skills over 100. The damage modifier stays 2d12 past a total of 100.
//   - A mortal is beaten when its head, chest or abdomen is below 0. Each of
//     its locations heals as fast as a spirit's hit points.
//   - A spell is tested even if its Magic Points are gone, and then fails.
//   - Bids are secret and shown together, and only points paid count. Equal
//     rolls go to the host, criticals do not count, and a possession ends the
//     duel. The duelists are always within touch.
//   - The characteristics and skills of the presets.
//
// Ripostes, giving ground and a mortal's fumbles are left to the GM.
package spiritworld

import (
	_ "embed"

	"duelbox/engine"
	"duelbox/engine/keys"
)

//go:embed example.toml
var example string

//go:embed pictures.txt
var pictureSheet string

var icons = engine.Icons(pictureSheet)

// Ruleset is combat with spirits.
var Ruleset = &engine.Ruleset{
	Name:          "spiritworld",
	Summary:       "A spirit fights a spirit or a mortal, and may possess it.",
	Source:        `RuneQuest Companion SRD, "The Spirit World"`,
	Duelist:       [2]keys.Set{duelistKeys, duelistKeys},
	Presets:       presets,
	Example:       example,
	Card:          card,
	House:         vocabulary.Keys(),
	Infer:         infer,
	New:           begin,
	Version:       1,
	TurnsPerRound: 1,
	Keep:          keep,
	Recover:       recoverLevels,
}

var vocabulary = engine.Vocabulary{
	{Track: hpKey, Words: []string{"HP"}},
	{Track: mpKey, Words: []string{"MP", "Magic Points"}},
}

var presets = engine.Presets{
	{Name: "disease-spirit", Values: spiritOf(7, 14, 7, 40, covert),
		Note: "Until it is ousted, its host stays ill and tests Resilience at minus its POW. " +
			"A host who dies becomes another such spirit 2d6 hours later, on a d100 at or under that POW."},
	{Name: "ghost", Values: spiritOf(11, 17, 11, 50, dominant),
		Note: "It stays within about POW x 10 metres of its anchor, even in a body."},
	{Name: "wraith", Values: spiritOf(11, 21, 14, 60, noPossession),
		Note: "It cannot possess, and strikes hard."},
}

func spiritOf(intelligence, pow, cha, attack int, possesses possession) keys.Values {
	return keys.Values{
		kindKey: keys.String(spiritKind), "int": keys.Int(intelligence), "pow": keys.Int(pow), "cha": keys.Int(cha),
		"attack": keys.Int(attack), "possession": keys.String(string(possesses)),
	}
}

// rules is the duel of one pair.
type rules struct {
	duelists [2]duelist
	hidden   engine.Hidden
	words    engine.Wording
}

func begin(setup engine.Setup) (engine.State, error) {
	r := &rules{hidden: setup.Hidden(), words: vocabulary.Wording(setup.House)}
	var start state
	for _, seat := range engine.Seats {
		values := setup.Sides[seat]
		if err := checkKind(seat, values); err != nil {
			return nil, err
		}
		r.duelists[seat] = derive(values)
		start.Sides[seat] = r.duelists[seat].start()
		if part, beaten := r.duelists[seat].fatalWound(&start.Sides[seat]); beaten {
			return nil, seat.Errorf(part.key, "at %s this duelist is already beaten; raise it to %d or more, or let time pass", values[part.key], part.fatal+1)
		}
	}
	if r.duelists[engine.Left].mortal && r.duelists[engine.Right].mortal {
		return nil, engine.Right.Errorf(kindKey, "both sides are mortals; at least one must be a spirit")
	}
	return engine.Begin(r, start), nil
}
