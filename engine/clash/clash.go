// Package clash is our own ruleset: a spirit duel played with stances.
//
// It has spirit's duelists, criticals, spoils, growth and recovery. Each
// exchange begins with a turn of stances, and in place of damage the stance
// that would have dealt it adds to that side's total: 6 for a full blow and 3
// for half. Open minds, foresight and vulnerability work as in stances, except
// that two open minds just roll with no bonus. A duelist with no Willpower,
// preset or level has Willpower 10.
package clash

import (
	_ "embed"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/spirit"
	"duelbox/engine/stances"
)

const (
	edgeKey = "edge"

	fullEdge, halfEdge = 6, 3
	defaultWillpower   = 10
)

//go:embed example.toml
var example string

// Ruleset is clash.
var Ruleset = &engine.Ruleset{
	Name:    "clash",
	Summary: "Pick a stance in secret; the better one adds to a d20 plus Power.",
	Source:  "Duelbox's own: spirit played with stances",
	Duelist: spirit.Ruleset.Duelist,
	House: slices.Concat(keys.Set{{
		Name: edgeKey, Label: "Blow bonus", Kind: keys.Numbers, Count: 2, Max: 999, Default: keys.List(keys.Int(fullEdge), keys.Int(halfEdge)),
		Help: "What a full blow and a half blow add to the total.",
	}}, spirit.Ruleset.House, stances.Ruleset.House),
	Presets:       spirit.Ruleset.Presets,
	Example:       example,
	Card:          slices.Concat(stances.Card(bonus(fullEdge), bonus(halfEdge)), spirit.Ruleset.Card),
	Exact:         true,
	New:           begin,
	Version:       1,
	TurnsPerRound: spirit.Ruleset.TurnsPerRound,
	Keep: func(d *engine.Duelist, side keys.Values) map[string]int {
		return spirit.Ruleset.Keep(d, rated(side))
	},
	Admit: spirit.Ruleset.Admit,
}

type rules struct {
	duel *spirit.Rules
	ring *stances.Ring
	edge [stances.Full + 1]int
}

type state struct {
	Duel spirit.State
	// Turn is already the next one while the exchange is being rolled.
	Turn  stances.Turn
	Phase phase
}

// phase says which of the two rulesets the duel waits on.
type phase uint8

const (
	choosing phase = iota
	rolling        // the exchange, and after the last one the spoils
)

// rated gives the default Willpower to a side that has none.
func rated(side keys.Values) keys.Values {
	if !spirit.Unrated(side) {
		return side
	}
	return side.With(keys.Values{spirit.WillpowerKey: keys.Int(defaultWillpower)})
}

func begin(setup engine.Setup) (engine.State, error) {
	setup.Sides = [2]keys.Values{rated(setup.Sides[engine.Left]), rated(setup.Sides[engine.Right])}
	duel, start, err := spirit.NewRules(setup)
	if err != nil {
		return nil, err
	}
	edge := setup.House[edgeKey].Items()
	full, half := edge[0].Int(), edge[1].Int()
	r := &rules{duel, stances.NewRing(setup, bonus(full), bonus(half)), [...]int{stances.Half: half, stances.Full: full}}
	first := state{Duel: start}
	first.judge()
	return engine.Begin(r, first), nil
}

func bonus(edge int) string { return fmt.Sprintf("%+d", edge) }

func (r *rules) Wait(s state) engine.Wait {
	if s.Phase == choosing {
		return s.Turn.Wait()
	}
	wait := r.duel.Wait(s.Duel)
	// The turn began with the stances, which were also the GM's moment to step in.
	wait.Fresh, wait.Die.Pause = false, false
	return wait
}

func (r *rules) Roll(s state, face int, log *engine.Log) state {
	r.Advance(&s, face, log)
	return s
}

func (r *rules) Advance(s *state, face int, log *engine.Log) {
	if r.duel.Advance(&s.Duel, face, log); s.Duel.BetweenExchanges() {
		s.Phase = choosing
	}
	s.judge()
}

// judge drops the stances once the duel is decided.
func (s *state) judge() {
	if s.Duel.Winner != engine.Undecided {
		s.Turn, s.Phase = stances.Turn{}, rolling
	}
}

func (r *rules) Moves(s state, seat engine.Seat, into []engine.Move) []engine.Move {
	if s.Phase == choosing {
		return r.ring.Moves(into)
	}
	return r.duel.Moves(s.Duel, seat, into)
}

func (r *rules) Choose(s state, moves [2]engine.Move, log *engine.Log) state {
	if s.Phase != choosing {
		s.Duel = r.duel.Choose(s.Duel, moves, log)
		return s
	}
	var verdict stances.Verdict
	if s.Turn, verdict = r.ring.Choose(s.Turn, moves, log); verdict.Revealed {
		s.Duel.Favour(verdict.Striker, r.edge[verdict.Blow])
		s.Phase = rolling
	}
	return s
}

func (r *rules) Words(s state, seat engine.Seat, move engine.Move) string {
	if s.Phase == choosing {
		return r.ring.Words(move)
	}
	return r.duel.Words(s.Duel, seat, move)
}

func (r *rules) Prompt(s state, seat engine.Seat) engine.Prompt {
	if s.Phase == choosing {
		return r.ring.Prompt(s.Turn, seat)
	}
	return r.duel.Prompt(s.Duel, seat)
}

func (r *rules) Payoff(s state, moves [2]engine.Move) float64 {
	if s.Phase != choosing {
		return r.duel.Payoff(s.Duel, moves)
	}
	full, half := float64(r.edge[stances.Full]), float64(r.edge[stances.Half])
	return r.ring.Payoff(s.Turn, moves, [2]float64{full, full}, [2]float64{half, half})
}

func (r *rules) Commands(s state) []engine.Command {
	if s.Phase == choosing {
		return s.Turn.Commands()
	}
	return r.duel.Commands(s.Duel)
}

func (r *rules) Obey(s state, command engine.Command, log *engine.Log) state {
	if command.Verb != stances.Vulnerable {
		s.Duel = r.duel.Obey(s.Duel, command, log)
		s.judge()
		return s
	}
	var over bool
	if s.Turn, over = r.ring.Expose(s.Turn, command.Seat, log); over {
		s.Phase = rolling
	}
	return s
}

func (r *rules) Standing(s state, seat engine.Seat) engine.Standing {
	standing := r.duel.Standing(s.Duel, seat)
	standing.Marks = s.Turn.Marks(seat)
	return standing
}

func (r *rules) Notes(s state) []engine.Text { return r.duel.Notes(s.Duel) }

func (r *rules) Settle(s state, party [2]*engine.Duelist, log *engine.Log) {
	r.duel.Settle(s.Duel, party, log)
}
