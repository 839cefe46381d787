package odds

import (
	"fmt"
	"slices"

	"duelbox/engine"
)

// grid is a graph for rules with engine.Attrition. A position is a pattern,
// which is a state apart from its tracks, at a pair of strengths. A duel has a
// few dozen patterns at most, and the rules are run once for each.
type grid struct {
	// refilled numbers the patterns.
	refilled *stateGraph
	patterns []pattern
	// answers holds one pattern for each set of outcomes that a seat may choose among alone.
	answers map[string]position
	// A pattern has so many cells, in rows of this width: a row for each strength
	// of the left seat, and a column for each of the right's.
	cells, width position
	// losses is nil if the dice take no account of strength. Tolls is its buffer.
	losses engine.LossTable[engine.State]
	tolls  []engine.Toll
}

// pattern is the ways on from one refilled state.
type pattern struct {
	// tolls is what each way costs, and next is the pattern that it leads to.
	// Where grid.losses gives the tolls, they all lead to next[0].
	tolls   []engine.Toll
	next    []position
	columns int
}

func newGrid(start engine.State, strongest [2]int, room int) *grid {
	width := position(strongest[engine.Right] + 1)
	return &grid{
		refilled: newStateGraph(room), answers: map[string]position{}, losses: start.Losses(),
		cells: position(strongest[engine.Left]+1) * width, width: width,
	}
}

func (g *grid) join(pattern position, left, right int32) position {
	return pattern*g.cells + position(left)*g.width + position(right)
}

func (g *grid) split(at position) (pattern position, left, right int32) {
	cell := at % g.cells
	return at / g.cells, int32(cell / g.width), int32(cell % g.width)
}

func (g *grid) find(state engine.State) position {
	strength := strengths(state)
	return g.join(g.refilled.find(state.Refill()), int32(strength[engine.Left]), int32(strength[engine.Right]))
}

func (g *grid) len() int      { return g.refilled.len() * int(g.cells) }
func (g *grid) crowded() bool { return g.len() > 2*g.refilled.room }

func (g *grid) turn(at position) turn {
	pattern, left, right := g.split(at)
	if winner := engine.Beaten(left == 0, right == 0); winner != engine.Undecided {
		return turn{winner: winner, decided: true}
	}
	return g.refilled.turn(pattern)
}

func (g *grid) expand(at position, into []step) ([]step, int, error) {
	number, left, right := g.split(at)
	p, err := g.pattern(number)
	if err != nil {
		return into, 0, err
	}
	for i, toll := range p.tolls {
		into = append(into, step{g.join(p.next[i], max(left-toll.Left, 0), max(right-toll.Right, 0)), toll.Chance})
	}
	if p.tolls == nil {
		g.tolls = g.losses(g.refilled.states[number], [2]int{int(left), int(right)}, g.tolls[:0])
		// This is join, unrolled, since the exact odds spend much of their time here.
		corner, width := p.next[0]*g.cells, g.width
		for _, toll := range g.tolls {
			into = append(into, step{corner + position(max(left-toll.Left, 0))*width + position(max(right-toll.Right, 0)), toll.Chance})
		}
	}
	return into, p.columns, nil
}

// pattern runs the rules from a refilled state, the first time that it is asked for.
func (g *grid) pattern(number position) (*pattern, error) {
	for len(g.patterns) <= int(number) {
		g.patterns = append(g.patterns, pattern{})
	}
	p, state := &g.patterns[number], g.refilled.states[number]
	if p.next != nil {
		return p, nil
	}
	if g.losses != nil && state.Wait().Rolls() {
		// All faces lead to the same pattern, so any will do.
		for state = state.Roll(1, nil); !isStop(state.Wait()); {
			state = state.Roll(1, nil)
		}
		p.next = []position{g.number(state)}
		return p, nil
	}
	outcomes, columns, err := successors(state)
	if err != nil {
		return nil, err
	}
	before := strengths(state)
	for _, outcome := range outcomes {
		after := strengths(outcome.state)
		p.tolls = append(p.tolls, engine.Toll{Left: int32(before[0] - after[0]), Right: int32(before[1] - after[1]), Chance: outcome.chance})
		p.next = append(p.next, g.number(outcome.state))
	}
	p.columns = columns
	return p, nil
}

// number returns the pattern of a state, or another that has the same value. When a
// seat answers a move in mid-turn, only the outcomes that it can choose among
// matter. The ring is symmetric, so the answers to all five stances are one pattern.
func (g *grid) number(state engine.State) position {
	state = state.Refill()
	wait := state.Wait()
	if wait.Fresh || wait.Choice[engine.Left] == wait.Choice[engine.Right] {
		return g.refilled.find(state)
	}
	var saved []string
	outcomes, _, _ := successors(state) // only dice can fail
	for _, outcome := range outcomes {
		saved = append(saved, string(outcome.state.Save()))
	}
	slices.Sort(saved)
	key := fmt.Sprint(wait.Choice, saved)
	if _, known := g.answers[key]; !known {
		g.answers[key] = g.refilled.find(state)
	}
	return g.answers[key]
}

// ending drains the start's tracks as a GM could, the loser's last.
func (g *grid) ending(at position, start engine.State) engine.State {
	_, left, right := g.split(at)
	winner, state := g.turn(at).winner.Seat(), start
	for _, seat := range [2]engine.Seat{winner, winner.Other()} {
		loss := strengths(start)[seat] - int([2]int32{left, right}[seat])
		for _, set := range engine.Damage(seat, start.Standing(seat).Tracks, 0, loss) {
			state = state.Obey(set, nil)
		}
	}
	return state
}
