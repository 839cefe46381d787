package stances

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// A move is a place in the ring, counted from 0, or one of these.
const (
	ringSize = 5
	openMind = engine.Move(ringSize)
	// exposed stands for the choice that a vulnerable duelist does not get.
	exposed = openMind + 1
)

const (
	ringKey      = "ring"
	openMindName = "open-mind"
)

var ringNames = []string{"thrusting-inquiry", "whipping-voices", "blasting-will", "mental-blockade", "crushing-intellect"}

// Blow is what a stance does to the other side.
type Blow uint8

// The blows.
const (
	NoBlow Blow = iota
	Half
	Full
)

// blow is what one move does to another: full to the next in the ring and to
// a mind with no guard, and half to the one after the next.
func blow(own, theirs engine.Move) Blow {
	switch {
	case own >= openMind:
		return NoBlow
	case theirs >= openMind, theirs == (own+1)%ringSize:
		return Full
	case theirs == (own+2)%ringSize:
		return Half
	}
	return NoBlow
}

var stanceNames = slices.Concat(ringNames, []string{openMindName})

// NameKeys is the keys with which a duelist renames its own stances.
var NameKeys = nameKeys(engine.Nobody)

// RingKeys is the house keys that order the ring and rename the stances, for
// both seats or for one.
var RingKeys = slices.Concat(keys.Set{{Name: ringKey, Label: "Ring", Kind: keys.Words, Count: ringSize, Choices: ringNames,
	Default: keys.Strings(ringNames...), Help: "The five stances, in the order of their buttons. Each beats the next two."}},
	NameKeys, nameKeys(engine.Left), nameKeys(engine.Right))

func nameKeys(seat engine.Seat) (set keys.Set) {
	for _, name := range stanceNames {
		key := engine.NameFor(name, keys.Title(name))
		if seat != engine.Nobody {
			key = engine.NameFor(keys.Path(seat.String(), name), "the "+seat.String()+" seat's "+key.Label)
			key.Label = keys.Title(seat.String()) + ": " + keys.Title(name)
		}
		set = append(set, key)
	}
	return set
}

// Stakes says what a blow is worth in the ruleset that uses the ring. Each array
// is indexed by Blow.
type Stakes struct {
	// Gain is a few letters beside the stance that strikes, and Toll beside the one that is struck.
	Gain, Toll [Full + 1]string
	// Told is the same in words, for the log and the printed card.
	Told [Full + 1]string
	// Contest is set when dice decide the turn afterwards, as in clash. The stances
	// are then narrated only if they take a Toll, since the dice may yet go the other way.
	Contest bool
}

// worth is a blow's gain and toll in a few letters.
func (k *Stakes) worth(b Blow) string { return strings.TrimSuffix(k.Gain[b]+"/"+k.Toll[b], "/") }

// Ring is the choosing of stances, set up for one duel. What a blow then does
// is up to the ruleset that uses it.
type Ring struct {
	duelists [2]string
	words    [exposed]string
	symbols  [2][exposed + 1]engine.Symbol
	stakes   Stakes
}

// NewRing reads a resolved set-up.
func NewRing(setup engine.Setup, stakes Stakes) *Ring {
	r := &Ring{duelists: setup.Names(), stakes: stakes}
	for _, seat := range engine.Seats {
		for move, name := range append(setup.House[ringKey].Strings(), openMindName) {
			label := cmp.Or(engine.Renamed(setup.Sides[seat], name), engine.Renamed(setup.House, keys.Path(seat.String(), name)),
				engine.Renamed(setup.House, name), keys.Title(name))
			r.words[move], r.symbols[seat][move] = name, engine.Symbol{Icon: icons[name], Label: label}
		}
		r.symbols[seat][exposed] = engine.Symbol{Label: "Vulnerable", Icon: icons["vulnerable"]}
	}
	return r
}

// Moves returns the six stances, which are always all legal.
func (r *Ring) Moves() []engine.Move { return []engine.Move{0, 1, 2, 3, 4, openMind} }

// Words spells a stance.
func (r *Ring) Words(move engine.Move) string { return r.words[move] }

// Prompt asks for a stance.
func (r *Ring) Prompt(t Turn, seat engine.Seat) engine.Prompt {
	prompt := engine.Prompt{Title: "Choose a stance", Entry: engine.OneButton, Ring: ringSize, Open: t.Choice() != [2]bool{true, true}}
	prompt.Worth = [2]string{r.stakes.worth(Full), r.stakes.worth(Half)}
	theirs := &r.symbols[seat.Other()]
	if t.Shown != 0 {
		prompt.Title = "Answer it"
	} else if t.Foresight[seat.Other()] {
		prompt.Title = "Choose openly"
	}
	for move := range exposed {
		help := "Deals nothing and takes any blow in full, but next turn the opponent chooses first, in the open."
		if move != openMind {
			help = "Beats " + theirs[(move+1)%ringSize].Label + " (" + r.stakes.Told[Full] + ") and " +
				theirs[(move+2)%ringSize].Label + " (" + r.stakes.Told[Half] + ")."
		}
		prompt.Options = append(prompt.Options, engine.Option{Words: r.words[move], Symbol: r.symbols[seat][move], Help: help})
	}
	return prompt
}

// Card returns the table of what beats what. Where the seats have names of their
// own, a stance has both.
func Card(house keys.Values, stakes Stakes) []engine.CardSection {
	r := NewRing(engine.Setup{House: RingKeys.Defaults().With(house)}, stakes)
	symbols := r.symbols[engine.Left]
	for move, right := range r.symbols[engine.Right] {
		if right != symbols[move] {
			symbols[move].Label += " / " + right.Label
		}
	}
	rows := [][]engine.Symbol{engine.Row("Button", "Stance", "Beats ("+stakes.Told[Full]+")", "Beats ("+stakes.Told[Half]+")")}
	for move := range openMind {
		rows = append(rows, append(engine.Row(fmt.Sprint(move+1)), symbols[move], symbols[(move+1)%ringSize], symbols[(move+2)%ringSize]))
	}
	rows = append(rows, []engine.Symbol{{Label: "6"}, symbols[openMind], {Label: "nothing"}, {Label: "nothing"}})
	return []engine.CardSection{
		{Heading: "Choose in secret", Rows: rows},
		{Heading: symbols[openMind].Label, Text: "Any stance beats it in full, but next turn your opponent chooses first, in the open. Two open minds gain no foresight."},
	}
}
