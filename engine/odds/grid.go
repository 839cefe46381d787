package odds

import "duelbox/engine"

// grid is a graph for rules with engine.Attrition. A position is a pattern,
// which is a state apart from its tracks, at a pair of strengths. A duel has a
// few dozen patterns at most, and the rules are run once for each.
type grid struct {
	// refilled numbers the patterns.
	refilled *stateGraph
	patterns []pattern
	// A pattern has so many cells, in rows of this width: a row for each strength
	// of the left seat, and a column for each of the right's.
	cells, width int
	tolls        []engine.Toll
}

// pattern is the ways on from one refilled state.
type pattern struct {
	// tolls is what each way costs, and next is the pattern that it leads to.
	tolls   []engine.Toll
	next    []position
	columns int
	// table stands in for tolls where they depend on strength.
	table engine.LossTable
}

func newGrid(strongest [2]int, room int) *grid {
	width := strongest[engine.Right] + 1
	return &grid{refilled: newStateGraph(room), cells: (strongest[engine.Left] + 1) * width, width: width}
}

func (g *grid) join(pattern position, left, right int) position {
	return position(int(pattern)*g.cells + left*g.width + right)
}

func (g *grid) split(at position) (pattern position, left, right int) {
	cell := int(at) % g.cells
	return at / position(g.cells), cell / g.width, cell % g.width
}

func (g *grid) find(state engine.State) position {
	strength := strengths(state)
	return g.join(g.refilled.find(state.Refill()), strength[engine.Left], strength[engine.Right])
}

func (g *grid) len() int      { return g.refilled.len() * g.cells }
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
	tolls := p.tolls
	if p.table != nil {
		g.tolls = p.table([2]int{left, right}, g.tolls[:0])
		tolls = g.tolls
	}
	next := p.next[0]
	for i, toll := range tolls {
		if p.table == nil {
			next = p.next[i]
		}
		into = append(into, step{g.join(next, max(left-toll.Left, 0), max(right-toll.Right, 0)), toll.Chance})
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
	outcomes, columns, err := successors(state)
	if err != nil {
		return nil, err
	}
	if p.columns = columns; columns == 0 {
		p.table = state.Losses()
	}
	before := strengths(state)
	for _, outcome := range outcomes {
		after := strengths(outcome.state)
		p.tolls = append(p.tolls, engine.Toll{Left: before[0] - after[0], Right: before[1] - after[1], Chance: outcome.chance})
		p.next = append(p.next, g.refilled.find(outcome.state.Refill()))
	}
	return p, nil
}

// ending drains the start's tracks as a GM could, the loser's last.
func (g *grid) ending(at position, start engine.State) engine.State {
	_, left, right := g.split(at)
	winner, state := g.turn(at).winner.Seat(), start
	for _, seat := range [2]engine.Seat{winner, winner.Other()} {
		loss := strengths(start)[seat] - [2]int{left, right}[seat]
		for _, track := range start.Standing(seat).Tracks {
			drained := min(loss, track.Value)
			state = state.Obey(engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: track.Value - drained}, nil)
			loss -= drained
		}
	}
	return state
}
