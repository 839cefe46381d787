package odds

import (
	"context"
	"errors"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// oracleDuels is how many duels Oracle.Chance simulates where it must, for a
// margin of at most six points in a hundred. It plays fewer if they are very long.
const oracleDuels = 300

// choiceCost is about how many times more work a duel is when each turn starts
// with a choice.
const choiceCost = 16

// errTooLarge says that a duel must be simulated.
var errTooLarge = errors.New("too large to solve exactly")

// Oracle follows one duel, and keeps what it has solved so that later states
// cost next to nothing. Its answers depend only on the state asked about. It is
// for one goroutine at a time.
type Oracle struct {
	// start is the first state of a duel that may be solved exactly.
	start engine.State
	// size is the largest that is solved exactly, or 0 if none is.
	size int
	// room is the most states that may be mapped one by one.
	room int
	// strongest is the highest strength of each seat that the solver's grid has room for.
	strongest [2]int
	solver    *solver
	tactics   tactics
}

// NewOracle returns an oracle for the duel of a resolved set-up. It does no
// work until it is asked.
func NewOracle(setup engine.Setup) *Oracle { return newOracle(setup, defaultSize) }

func newOracle(setup engine.Setup, size int) *Oracle {
	if rules, err := rulesets.Find(setup.Rules); err == nil && rules.Exact {
		if start, err := rules.New(setup); err == nil {
			return exactOracle(start, size)
		}
	}
	return &Oracle{}
}

func exactOracle(start engine.State, size int) *Oracle {
	o := &Oracle{start: start, size: size, room: 4 * choiceCost * size, strongest: strengths(start)}
	if !start.Wait().Chooses() {
		o.size *= choiceCost
	}
	return o
}

// Chance returns each side's chances from a state of the oracle's duel.
func (o *Oracle) Chance(ctx context.Context, state engine.State) (Chances, error) {
	if wait := state.Wait(); decided(wait) {
		return certain(wait.Winner).chances(true), nil
	}
	var v value
	err := o.exactly(state, func(s *solver, state engine.State) (err error) {
		v, err = s.value(ctx, state)
		return err
	})
	if err == nil {
		return v.chances(true), nil
	}
	if !errors.Is(err, errTooLarge) {
		return Chances{}, err
	}
	ends, err := o.tactics.simulate(ctx, state, Options{Duels: oracleDuels, Workers: 1})
	if err != nil {
		return Chances{}, err
	}
	return ends.chances(), nil
}

// Plan is best play at one choice. A seat that does not choose has one move.
type Plan struct {
	Moves [2][]engine.Move
	// Mix is the share of each of Moves.
	Mix [2][]float64
	// Worth is what a pair of Moves, by index, is worth to the left seat. It
	// can be called until the oracle is next asked.
	Worth func(left, right int) float64
}

// Plan returns best play in an undecided state that waits for a choice: the
// equilibrium of the whole duel where that can be solved, and else of this choice.
func (o *Oracle) Plan(ctx context.Context, state engine.State) (Plan, error) {
	var plan Plan
	err := o.exactly(state, func(s *solver, state engine.State) error {
		at, err := s.solve(ctx, state)
		if err == nil {
			plan = s.plan(at, legalMoves(state))
		}
		return err
	})
	if errors.Is(err, errTooLarge) {
		plan, _, err = solveChoice(ctx, state, legalMoves(state), 0)
	}
	return plan, err
}

// exactly calls work with a solver that has room for a state, and with that
// state as the solver knows it. It returns errTooLarge if there can be none.
func (o *Oracle) exactly(state engine.State, work func(*solver, engine.State) error) error {
	strength := strengths(state)
	if size(strength) > o.size {
		return errTooLarge
	}
	onGrid := state.Refill() != nil && !decided(state.Wait())
	both := [2]int{max(strength[0], o.strongest[0]), max(strength[1], o.strongest[1])}
	if o.solver == nil || o.solver.graph.crowded() || onGrid && both != o.strongest {
		if o.strongest = both; size(both) > o.size {
			o.strongest = strength
		}
		if onGrid {
			o.solver = &solver{graph: newGrid(o.start, o.strongest, o.room)}
		} else {
			o.solver = &solver{graph: newStateGraph(o.room)}
		}
	}
	err := work(o.solver, o.start.Adopt(state))
	if errors.Is(err, errTooLarge) {
		o.solver = nil
	}
	return err
}

// strengths returns the total of each seat's tracks.
func strengths(state engine.State) (totals [2]int) {
	for _, seat := range engine.Seats {
		for _, track := range state.Standing(seat).Tracks {
			totals[seat] += track.Value
		}
	}
	return totals
}

// size is one strength times the other, and at least 1.
func size(strength [2]int) int { return max(strength[0], 1) * max(strength[1], 1) }

// decided reports whether only spoils are left, if anything.
func decided(wait engine.Wait) bool { return wait.Winner != engine.Undecided || wait.Over() }
