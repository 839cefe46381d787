package spirit

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The winner's moves. Stored states hold these numbers, so they never change.
const (
	done engine.Move = iota
	compel
	stun
	bruise
	command
	warp
	switchBodies
	search
	wound
	meld
	containment
	banish
	slumberMonth
	slumberYear
	slumberDecade
	slumberCentury
	slumberAge
	slavery
	death
)

// unearned is no move. Its bit in Spoils.Taken marks a win that was not fought
// for in this duel.
const unearned engine.Move = 31

type spoil struct {
	// name is the move's words and the label of its dice, so it never changes.
	name   string
	cost   int
	effect string
	// sides is the size of the two dice that give its duration, in units.
	sides uint8
	units string
	// days is the length of a slumber.
	days int
	// renamed and forbidden come from the house rules.
	renamed   string
	forbidden bool
}

const (
	slumberName = "soul-slumber"
	daysPerYear = 365
)

// published is the spoils before any house rules.
var published = [...]spoil{
	done:           {name: "done"},
	compel:         {name: "soul-compel", cost: 1, effect: "follows one suggestion"},
	stun:           {name: "soul-stun", cost: 2, effect: "is stunned", sides: 4, units: "rounds"},
	bruise:         {name: "soul-bruise", cost: 3, effect: "has 2 less Intelligence and Willpower", sides: 6, units: "hours"},
	command:        {name: "soul-command", cost: 4, effect: "is dominated"},
	warp:           {name: "soul-warp", cost: 5, effect: "gains an insanity of the GM's choice"},
	switchBodies:   {name: "soul-switch", cost: 6, effect: "swaps bodies with the winner"},
	search:         {name: "soul-search", cost: 6, effect: "has mind, memory and true name laid open"},
	wound:          {name: "soul-wound", cost: 7, effect: "loses 1 Intelligence and 1 Willpower for good"},
	meld:           {name: "soul-meld", cost: 8, effect: "shares its body with the winner, unawares"},
	containment:    {name: "soul-containment", cost: 10, effect: "is forced into an object"},
	banish:         {name: "soul-banish", cost: 12, effect: "is driven out as a free spirit"},
	slumberMonth:   {name: slumberName, cost: 14, effect: "sleeps a month, unless wished awake", days: 30},
	slumberYear:    {name: slumberName, cost: 15, effect: "sleeps a year, unless wished awake", days: daysPerYear},
	slumberDecade:  {name: slumberName, cost: 16, effect: "sleeps 10 years, unless wished awake", days: 10 * daysPerYear},
	slumberCentury: {name: slumberName, cost: 17, effect: "sleeps 100 years, unless wished awake", days: 100 * daysPerYear},
	slumberAge:     {name: slumberName, cost: 18, effect: "sleeps 500 years, unless wished awake", days: 500 * daysPerYear},
	slavery:        {name: "soul-slavery", cost: 18, effect: "is a total slave"},
	death:          {name: "soul-death", cost: 20, effect: "is destroyed past resurrection"},
}

func (p spoil) words() string {
	if p.name == slumberName {
		return fmt.Sprintf("%s %d", p.name, p.cost)
	}
	return p.name
}

// short leaves out "soul", which every spoil has and the screen has no room for.
func (p spoil) short() string {
	return cmp.Or(p.renamed, keys.Title(strings.TrimPrefix(p.name, "soul-")))
}

// called is the spoil's name in a sentence.
func (p spoil) called() string { return cmp.Or(p.renamed, p.name) }

// does says what happens to the loser.
func (p spoil) does() string {
	if p.sides > 0 {
		return fmt.Sprintf("%s for %dd%d %s", p.effect, durationDice, p.sides, p.units)
	}
	return p.effect
}

const durationDice = 2

// Spoils is what the winner has bought.
type Spoils struct {
	// Taken has a bit for each move made.
	Taken uint32
	// Stun, in rounds, and Bruise, in hours, count a die not yet rolled as 1.
	Stun, Bruise uint8
	// Rolling is the move whose duration still has Dice to come.
	Rolling, Dice uint8
}

func (p *Spoils) take(move engine.Move)     { p.Taken |= 1 << move }
func (p *Spoils) has(move engine.Move) bool { return p.Taken>>move&1 == 1 }

func (p *Spoils) duration(move engine.Move) *uint8 {
	if move == stun {
		return &p.Stun
	}
	return &p.Bruise
}

