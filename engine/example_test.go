package engine_test

import (
	"fmt"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

// stare is a whole ruleset: the duelists take turns to roll a d6, and a 5 or 6
// costs the other a point of nerve. Listing it in rulesets.All would put it in
// the menus, the pages, the odds and the conformance test.
var stare = &engine.Ruleset{
	Name: "stare", Summary: "The first to lose their nerve looks away.", Source: "This example",
	Duelist: [2]keys.Set{{nerveKey}, {nerveKey}},
	Example: `rules = "stare"`,
	Card: func(keys.Values) []engine.CardSection {
		return []engine.CardSection{{Heading: "A turn", Text: "Roll a d6. A 5 or 6 costs the other a point of nerve."}}
	},
	Version:       1,
	TurnsPerRound: 1,
	Keep: func(d *engine.Duelist, side keys.Values) map[string]int {
		d.Values = keys.Values{nerveKey.Name: side[nerveKey.Name]}.With(d.Values)
		return map[string]int{nerveKey.Name: d.Full()[nerveKey.Name].Int()}
	},
	Exact: true,
	New: func(setup engine.Setup) (engine.State, error) {
		rules := &stareRules{names: setup.Names()}
		for seat, side := range setup.Sides {
			rules.full[seat] = side[nerveKey.Name].Int()
		}
		return engine.Begin(rules, stareState{Nerve: rules.full}), nil
	},
}

var nerveKey = keys.Key{Name: "nerve", Label: "Nerve", Kind: keys.Number, Min: 1, Max: 20, Default: keys.Int(2), Main: true}

type stareRules struct {
	names [2]string
	full  [2]int
}

type stareState struct {
	Nerve  [2]int
	Starer engine.Seat
	Bonus  engine.Bonuses
	Winner engine.Outcome
}

func (r *stareRules) Wait(s stareState) engine.Wait {
	if s.Winner != engine.Undecided {
		return engine.Wait{Winner: s.Winner}
	}
	return engine.Wait{Fresh: true, Die: engine.Die{Label: "stare", Sides: 6, Seat: s.Starer, Pause: true}}
}

func (r *stareRules) Roll(s stareState, face int, log *engine.Log) stareState {
	other := s.Starer.Other()
	sum := engine.Add(s.Starer, "stare", append([]engine.Term{engine.Face(6, face)}, s.Bonus.Terms(s.Starer)...)...)
	s.Bonus.Spend(s.Starer)
	log.Add(engine.Event{Kind: engine.Rolled, Seat: s.Starer, Text: engine.Textf("%s stares.", r.names[s.Starer]),
		Sums: []engine.Sum{sum.Against(engine.Plain("at least", 5))}})
	if sum.Total >= 5 {
		s.Nerve[other]--
		log.Add(engine.Event{Kind: engine.Loss, Seat: other, Amount: 1,
			Text: engine.Textf("%s is down to %s.", r.names[other], other.Own("%d", s.Nerve[other]))})
	}
	s.Starer = other
	return s.judged()
}

// Obey sets a bonus or nerve. A yield has no value, so it sets it to 0.
func (r *stareRules) Obey(s stareState, command engine.Command, _ *engine.Log) stareState {
	if command.Verb == engine.Bonus {
		s.Bonus.Obey(command)
		return s
	}
	s.Nerve[command.Seat] = command.Value
	return s.judged()
}

func (s stareState) judged() stareState {
	if s.Winner == engine.Undecided {
		s.Winner = engine.Beaten(s.Nerve[engine.Left] == 0, s.Nerve[engine.Right] == 0)
	}
	return s
}

func (r *stareRules) Standing(s stareState, seat engine.Seat) engine.Standing {
	return engine.Standing{Marks: s.Bonus.Marks(seat), Tracks: []engine.Track{{Name: nerveKey.Name, Key: nerveKey.Name, Label: nerveKey.Label, Style: engine.Gauge, Value: s.Nerve[seat], Full: r.full[seat]}}}
}

// It has no choices, commands of its own, advice or lasting effects.

func (r *stareRules) Moves(stareState, engine.Seat) []engine.Move                     { return nil }
func (r *stareRules) Choose(s stareState, _ [2]engine.Move, _ *engine.Log) stareState { return s }
func (r *stareRules) Words(stareState, engine.Seat, engine.Move) string               { return "" }
func (r *stareRules) Prompt(stareState, engine.Seat) engine.Prompt                    { return engine.Prompt{} }
func (r *stareRules) Payoff(stareState) engine.Payoff                                 { return nil }
func (r *stareRules) Commands(stareState) []engine.Command                            { return nil }
func (r *stareRules) Notes(stareState) []engine.Text                                  { return nil }
func (r *stareRules) Settle(stareState, [2]*engine.Duelist, *engine.Log)              {}

func ExampleRuleset() {
	setup, _ := stare.Resolve(engine.Setup{Sides: [2]keys.Values{{"name": keys.String("Cat")}, {"nerve": keys.Int(1)}}}, nil)
	state, _ := stare.New(setup)
	var log engine.Log
	for _, face := range []int{2, 5, 6} {
		state = state.Roll(face, &log)
	}
	for _, event := range (engine.View{Events: log.Events}).For(engine.Public).Events {
		fmt.Println(event.Text, event.Sums)
	}
	fmt.Println("winner:", state.Wait().Winner)
	// Output:
	// Cat stares. [2 (d6), needing at least 5]
	// Right stares. [5 (d6), needing at least 5]
	// Cat is down to 1. []
	// Cat stares. [6 (d6), needing at least 5]
	// Right is down to 0. []
	// winner: left
}

func TestExampleConforms(t *testing.T) { enginetest.Conform(t, stare, engine.Setup{Rules: stare.Name}) }
