package spiritworld

import (
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// actionsBy is how many actions, and reactions, a round gives for a spirit's
// INT or a mortal's DEX.
func actionsBy(score int) int { return min(divideUp(score, 6), 4) }

func divideUp(n, by int) int { return (n + by - 1) / by }

// modifier is a damage modifier. A negative count of dice is taken off.
type modifier struct{ count, sides int }

var modifierTable = [...]struct {
	upTo int
	modifier
}{
	{5, modifier{-1, 8}}, {10, modifier{-1, 6}}, {15, modifier{-1, 4}}, {20, modifier{-1, 2}}, {25, modifier{}},
	{30, modifier{1, 2}}, {35, modifier{1, 4}}, {40, modifier{1, 6}}, {45, modifier{1, 8}}, {50, modifier{1, 10}},
	{60, modifier{1, 12}}, {70, modifier{2, 6}}, {80, modifier{2, 8}}, {90, modifier{2, 10}}, {100, modifier{2, 12}},
}

func modifierBy(total int) modifier {
	for _, band := range modifierTable {
		if total <= band.upTo {
			return band.modifier
		}
	}
	return modifierTable[len(modifierTable)-1].modifier
}

func (m modifier) String() string {
	if m.count == 0 {
		return "0"
	}
	return keys.Roll{Count: m.count, Sides: m.sides}.String()
}

// part is a pool of hit points: one of a mortal's locations, or all of a spirit.
type part struct {
	// name is its track, and key holds its starting level.
	name, key, label string
	// from and to are the faces of the d20 that hit it.
	from, to int
	full     int
	// Its owner is beaten when it is at fatal or below. It never goes below floor,
	// so a part whose fatal is lower than that cannot end the duel.
	fatal, floor int
}

func (p *part) vital() bool { return p.fatal >= p.floor }

func (p *part) spoken() string { return strings.ToLower(p.label) }

const maxParts = 7

func spiritBody(pow int) []part {
	return []part{{name: hpKey, key: hpKey, label: "HP", from: 1, to: 20, full: pow}}
}

// mortalBody lists the locations, the vital ones first.
func mortalBody(con, siz int) []part {
	const vital, limb = -1, -engine.MaxTrack - 1
	location := func(name string, from, to, full, fatal int) part {
		return part{name, "locations." + name, keys.Title(name), from, to, full, fatal, -engine.MaxTrack}
	}
	n := divideUp(con+siz, 5)
	return []part{
		location("head", 19, 20, n, vital),
		location("chest", 10, 12, n+2, vital),
		location("abdomen", 7, 9, n+1, vital),
		location("right-arm", 13, 15, max(n-1, 1), limb),
		location("left-arm", 16, 18, max(n-1, 1), limb),
		location("right-leg", 1, 3, n, limb),
		location("left-leg", 4, 6, n, limb),
	}
}

// grade is how a test went.
type grade uint8

const (
	failure grade = iota
	success
	critical
)

// passing is the highest d100 that succeeds: 1-5 always do, and 96-100 never.
func passing(skill int) int { return min(max(skill, 5), 95) }

func test(skill, face int) grade {
	switch {
	case face > passing(skill):
		return failure
	case face <= skill/10:
		return critical
	}
	return success
}

// strength is how hard a blow lands.
type strength uint8

const (
	miss strength = iota
	minimum
	rolled
	maximum
)

func (s strength) String() string { return [...]string{"miss", "minimum", "rolled", "maximum"}[s] }

// landing is a cell of the reaction table: a blow, less so many halves of the
// defender's parry AP.
type landing struct {
	strength
	halves int
}

// reactionTable has a row for an attack's success and one for its critical.
var reactionTable = [2][5]landing{
	// no reaction, or failed; dodge; critical dodge; parry; critical parry
	{{rolled, 0}, {minimum, 0}, {miss, 0}, {rolled, 2}, {rolled, 4}},
	{{maximum, 0}, {rolled, 0}, {minimum, 0}, {maximum, 1}, {rolled, 2}},
}

func landingOf(attack grade, reaction engine.Move, defense grade) landing {
	column := int(defense)
	if reaction == parry && defense != failure {
		column += 2
	}
	return reactionTable[attack-success][column]
}
