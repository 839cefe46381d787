// Package spirit is a duel of Willpower with no choices in it, after Denis
// Tetreault's "Spirit Combat" 1.0.
//
// Each duelist starts with Power equal to its Willpower. In an exchange both
// add a d20 to their Power, and the lower total loses a point; on a tie both
// do. A natural 1 loses that point whatever the totals, and then saves against
// its own Power or loses up to 5 more. A natural 20 costs the opponent 1 to 6
// more, by a d100. At 0 Power a duelist is beaten. The winner may spend Power
// on spoils, and its Willpower grows.
//
// Our rulings:
//   - Against a natural 1 the other side loses nothing for the totals.
//   - The save is a d20, against Power as it stood at the exchange's first die.
//   - All of an exchange's losses land together, and both at 0 is a draw.
//   - The winner may take any number of spoils, each at most once.
//   - Growth compares whole Willpowers, not Power.
//   - Past level + Int 76, each band of the limit is one wider than the last.
//   - A mind that starts with no Power loses at once, with no spoils or growth.
//   - A saved duelist whose limit has fallen below its Willpower duels at the limit.
//   - A preset takes the low end of its range.
//   - Sleep counts as rest, and hard exertion as activity.
package spirit

import (
	_ "embed"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const exchangesPerRound = 10

//go:embed example.toml
var example string

// Ruleset is spirit.
var Ruleset = &engine.Ruleset{
	Name:          "spirit",
	Summary:       "Will against will: a d20 plus Power each, until one mind breaks.",
	Source:        `Denis Tetreault, "Spirit Combat" 1.0`,
	Duelist:       [2]keys.Set{duelistKeys, duelistKeys},
	House:         houseKeys,
	Presets:       presets,
	Example:       example,
	Card:          card,
	Occasion:      []string{bookKey},
	Infer:         capAtLimit,
	Bodies:        bodies,
	Exact:         true,
	Version:       1,
	TurnsPerRound: exchangesPerRound,
	Keep:          keep,
	Admit:         admit,
	Recover:       recoverPower,
	Boons:         []engine.Boon{{Name: "wish", Help: "Adds 1 Willpower below 16, and 1/10 from 16 up.", Grant: wish}},
	New:           engine.Starter(NewRules),
}

// Rules is spirit, set up for two duelists.
type Rules struct {
	minds [2]mind
	house
}

// State is a moment in a duel. Whatever no longer matters is zero, so that
// states with the same future are equal.
type State struct {
	Power [2]int16
	// Stood is Power as it stood at the exchange's first die, for a save after a natural 1.
	Stood [2]int16
	// Edge is a bonus to the left total or, below 0, to the right one.
	Edge int16
	// Loss is what each seat will lose when the exchange's last die is in.
	Loss [2]int16
	// Natural is the 1 or 20 of each seat whose critical die is still to come.
	Natural [2]uint8
	// Face is the left d20, until the right one is rolled.
	Face   uint8
	Winner engine.Outcome
	Spoils Spoils
	// Bonus counts in the totals of an exchange.
	Bonus engine.Bonuses `json:",omitzero"`
}

// BetweenExchanges reports whether the next die is the first of an exchange.
func (s *State) BetweenExchanges() bool {
	return s.Face == 0 && !s.critical() && s.Winner == engine.Undecided
}

// Strike gives a seat the better of the coming exchange: an edge on its total,
// and a blow that the other takes along with the exchange's own losses.
func (s *State) Strike(seat engine.Seat, edge, blow int) {
	s.Edge, s.Loss[seat.Other()] = int16(edge), int16(blow)
	if seat == engine.Right {
		s.Edge = -s.Edge
	}
}

// Wait asks for the exchange's next die, and afterwards for spoils.
func (r *Rules) Wait(s State) engine.Wait {
	switch {
	case s.Winner != engine.Undecided:
		return spoilsWait(&s)
	case s.Face != 0:
		return engine.Wait{Die: engine.Die{Label: "exchange", Sides: d20, Seat: engine.Right}}
	case s.critical():
		return engine.Wait{Die: r.criticalDie(&s)}
	}
	return engine.Wait{Die: engine.Die{Label: "exchange", Sides: d20, Seat: engine.Left, Pause: true}, Fresh: true}
}

// Roll goes on with a die.
func (r *Rules) Roll(s State, face int, log *engine.Log) State {
	r.advance(&s, face, log)
	return s
}

// advance is Roll without the copy of the state, for Losses.
func (r *Rules) advance(s *State, face int, log *engine.Log) {
	switch {
	case s.Winner != engine.Undecided:
		r.rollDuration(s, face, log)
		return
	case s.Face != 0:
		r.compareTotals(s, face, log)
	case s.critical():
		r.rollCritical(s, face, log)
	default:
		s.Face, s.Stood = uint8(face), s.Power
		return
	}
	if !s.critical() {
		r.landLosses(s, log)
	}
}

// Commands lists none: spirit has only those of every ruleset.
func (r *Rules) Commands(State) []engine.Command { return nil }

// Obey carries out a yield, a bonus or a set.
func (r *Rules) Obey(s State, command engine.Command, log *engine.Log) State {
	if command.Verb == engine.Yield {
		r.decide(&s, command.Seat.Other().Wins(), log)
		return s
	}
	if command.Verb == engine.Bonus {
		s.Bonus.Obey(command)
		return s
	}
	s.Power[command.Seat] = int16(command.Value)
	if s.Winner != engine.Undecided {
		return s
	}
	if command.Outside && command.Value == 0 {
		s = State{Power: s.Power, Winner: command.Seat.Other().Wins()}
		s.Spoils.take(done)
		s.Spoils.take(unearned)
		return s
	}
	r.checkBeaten(&s, log)
	return s
}

func (r *Rules) checkBeaten(s *State, log *engine.Log) {
	if s.Power[engine.Left] == 0 || s.Power[engine.Right] == 0 {
		r.decide(s, engine.Beaten(s.Power[engine.Left] == 0, s.Power[engine.Right] == 0), log)
	}
}

func (r *Rules) decide(s *State, winner engine.Outcome, log *engine.Log) {
	power := s.Power
	*s = State{}
	s.Power, s.Winner = power, winner
	if winner == engine.Draw || r.bookWon(s) {
		s.Spoils.take(done)
	}
	if log != nil && r.bookWon(s) {
		log.Add(engine.Event{Kind: engine.Spoil, Seat: engine.Right, Title: "Takes the body",
			Text: engine.Textf("%s leaves the Book for the reader's body, and %s is its new guardian.", r.name(engine.Right), r.name(engine.Left))})
	}
}

func (r *Rules) bookWon(s *State) bool {
	return r.book && s.Winner == engine.RightWins && !s.Spoils.has(unearned)
}

// Standing returns a seat's Power.
func (r *Rules) Standing(s State, seat engine.Seat) engine.Standing {
	return engine.Standing{Marks: s.Bonus.Marks(seat), Tracks: []engine.Track{{
		Name: powerKey, Key: powerKey, Label: r.words.Say("Power"), Style: engine.Gauge, Value: int(s.Power[seat]), Full: r.minds[seat].willpower.Int(),
	}}}
}

func (r *Rules) name(seat engine.Seat) string { return r.minds[seat].name }