// allows reports whether the winner can pay for a move and keep 1 Power, and
// has not yet taken that action.
func (r *Rules) allows(s *State, move engine.Move) bool {
	for taken := range engine.Move(len(published)) {
		if s.Spoils.has(taken) && published[taken].name == published[move].name {
			return false
		}
	}
	return move == done || !r.spoils[move].forbidden && r.spoils[move].cost < int(s.Power[s.Winner.Seat()])
}

func spoilsWait(s *State) engine.Wait {
	wait := engine.Wait{Winner: s.Winner}
	if p := &published[s.Spoils.Rolling]; s.Spoils.Dice > 0 {
		wait.Die = engine.Die{Label: p.name, Sides: p.sides, Seat: s.Winner.Seat()}
	} else if !s.Spoils.has(done) {
		wait.Choice = engine.Only(s.Winner.Seat())
	}
	return wait
}

// Moves returns the spoils that the winner may take.
func (r *Rules) Moves(s State, _ engine.Seat) (moves []engine.Move) {
	for move := range engine.Move(len(published)) {
		if r.allows(&s, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// Words spells a spoil.
func (r *Rules) Words(_ State, _ engine.Seat, move engine.Move) string { return r.spoils[move].words() }

// Prompt lists every spoil that the house rules allow, affordable or not, since
// the winner's Power may be hidden.
func (r *Rules) Prompt(s State, _ engine.Seat) engine.Prompt {
	options := make([]engine.Option, 1, len(published))
	options[0] = engine.Option{Words: published[done].name, Symbol: engine.Symbol{Label: "Done"}, Help: r.words.Say("Spend no more Power."), Declines: true}
	for move := compel; move <= death; move++ {
		if p := r.spoils[move]; !p.forbidden {
			options = append(options, engine.Option{Words: p.words(), Symbol: engine.Symbol{Label: p.short() + p.length()},
				Detail: strconv.Itoa(p.cost), Help: "The loser " + p.does() + ".", Barred: !r.allows(&s, move)})
		}
	}
	return engine.Prompt{Title: "Spoils", Entry: engine.Menu, Open: true, Options: options}
}

// length tells the slumbers apart in a list.
func (p spoil) length() string {
	switch {
	case p.days >= daysPerYear:
		return fmt.Sprintf(" %d yr", p.days/daysPerYear)
	case p.days > 0:
		return " 1 mo"
	}
	return ""
}

// Payoff is the same for every spoil, since the duel is already won.
func (r *Rules) Payoff(State) engine.Payoff { return func([2]engine.Move) float64 { return 0 } }

// Choose takes a spoil.
func (r *Rules) Choose(s State, moves [2]engine.Move, log *engine.Log) State {
	winner := s.Winner.Seat()
	move := moves[winner]
	p := r.spoils[move]
	s.Spoils.take(move)
	s.Power[winner] -= int16(p.cost)
	if p.sides > 0 {
		s.Spoils.Rolling, s.Spoils.Dice, *s.Spoils.duration(move) = uint8(move), durationDice, durationDice
	} else if log != nil && move != done {
		log.Add(r.spoilEvent(winner, p, p.effect))
	}
	return s
}

func (r *Rules) rollDuration(s *State, face int, log *engine.Log) {
	move := engine.Move(s.Spoils.Rolling)
	duration := s.Spoils.duration(move)
	*duration += uint8(face - 1)
	if s.Spoils.Dice--; s.Spoils.Dice > 0 {
		return
	}
	s.Spoils.Rolling = 0
	if log != nil {
		p, winner := r.spoils[move], s.Winner.Seat()
		event := r.spoilEvent(winner, p, fmt.Sprintf("%s for %d %s", p.effect, *duration, p.units))
		event.Sums = []engine.Sum{engine.Add(winner, p.units, engine.Face(int(p.sides), int(*duration)-face), engine.Face(int(p.sides), face))}
		log.Add(event)
	}
}

func (r *Rules) spoilEvent(winner engine.Seat, p spoil, effect string) engine.Event {
	return engine.Event{Kind: engine.Spoil, Seat: winner, Amount: p.cost, Title: engine.Textf("Inflicts %s", p.short()),
		Text: r.words.Textf("%s spends %d Power on %s: %s %s.", r.name(winner), p.cost, p.called(), r.name(winner.Other()), effect)}
}
