package odds

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"duelbox/engine"
	"duelbox/engine/odds/zerosum"
)

const (
	// roughSlack is how near to an equilibrium simulated opponents come in a
	// large game, and hastySlack how near in a first estimate: see zerosum.Search.
	roughSlack, hastySlack = 0.01, 0.1
	// maxPlans is how many plans a planCache holds, in under a megabyte.
	maxPlans = 1200
)

// roundLevels are the values to which simulated opponents round their tracks down
// before solving a large game, so that one solution serves many states.
var roundLevels = []int{0, 1, 2, 4, 7, 11, 17, 28, 50, 100, 300}

// solveChoice solves one choice by the ruleset's estimate of what moves are worth.
// It also returns how many payoffs that took.
func solveChoice(ctx context.Context, state engine.State, moves [2][]engine.Move, slack float64) (plan Plan, payoffs int, err error) {
	lefts, rights := moves[engine.Left], moves[engine.Right]
	payoff := state.Payoff()
	worth := func(left, right int) float64 {
		payoffs++
		return payoff([2]engine.Move{lefts[left], rights[right]})
	}
	solution, err := zerosum.Search(ctx, zerosum.Game{Size: [2]int{len(lefts), len(rights)}, Payoff: worth}, slack)
	return Plan{Moves: moves, Mix: solution.Mix, Worth: worth}, payoffs, err
}

func legalMoves(state engine.State) (moves [2][]engine.Move) {
	for seat, chooses := range state.Wait().Choice {
		if moves[seat] = []engine.Move{0}; chooses {
			moves[seat] = state.Moves(engine.Seat(seat))
		}
	}
	return moves
}

// tactics is how simulated opponents choose. A plan is a function of the state
// alone, so the order in which workers ask changes no result.
type tactics struct {
	// recent holds plans by state, and rough by rounded state. The rough ones cost
	// far more to make, so they are kept where the others cannot crowd them out.
	recent, rough planCache
	// hasty trades the quality of play in large games for speed.
	hasty bool
	// effort counts the moves and payoffs that have been looked at.
	effort atomic.Int64
}

// plan returns the moves worth making in a state, and no Worth.
func (t *tactics) plan(ctx context.Context, state engine.State) (Plan, error) {
	if refilled := state.Refill(); refilled != nil {
		state = refilled // so that one plan serves at every strength
	}
	slack := roughSlack
	if t.hasty {
		slack = hastySlack
	}
	solve := func(state engine.State, moves [2][]engine.Move) (Plan, error) {
		plan, payoffs, err := solveChoice(ctx, state, moves, slack)
		if min(len(moves[engine.Left]), len(moves[engine.Right])) == 1 {
			payoffs *= effortPerStep // when one seat chooses, the rules look further ahead for each move
		}
		t.effort.Add(int64(payoffs))
		return plan, err
	}
	return t.recent.recall(state, func() (Plan, error) {
		moves := legalMoves(state)
		lefts, rights := len(moves[engine.Left]), len(moves[engine.Right])
		if t.effort.Add(int64(lefts + rights)); lefts*rights > zerosum.SmallGame {
			rough := rounded(state)
			plan, err := t.rough.recall(rough, func() (Plan, error) { return solve(rough, legalMoves(rough)) })
			if err != nil || plan.within(moves) {
				return plan, err
			}
		}
		return solve(state, moves)
	})
}

// planCache holds plans for all the workers, and starts afresh when it is full.
type planCache struct {
	mutex sync.Mutex
	plans map[engine.State]Plan
}

func (m *planCache) recall(state engine.State, work func() (Plan, error)) (Plan, error) {
	m.mutex.Lock()
	plan, known := m.plans[state]
	m.mutex.Unlock()
	if known {
		return plan, nil
	}
	plan, err := work()
	if err != nil {
		return Plan{}, err
	}
	plan = plan.trimmed()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.plans == nil || len(m.plans) >= maxPlans {
		m.plans = map[engine.State]Plan{}
	}
	m.plans[state] = plan
	return plan, nil
}

// trimmed returns only the moves that the plan plays.
func (p Plan) trimmed() (played Plan) {
	for seat, mix := range p.Mix {
		for i, share := range mix {
			if share > 0 {
				played.Moves[seat], played.Mix[seat] = append(played.Moves[seat], p.Moves[seat][i]), append(played.Mix[seat], share)
			}
		}
	}
	return played
}

func (p Plan) within(legal [2][]engine.Move) bool {
	for seat, moves := range p.Moves {
		if slices.ContainsFunc(moves, func(move engine.Move) bool { return !slices.Contains(legal[seat], move) }) {
			return false
		}
	}
	return true
}

// rounded returns the state with each gauge set down to one of roundLevels, as a GM could.
func rounded(state engine.State) engine.State {
	rough := state
	for _, seat := range engine.Seats {
		for _, track := range state.Standing(seat).Tracks {
			if i, isRound := slices.BinarySearch(roundLevels, track.Value); track.Style == engine.Gauge && !isRound {
				rough = rough.Obey(engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: roundLevels[i-1]}, nil)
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
