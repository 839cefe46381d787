// Package clash is our own ruleset: a spirit duel played with stances.
//
// It has spirit's duelists, criticals, spoils, growth and recovery. Each
// exchange begins with a turn of stances. The stance that would have dealt
// damage there adds to its side's total, 6 for a full blow and 3 for half, and
// costs the other side 2 Power or 1, whoever wins the roll. That blow lands with
// the exchange's other losses, so the totals and any save use Power as it was.
//
// Open minds, foresight and vulnerability work as in stances, except that two
// open minds just roll, with no bonus and no blow. A duelist with no Willpower,
// preset or level has Willpower 15.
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
	blowKey = "blow"

	defaultWillpower = 15
)

//go:embed example.toml
var example string

var duelistKeys = slices.Concat(spirit.Ruleset.Duelist[engine.Left], stances.NameKeys)

var houseKeys = slices.Concat(keys.Set{
	{Name: edgeKey, Label: "Stance edge", Kind: keys.Numbers, Count: 2, Max: 999, Default: keys.List(keys.Int(6), keys.Int(3)),
		Help: "What a full blow and a half blow add to the total."},
	{Name: blowKey, Label: "Stance blow", Kind: keys.Numbers, Count: 2, Max: 999, Default: keys.List(keys.Int(2), keys.Int(1)),
		Help: "The Power that a full blow and a half blow cost the other side, whoever wins the roll."},
}, spirit.Ruleset.House, stances.RingKeys)

// Ruleset is clash.
var Ruleset = &engine.Ruleset{
	Name:     "clash",
	Summary:  "Pick a stance in secret; the better one hurts, and adds to your roll.",
	Source:   "Duelbox's own: spirit played with stances",
	Duelist:  [2]keys.Set{duelistKeys, duelistKeys},
	House:    houseKeys,
	Occasion: spirit.Ruleset.Occasion,
	Presets:  spirit.Ruleset.Presets,
	Example:  example,
	Card: func(house keys.Values) []engine.CardSection {
		ring := stances.Card(house, readBlows(houseKeys.Defaults().With(house)).stakes())
		ring[0].Text = "The better stance adds to your roll, and your opponent loses its blow whoever wins that roll."
		return slices.Concat(ring, spirit.Ruleset.Card(house))
	},
	Version:       1,
	TurnsPerRound: spirit.Ruleset.TurnsPerRound,
	Exact:         true,
	New:           begin,
	Infer: func(side, own keys.Values) keys.Values {
		if spirit.Unrated(side) {
			return keys.Values{spirit.WillpowerKey: keys.Int(defaultWillpower)}
		}
		return spirit.Ruleset.Infer(side, own)
	},
	Bodies: spirit.Ruleset.Bodies,
	Admit:  spirit.Ruleset.Admit,
	Keep:   spirit.Ruleset.Keep,
}

type rules struct {
	duel *spirit.Rules
	ring *stances.Ring
	blows
}

// blows is what each kind of blow adds to its side's total, and costs the other side.
type blows struct{ edge, toll [stances.Full + 1]int }

func readBlows(house keys.Values) (b blows) {
	order := [...]stances.Blow{stances.Full, stances.Half}
	for i, item := range house[edgeKey].Items() {
		b.edge[order[i]] = item.Int()
	}
	for i, item := range house[blowKey].Items() {
		b.toll[order[i]] = item.Int()
	}
	return b
}

func (b blows) stakes() stances.Stakes {
	stakes := stances.Stakes{Contest: true}
	for blow := stances.Half; blow <= stances.Full; blow++ {
		stakes.Gain[blow] = fmt.Sprintf("%+d", b.edge[blow])
		stakes.Told[blow] = stakes.Gain[blow] + " to the roll"
		if b.toll[blow] > 0 {
			stakes.Toll[blow] = fmt.Sprint(-b.toll[blow])
			stakes.Told[blow] += fmt.Sprint(", and a blow of ", b.toll[blow])
		}
	}
	return stakes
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

func begin(setup engine.Setup) (engine.State, error) {
	duel, start, err := spirit.NewRules(setup)
	if err != nil {
		return nil, err
	}
	blows := readBlows(setup.House)
	r := &rules{duel, stances.NewRing(setup, blows.stakes()), blows}
	first := state{Duel: start}
	first.judge()
	return engine.Begin(r, first), nil
}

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
	if s.Duel = r.duel.Roll(s.Duel, face, log); s.Duel.BetweenExchanges() {
		s.Phase = choosing
	}
	s.judge()
	return s
}

// judge drops the stances once the duel is decided.
func (s *state) judge() {
	if s.Duel.Winner != engine.Undecided {
		s.Turn, s.Phase = stances.Turn{}, rolling
	}
}

func (r *rules) Moves(s state, seat engine.Seat) []engine.Move {
	if s.Phase == choosing {
		return r.ring.Moves()
	}
	return r.duel.Moves(s.Duel, seat)
}

func (r *rules) Choose(s state, moves [2]engine.Move, log *engine.Log) state {
	if s.Phase != choosing {
		s.Duel = r.duel.Choose(s.Duel, moves, log)
		return s
	}
	var verdict stances.Verdict
	if s.Turn, verdict = r.ring.Choose(s.Turn, moves, log); verdict.Revealed {
		if verdict.Blow != stances.NoBlow {
			s.Duel.Strike(verdict.Striker, r.edge[verdict.Blow], r.toll[verdict.Blow])
		}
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

func (r *rules) Payoff(s state) engine.Payoff {
	if s.Phase != choosing {
		return r.duel.Payoff(s.Duel)
	}
	// A point on the total turns about one exchange in twenty, for a swing of 2 Power.
	worth := func(blow stances.Blow) float64 { return float64(r.edge[blow]) + 10*float64(r.toll[blow]) }
	full, half := worth(stances.Full), worth(stances.Half)
	return r.ring.Payoff(s.Turn, [2]float64{full, full}, [2]float64{half, half})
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
	standing.Marks = append(s.Turn.Marks(seat), standing.Marks...)
	return standing
}

// Notes leaves out spirit's advice on challenges when both minds are of this plane.
func (r *rules) Notes(s state) []engine.Text {
	if s.Duel.Winner == engine.Undecided && !r.duel.Planar() {
		return nil
	}
	return r.duel.Notes(s.Duel)
}

func (r *rules) Settle(s state, party [2]*engine.Duelist, log *engine.Log) {
	r.duel.Settle(s.Duel, party, log)
}

// Refill and Losses make this an engine.Attrition.
func (r *rules) Refill(s state) state {
	s.Duel = r.duel.Refill(s.Duel)
	return s
}

func (r *rules) Losses() engine.LossTable[state] {
	exchange := r.duel.Losses()
	return func(s state, power [2]int, into []engine.Toll) []engine.Toll { return exchange(s.Duel, power, into) }
}
