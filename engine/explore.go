package engine

import (
	"hash/maphash"
	"slices"
)

// explorable is how solvers walk a ruleset's states without boxing each one.
type explorable interface {
	// Explore returns an empty Explorer for this state's duel.
	Explore() Explorer
}

// Position numbers a state within one Explorer, counting from 0.
type Position int32

// Step is a way from one position to another.
type Step struct {
	To Position
	// Chance is how likely the dice are to lead there. Choose leaves it 0.
	Chance float64
}

// MaxRollWork is how many bands of faces Explorer.Roll tries before it gives up.
const MaxRollWork = 8192

// Explorer maps the states of one duel. It keeps only those that a solver must
// stop at, and is for one goroutine.
type Explorer interface {
	// Find returns the position of a state of this duel.
	Find(state State) Position
	// State is the reverse of Find.
	State(at Position) State
	// Len is how many positions have been found.
	Len() int
	Wait(at Position) Wait
	// Roll follows the dice as far as the next turn, choice or result, and
	// appends a step to each. It reports false past MaxRollWork.
	Roll(at Position, into []Step) ([]Step, bool)
	// Choose appends a step for each pair of moves, the left seat's changing
	// slowest. A seat that does not choose is given one move, of any value.
	Choose(at Position, moves [2][]Move, into []Step) []Step
	// Moves appends the legal moves of a seat that the position waits for.
	Moves(at Position, seat Seat, into []Move) []Move
}

func (t state[S]) Explore() Explorer {
	seed := maphash.MakeSeed()
	return &explorer[S]{rules: t.rules, known: stateSet[S]{seed: seed}, midway: stateSet[S]{seed: seed}}
}

type explorer[S comparable] struct {
	rules Rules[S]
	known stateSet[S]
	// midway holds the states of one call of Roll, and flows what reaches each.
	midway stateSet[S]
	flows  []flow
}

// flow is the chance of reaching a state, less what has gone on through its die.
type flow struct {
	chance float64
	stop   bool
}

func (e *explorer[S]) Find(s State) Position   { return Position(e.known.add(s.(state[S]).s)) }
func (e *explorer[S]) State(at Position) State { return state[S]{e.rules, e.known.states[at]} }
func (e *explorer[S]) Len() int                { return len(e.known.states) }
func (e *explorer[S]) Wait(at Position) Wait   { return e.rules.Wait(e.known.states[at]) }

func (e *explorer[S]) Moves(at Position, seat Seat, into []Move) []Move {
	return e.rules.Moves(e.known.states[at], seat, into)
}

func (e *explorer[S]) Choose(at Position, moves [2][]Move, into []Step) []Step {
	s := e.known.states[at]
	for _, left := range moves[Left] {
		for _, right := range moves[Right] {
			into = append(into, Step{To: Position(e.known.add(e.rules.Choose(s, [2]Move{left, right}, nil)))})
		}
	}
	return into
}

// Roll goes breadth first, so that dice which reach the same state by
// different faces are followed once from there.
func (e *explorer[S]) Roll(at Position, into []Step) ([]Step, bool) {
	e.midway.reset()
	e.flows = e.flows[:0]
	start := e.known.states[at]
	wait := e.rules.Wait(start)
	work := e.spread(start, &wait.Die, 1)
	for again := true; again; {
		again = false
		for i := 0; i < len(e.flows); i++ {
			f := &e.flows[i]
			if f.stop || f.chance == 0 {
				continue
			}
			s := e.midway.states[i]
			wait = e.rules.Wait(s)
			if f.stop = wait.Fresh || !wait.Rolls() || wait.Winner != Undecided; f.stop {
				continue
			}
			chance := f.chance
			f.chance, again = 0, true
			if work += e.spread(s, &wait.Die, chance); work > MaxRollWork {
				return into, false
			}
		}
	}
	for i, f := range e.flows {
		if f.stop {
			into = append(into, Step{Position(e.known.add(e.midway.states[i])), f.chance})
		}
	}
	return into, true
}

// spread shares a chance among the bands of a die, and returns how many there are.
func (e *explorer[S]) spread(s S, die *Die, chance float64) (bands int) {
	each := chance / float64(die.Sides)
	for face := 1; face <= int(die.Sides); bands++ {
		next := die.BandEnd(face) + 1
		i := e.midway.add(e.rules.Roll(s, face, nil))
		if i == len(e.flows) {
			e.flows = append(e.flows, flow{})
		}
		e.flows[i].chance += each * float64(next-face)
		face = next
	}
	return bands
}

// stateSet numbers states in the order in which they are added. Unlike a map
// beside a slice, it holds each state once and hashes it once.
type stateSet[S comparable] struct {
	seed   maphash.Seed
	states []S
	// slots is an open-addressed table, at most half full, of numbers plus 1.
	slots []int32
}

func (t *stateSet[S]) add(s S) int {
	if 2*len(t.states) >= len(t.slots) {
		t.grow()
	}
	mask := uint(len(t.slots) - 1)
	for i := uint(maphash.Comparable(t.seed, s)); ; i++ {
		slot := &t.slots[i&mask]
		if *slot == 0 {
			t.states = append(t.states, s)
			*slot = int32(len(t.states))
			return len(t.states) - 1
		}
		if t.states[*slot-1] == s {
			return int(*slot - 1)
		}
	}
}

func (t *stateSet[S]) grow() {
	old := t.states
	t.slots = make([]int32, max(256, 2*len(t.slots)))
	t.states = slices.Grow([]S(nil), len(t.slots)/2)
	for _, s := range old {
		t.add(s)
	}
}

func (t *stateSet[S]) reset() {
	t.states = t.states[:0]
	clear(t.slots)
}
