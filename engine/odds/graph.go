package odds

import (
	"slices"

	"duelbox/engine"
)

// maxRolls is how many faces followDice tries before it gives up.
const maxRolls = 12_000

// position numbers a point in a duel at which the solver stops: the start of a
// turn, a choice, the dice after a choice, or a result.
type position int32

// step is a way from one position to another.
type step struct {
	to position
	// chance is how likely the step is. At a choice, the solver fills it in.
	chance float64
}

// turn is what the solver needs to know of a position's engine.Wait.
type turn struct {
	winner         engine.Outcome
	decided, fresh bool
}

func turnOf(wait engine.Wait) turn { return turn{wait.Winner, decided(wait), wait.Fresh} }

// graph maps the positions of one duel as they are needed.
type graph interface {
	// find returns the position of a state.
	find(state engine.State) position
	// len is more than any position found so far.
	len() int
	turn(at position) turn
	// expand appends the steps from an undecided position. A choice has a step for
	// each pair of moves, in rows as long as columns. For dice, columns is 0.
	expand(at position, into []step) (steps []step, columns int, err error)
	// ending returns the state at a position where a seat has won, given a state
	// that leads there.
	ending(at position, start engine.State) engine.State
	// crowded reports whether it is time to start afresh, since each of the GM's
	// changes can add a duel's worth of positions.
	crowded() bool
}

// stateGraph is a graph for any rules, with a position for each state.
type stateGraph struct {
	states    []engine.State
	turns     []turn
	positions map[engine.State]position
	// rolled keeps the steps of the dice from each position, which are costly to find.
	rolled map[position][]step
	// room is the most positions that it may hold.
	room int
}

func newStateGraph(room int) *stateGraph {
	return &stateGraph{positions: map[engine.State]position{}, rolled: map[position][]step{}, room: room}
}

func (g *stateGraph) find(state engine.State) position {
	state = state.Simplify()
	at, known := g.positions[state]
	if !known {
		at = position(len(g.states))
		g.positions[state] = at
		g.states, g.turns = append(g.states, state), append(g.turns, turnOf(state.Wait()))
	}
	return at
}

func (g *stateGraph) len() int              { return len(g.states) }
func (g *stateGraph) turn(at position) turn { return g.turns[at] }
func (g *stateGraph) crowded() bool         { return len(g.states) > g.room/2 }

func (g *stateGraph) ending(at position, _ engine.State) engine.State { return g.states[at] }

func (g *stateGraph) expand(at position, into []step) ([]step, int, error) {
	if steps, known := g.rolled[at]; known {
		return append(into, steps...), 0, nil
	}
	if len(g.states) > g.room {
		return into, 0, errTooLarge
	}
	outcomes, columns, err := successors(g.states[at])
	for _, outcome := range outcomes {
		into = append(into, step{g.find(outcome.state), outcome.chance})
	}
	if columns == 0 && err == nil {
		g.rolled[at] = slices.Clone(into[len(into)-len(outcomes):])
	}
	return into, columns, err
}

// outcome is a state that may come next.
type outcome struct {
	state  engine.State
	chance float64
}

// successors runs the rules from one position to the next. Its results are laid
// out as those of graph.expand are.
func successors(state engine.State) (outcomes []outcome, columns int, err error) {
	if state.Wait().Rolls() {
		outcomes, err = followDice(state)
		return outcomes, 0, err
	}
	moves := legalMoves(state)
	for _, left := range moves[engine.Left] {
		for _, right := range moves[engine.Right] {
			outcomes = append(outcomes, outcome{state: state.Choose([2]engine.Move{left, right}, nil)})
		}
	}
	return outcomes, len(moves[engine.Right]), nil
}

// isStop reports whether a run of dice has come to its end.
func isStop(wait engine.Wait) bool { return wait.Fresh || !wait.Rolls() || decided(wait) }

// followDice rolls as far as the next turn, choice or result. It goes a die at a
// time, so that faces which add up to the same state are followed only once.
func followDice(start engine.State) (ends []outcome, err error) {
	rolls, places := 0, map[engine.State]int{}
	for reached := []outcome{{start, 1}}; len(reached) > 0; clear(places) {
		var next []outcome
		for _, from := range reached {
			wait := from.state.Wait()
			if rolls > 0 && isStop(wait) {
				ends = append(ends, from)
				continue
			}
			sides, i := int(wait.Die.Sides), -1
			for face := 1; face <= sides; face++ {
				// Neighbouring faces often come to the same, which saves a look in the map.
				if state := from.state.Roll(face, nil); i < 0 || state != next[i].state {
					var known bool
					if i, known = places[state]; !known {
						i, next = len(next), append(next, outcome{state: state})
						places[state] = i
					}
				}
				next[i].chance += from.chance / float64(sides)
			}
			rolls += sides
			if rolls > maxRolls {
				return nil, errTooLarge
			}
		}
		reached = next
	}
	return ends, nil
}
