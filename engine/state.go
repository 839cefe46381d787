// Package engine says what a duel is: seats, moves, dice, events and the view.
// It has no I/O, clock or randomness. The rules never roll: a state says what
// it waits for, so the box's dice, real dice, undo, the computer opponent and
// the odds all run the same rules.
package engine

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"

	"duelbox/engine/keys"
)

// Move is a choice, numbered as its ruleset likes. Only its words are stored.
type Move int32

// Payoff weighs a move of each seat's. A seat that does not choose may be given any move.
type Payoff func(moves [2]Move) float64

// Rules is a ruleset, set up for one pair of duelists, over its own state S.
//
// S is a small value with no log or turn count in it. It is stored as JSON, so
// its fields are exported and keep their names and meanings. Methods never
// change the receiver, and are only given faces, moves and commands that are
// legal. A nil log means that nobody is watching, so no events need be made.
type Rules[S comparable] interface {
	Wait(s S) Wait
	// Roll goes on with a face of the die that s waits for.
	Roll(s S, face int, log *Log) S
	// Moves returns the legal moves of a seat that s waits for.
	Moves(s S, seat Seat) []Move
	// Choose goes on with the move of each seat that s waits for. A move was
	// legal when it was locked, but the GM may have set a track since: a
	// payment then takes what there is.
	Choose(s S, moves [2]Move, log *Log) S
	// Words spells a move as it is typed after "left" or "right".
	Words(s S, seat Seat, move Move) string
	// Prompt says how a seat that s waits for enters its move.
	Prompt(s S, seat Seat) Prompt
	// Payoff returns an estimate of what each pair of moves is worth to the left
	// seat, for the computer opponent. Only differences within one state matter.
	Payoff(s S) Payoff
	// Commands lists the ruleset's own GM commands that are legal now. Yield,
	// Set and Bonus are legal whenever the duel is undecided, and are not listed.
	Commands(s S) []Command
	// Obey carries out a listed command, a Yield, a Set or a Bonus. The caller
	// logs the command itself and any result.
	Obey(s S, command Command, log *Log) S
	// Standing returns a seat's tracks and marks.
	Standing(s S, seat Seat) Standing
	// Notes returns advice and reminders for the GM that hold now.
	Notes(s S) []Text
	// Settle writes what the duel has done into the duelists' records, which
	// already hold the levels of their tracks. It is called once, when the duel
	// is closed, which may be before it is decided.
	Settle(s S, party [2]*Duelist, log *Log)
}

// State is a moment in a duel of any ruleset. Each method is the method of
// Rules with the same name. States of one duel can be compared with ==.
type State interface {
	Wait() Wait
	Roll(face int, log *Log) State
	Moves(seat Seat) []Move
	Choose(moves [2]Move, log *Log) State
	Words(seat Seat, move Move) string
	Prompt(seat Seat) Prompt
	Payoff() Payoff
	Commands() []Command
	Obey(command Command, log *Log) State
	Standing(seat Seat) Standing
	Notes() []Text
	Settle(party [2]*Duelist, log *Log)

	// Save and Load turn a state of this duel into JSON and back.
	Save() json.RawMessage
	Load(saved json.RawMessage) (State, error)

	solvable
}

// Begin returns the first state of a duel. Rules must be a pointer.
func Begin[S comparable](rules Rules[S], start S) State { return state[S]{rules, start} }

// Starter turns a function that returns rules and their first state into a Ruleset.New.
func Starter[S comparable, R Rules[S]](newRules func(Setup) (R, S, error)) func(Setup) (State, error) {
	return func(setup Setup) (State, error) {
		rules, start, err := newRules(setup)
		if err != nil {
			return nil, err
		}
		return Begin(rules, start), nil
	}
}

type state[S comparable] struct {
	rules Rules[S]
	s     S
}

func (t state[S]) at(s S) State { return state[S]{t.rules, s} }

func (t state[S]) Wait() Wait                        { return t.rules.Wait(t.s) }
func (t state[S]) Roll(face int, log *Log) State     { return t.at(t.rules.Roll(t.s, face, log)) }
func (t state[S]) Moves(seat Seat) []Move            { return t.rules.Moves(t.s, seat) }
func (t state[S]) Choose(m [2]Move, log *Log) State  { return t.at(t.rules.Choose(t.s, m, log)) }
func (t state[S]) Words(seat Seat, move Move) string { return t.rules.Words(t.s, seat, move) }
func (t state[S]) Prompt(seat Seat) Prompt           { return t.rules.Prompt(t.s, seat) }
func (t state[S]) Payoff() Payoff                    { return t.rules.Payoff(t.s) }
func (t state[S]) Commands() []Command               { return t.rules.Commands(t.s) }
func (t state[S]) Obey(c Command, log *Log) State    { return t.at(t.rules.Obey(t.s, c, log)) }
func (t state[S]) Standing(seat Seat) Standing       { return t.rules.Standing(t.s, seat) }
func (t state[S]) Notes() []Text                     { return t.rules.Notes(t.s) }

func (t state[S]) Settle(party [2]*Duelist, log *Log) { t.rules.Settle(t.s, party, log) }

func (t state[S]) Save() json.RawMessage {
	saved, err := json.Marshal(t.s)
	if err != nil {
		panic(err) // the conformance test saves every ruleset's states
	}
	return saved
}

func (t state[S]) Load(saved json.RawMessage) (State, error) {
	var s S
	decoder := json.NewDecoder(bytes.NewReader(saved))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s); err != nil {
		return nil, err
	}
	return t.at(s), nil
}

// FindMove returns the legal move that the words spell, in any letter case and
// with spaces for hyphens.
func FindMove(s State, seat Seat, words string) (Move, bool) {
	slug := keys.Slug(words)
	// A slug has no signs, and "bid -3" is not "bid 3".
	if signed.MatchString(words) {
		return 0, false
	}
	moves := s.Moves(seat)
	i := slices.IndexFunc(moves, func(m Move) bool { return keys.Slug(s.Words(seat, m)) == slug })
	if i < 0 {
		return 0, false
	}
	return moves[i], true
}

var signed = regexp.MustCompile(`\s-+\s*\d`)
