package mindscape

import (
	"cmp"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	modesEach   = 5 // attack modes, and defense modes
	symbolsEach = 4 // to a mode
)

// mode is a line of the rule book's table of attack or defense modes.
type mode struct {
	name    string
	wisdom  int // added to Wisdom to make its score
	cost    int // PSPs
	symbols [symbolsEach]string
}

// role tells attacking from defending, and indexes arrays of two.
type role uint8

const (
	attack role = iota
	defense
)

var roles = [2]role{attack, defense}

var modes = [2][modesEach]mode{
	attack: {
		{"mind-thrust", -2, 2, [...]string{"sword", "chatkcha", "incantation", "flame"}},
		{"ego-whip", -3, 4, [...]string{"templar", "noble", "slave", "dragon"}},
		{"id-insinuation", -4, 5, [...]string{"wyvern", "scorpion", "crystal-spider", "silk-wyrm"}},
		{"psychic-crush", -4, 7, [...]string{"sand", "mekillot", "silt-horror", "boulder"}},
		{"psionic-blast", -5, 10, [...]string{"so-ut", "sloth", "kirre", "tembo"}},
	},
	defense: {
		{"mind-blank", -7, 0, [...]string{"void", "forest", "mudflat", "ruins"}},
		{"thought-shield", -3, 1, [...]string{"shield", "rune", "armor", "wall"}},
		{"mental-barrier", -2, 3, [...]string{"truth", "will", "acceptance", "denial"}},
		{"intellect-fortress", -3, 4, [...]string{"chathrang", "beetle", "drake", "bramble"}},
		{"tower-of-iron-will", -2, 6, [...]string{"tower", "rampart", "gate", "crag"}},
	},
}

// mindBlank is that mode's place among the defenses.
const mindBlank = 0

// power is what a duelist attacks or defends with: none, then the twenty
// symbols in the table's order, then the five bare modes. Saved duels hold
// these numbers.
type power uint8

const (
	none        power = 0
	firstSymbol power = 1
	firstBare         = firstSymbol + modesEach*symbolsEach
	powerCount        = firstBare + modesEach
)

func withImage(mode, symbol int) power { return firstSymbol + power(mode*symbolsEach+symbol) }

func bare(mode int) power { return firstBare + power(mode) }

// span lists the powers from first up to, but not including, end.
func span(first, end power) []power {
	var powers []power
	for p := first; p < end; p++ {
		powers = append(powers, p)
	}
	return powers
}

var (
	symbols   = span(firstSymbol, firstBare)
	bareModes = span(firstBare, powerCount)
)

// mode is the place in its table of the mode behind a power other than none.
func (p power) mode() int {
	if p >= firstBare {
		return int(p - firstBare)
	}
	return int(p-firstSymbol) / symbolsEach
}

func (r role) name(p power) string {
	switch {
	case p == none:
		return "none"
	case p >= firstBare:
		return modes[r][p.mode()].name
	}
	return modes[r][p.mode()].symbols[(p-firstSymbol)%symbolsEach]
}

func (r role) names(powers []power) []string {
	names := make([]string, len(powers))
	for i, p := range powers {
		names[i] = r.name(p)
	}
	return names
}

func (r role) cost(p power) int {
	if p == none {
		return 0
	}
	return modes[r][p.mode()].cost
}

// symbol is a power's picture, under a duelist's own label if it has one.
func (r role) symbol(p power, label string) engine.Symbol {
	return engine.Symbol{Label: cmp.Or(label, title(r.name(p))), Icon: pictures[r.name(p)]}
}

// title turns a power's name into its label.
func title(name string) string { return cmp.Or(irregularTitles[name], keys.Title(name)) }

var irregularTitles = map[string]string{"so-ut": "So-ut", "tower-of-iron-will": "Tower of Iron Will"}

// upFront is what an attack pays at the reveal, and onSuccess is the rest.
func upFront(p power) int   { return (attack.cost(p) + 1) / 2 }
func onSuccess(p power) int { return attack.cost(p) - upFront(p) }

// choice is a duelist's attack and defense for a round.
type choice [2]power

func (c choice) move() engine.Move { return engine.Move(c[attack])<<8 | engine.Move(c[defense]) }

func split(move engine.Move) (a, d power) { return power(move >> 8), power(move) }
