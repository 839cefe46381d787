package odds

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"duelbox/engine"
	"duelbox/engine/odds/zerosum"
)

const (
	// roughSlack is how near to an equilibrium simulated opponents come in a
	// large game: see zerosum.Solver.Search.
	roughSlack = 0.01
	// maxTactics is how many large games are remembered, in about a megabyte.
	maxTactics = 2048
)

// rungs are the values to which simulated opponents round their gauges down
// before solving a large game, so that one solution serves many states.
var rungs = []int{0, 1, 2, 4, 7, 11, 17, 28, 50, 100, 300}

// estimate solves one choice by the ruleset's estimate of what moves are worth.
func estimate(ctx context.Context, state engine.State, slack float64) (Plan, error) {
	return estimateAmong(ctx, state, legalMoves(state), slack)
}

func estimateAmong(ctx context.Context, state engine.State, moves [2][]engine.Move, slack float64) (Plan, error) {
	lefts, rights := moves[engine.Left], moves[engine.Right]
	worth := func(left, right int) float64 { return state.Payoff([2]engine.Move{lefts[left], rights[right]}) }
	var solver zerosum.Solver
	solution, err := solver.Search(ctx, zerosum.Game{Size: [2]int{len(lefts), len(rights)}, Payoff: worth}, slack)
	return Plan{Moves: moves, Mix: solution.Mix, Worth: worth}, err
}

func legalMoves(state engine.State) (moves [2][]engine.Move) {
	for seat, chooses := range state.Wait().Choice {
		if moves[seat] = []engine.Move{0}; chooses {
			moves[seat] = state.Moves(engine.Seat(seat))
		}
	}
	return moves
}

// tactics is how simulated opponents choose. What it remembers is a function of
// the state alone, so the order in which workers ask changes no result.
type tactics struct {
	mutex sync.Mutex
	known map[engine.State]Plan
}

// choose draws each seat's move.
func (t *tactics) choose(ctx context.Context, state engine.State, dice *rand.Rand) ([2]engine.Move, error) {
	moves := legalMoves(state)
	if len(moves[engine.Left])*len(moves[engine.Right]) > zerosum.SmallGame {
		plan, err := t.recall(ctx, rounded(state))
		if err != nil {
			return [2]engine.Move{}, err
		}
		chosen := plan.draw(dice)
		if slices.Contains(moves[engine.Left], chosen[engine.Left]) && slices.Contains(moves[engine.Right], chosen[engine.Right]) {
			return chosen, nil
		}
	}
	plan, err := estimateAmong(ctx, state, moves, roughSlack)
	if err != nil {
		return [2]engine.Move{}, err
	}
	return plan.draw(dice), nil
}

func (t *tactics) recall(ctx context.Context, state engine.State) (Plan, error) {
	t.mutex.Lock()
	plan, known := t.known[state]
	t.mutex.Unlock()
	if known {
		return plan, nil
	}
	full, err := estimate(ctx, state, roughSlack)
	if err != nil {
		return Plan{}, err
	}
	for seat, mix := range full.Mix {
		for i, share := range mix {
			if share > 0 {
				plan.Moves[seat], plan.Mix[seat] = append(plan.Moves[seat], full.Moves[seat][i]), append(plan.Mix[seat], share)
			}
		}
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.known == nil || len(t.known) >= maxTactics {
		t.known = map[engine.State]Plan{}
	}
	t.known[state] = plan
	return plan, nil
}

// rounded returns the state with each gauge set down to a rung, as a GM could.
func rounded(state engine.State) engine.State {
	rough := state
	for _, seat := range engine.Seats {
		for _, track := range state.Standing(seat).Tracks {
			if i, onRung := slices.BinarySearch(rungs, track.Value); track.Style == engine.Gauge && !onRung {
				rough = rough.Obey(engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: rungs[i-1]}, nil)
			}
		}
	}
	if rough.Wait() != state.Wait() {
		return state
	}
	return rough
}

func (p Plan) draw(dice *rand.Rand) (moves [2]engine.Move) {
	for seat, mix := range p.Mix {
		moves[seat] = p.Moves[seat][zerosum.Pick(mix, dice.Float64())]
	}
	return moves
}
