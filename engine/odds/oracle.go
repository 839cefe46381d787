package odds

import (
	"context"
	"errors"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// OracleDuels is how many duels Oracle.Chance simulates where it must, for a
// margin of at most six points in a hundred.
const OracleDuels = 300

// positionsPerChoice is about how many times more positions a duel has when
// each turn starts with a choice.
const positionsPerChoice = 16

// errTooLarge says that a duel must be simulated.
var errTooLarge = errors.New("too large to solve exactly")

// Oracle follows one duel, and keeps what it has solved so that later states
// cost next to nothing. Its answers depend only on the state asked about. It is
// for one goroutine at a time.
type Oracle struct {
	// size is the largest that is solved exactly, or 0 if none is.
	size int
	// room is how many positions a duel of that size has, about.
	room    int
	solver  *solver
	tactics tactics
}

// NewOracle returns an oracle for the duel of a resolved set-up. It does no
// work until it is asked.
func NewOracle(setup engine.Setup) *Oracle { return newOracle(setup, DefaultSize) }

func newOracle(setup engine.Setup, size int) *Oracle {
	if rules, err := rulesets.Find(setup.Rules); err == nil && rules.Exact {
		if start, err := rules.New(setup); err == nil {
			return exactOracle(start, size)
		}
	}
	return &Oracle{}
}

func exactOracle(start engine.State, size int) *Oracle {
	room := size * positionsPerChoice
	if !start.Wait().Chooses() {
		size = room
	}
	return &Oracle{size: size, room: room}
}

// Chance returns each side's chances from a state of the oracle's duel.
func (o *Oracle) Chance(ctx context.Context, state engine.State) (Chances, error) {
	if wait := state.Wait(); decided(wait) {
		return certain(wait.Winner).chances(true), nil
	}
	at, err := o.solve(ctx, state)
	if err == nil {
		return o.solver.values[at].chances(true), nil
	}
	if !errors.Is(err, errTooLarge) {
		return Chances{}, err
	}
	ends, err := o.tactics.simulate(ctx, state, Options{Duels: OracleDuels, Workers: 1})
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
	at, err := o.solve(ctx, state)
	if err == nil {
		return o.solver.plan(at), nil
	}
	if !errors.Is(err, errTooLarge) {
		return Plan{}, err
	}
	return estimate(ctx, state, legalMoves(state), 0)
}

// solve returns the position of a state, with its value known.
func (o *Oracle) solve(ctx context.Context, state engine.State) (engine.Position, error) {
	if size(state) > int64(o.size) {
		return 0, errTooLarge
	}
	// Each track that the GM sets can add a duel's worth of positions.
	if o.solver == nil || o.solver.explorer.Len() > 2*o.room {
		o.solver = &solver{explorer: state.Explore(), room: 4 * o.room, kept: map[engine.Position][]engine.Step{}}
	}
	at := o.solver.explorer.Find(state)
	err := o.solver.solve(ctx, at)
	if errors.Is(err, errTooLarge) {
		o.solver = nil
	}
	return at, err
}

// size is the total of one side's tracks times the other's, and at least 1.
func size(state engine.State) int64 {
	product := int64(1)
	for _, seat := range engine.Seats {
		total := 0
		for _, track := range state.Standing(seat).Tracks {
			total += track.Value
		}
		product *= int64(max(total, 1))
	}
	return product
}

// decided reports whether only spoils are left, if anything.
func decided(wait engine.Wait) bool { return wait.Winner != engine.Undecided || wait.Over() }
