package stances

import (
	"cmp"
	"fmt"
	"slices"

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
	namesTable   = "names"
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

func houseKeys() keys.Set {
	set := keys.Set{{Name: ringKey, Label: "Ring", Kind: keys.Words, Count: ringSize, Choices: ringNames,
		Default: keys.Strings(ringNames...), Help: "The five stances, in the order of their buttons. Each beats the next two."}}
	for _, name := range slices.Concat(ringNames, []string{openMindName}) {
		set = append(set, keys.Key{Name: keys.Path(namesTable, name), Label: keys.Title(name), Kind: keys.Text, Max: keys.MaxName,
			Help: "What to show in place of " + keys.Title(name) + "."})
	}
	return set
}

// Ring is the choosing of stances, set up for one duel. What a blow then does
// is up to the ruleset that uses it.
type Ring struct {
	duelists [2]string
	words    [exposed]string
	symbols  [exposed + 1]engine.Symbol
	// worth says in a few letters what each blow is worth.
	worth [Full + 1]string
}

// NewRing reads a resolved set-up. Full and half are shown beside those blows.
func NewRing(setup engine.Setup, full, half string) *Ring {
	r := &Ring{duelists: setup.Names(), worth: [...]string{Half: half, Full: full}}
	for move, name := range append(setup.House[ringKey].Strings(), openMindName) {
		r.words[move] = name
		r.symbols[move] = engine.Symbol{Icon: icons[name], Label: cmp.Or(setup.House[keys.Path(namesTable, name)].String(), keys.Title(name))}
	}
	r.symbols[exposed] = engine.Symbol{Label: "Vulnerable", Icon: vulnerableIcon}
	return r
}

// Moves appends the six stances, which are always all legal.
func (r *Ring) Moves(into []engine.Move) []engine.Move {
	for move := range exposed {
		into = append(into, move)
	}
	return into
}

// Words spells a stance.
func (r *Ring) Words(move engine.Move) string { return r.words[move] }

// Prompt asks for a stance.
func (r *Ring) Prompt(t Turn, seat engine.Seat) engine.Prompt {
	prompt := engine.Prompt{Title: "Choose a stance", Entry: engine.OneButton, Ring: ringSize, Open: t.Choice() != [2]bool{true, true}}
	prompt.Worth = [2]string{r.worth[Full], r.worth[Half]}
	if t.Shown != 0 {
		prompt.Title = "Answer it"
	} else if t.Foresight[seat.Other()] {
		prompt.Title = "Choose openly"
	}
	for move := range exposed {
		help := "Deals nothing and takes any blow in full, but next turn the opponent chooses first, in the open."
		if move != openMind {
			help = "Beats " + r.symbols[(move+1)%ringSize].Label + " (" + r.worth[Full] + ") and " +
				r.symbols[(move+2)%ringSize].Label + " (" + r.worth[Half] + ")."
		}
		prompt.Options = append(prompt.Options, engine.Option{Words: r.words[move], Symbol: r.symbols[move], Help: help})
	}
	return prompt
}

// Card returns the table of what beats what, with the default ring.
func Card(full, half string) []engine.CardSection {
	r := NewRing(engine.Setup{House: houseKeys().Defaults()}, full, half)
	rows := [][]engine.Symbol{engine.Row("Button", "Stance", "Beats ("+full+")", "Beats ("+half+")")}
	for move := range openMind {
		rows = append(rows, append(engine.Row(fmt.Sprint(move+1)), r.symbols[move], r.symbols[(move+1)%ringSize], r.symbols[(move+2)%ringSize]))
	}
	rows = append(rows, []engine.Symbol{{Label: "6"}, r.symbols[openMind], {Label: "nothing"}, {Label: "nothing"}})
	return []engine.CardSection{
		{Heading: "Choose in secret", Rows: rows},
		{Heading: "Open Mind", Text: "Any stance beats it in full, but next turn your opponent chooses first, in the open. Two open minds gain no foresight."},
	}
}
