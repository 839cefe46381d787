package engine

import "duelbox/engine/keys"

// explorable is what solvers and the computer opponent need of a state.
type explorable interface {
	// Explore returns an empty Explorer for this state's duel.
	Explore() Explorer
	// Forget is the method of Forgetter, and changes nothing under other rules.
	Forget(seat Seat) State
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
const MaxRollWork = 1024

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

// Advancer is Rules that can roll a state in place. That is optional, and worth
// it where exact odds take many rolls: copying a state can cost more than the rule.
type Advancer[S comparable] interface {
	// Advance does to s what Roll does to its copy.
	Advance(s *S, face int, log *Log)
}

type rollingCopy[S comparable] struct{ Rules[S] }

func (r rollingCopy[S]) Advance(s *S, face int, log *Log) { *s = r.Roll(*s, face, log) }

func (t state[S]) Explore() Explorer {
	dice, ok := t.rules.(Advancer[S])
	if !ok {
		dice = rollingCopy[S]{t.rules}
	}
	return &explorer[S]{rules: t.rules, dice: dice, known: newStateSet[S](), recent: newStateSet[S]()}
}

// maxRecent is how many states between dice are remembered from one Roll to the
// next. Neighbouring positions share many, and this many fit a processor's cache.
const maxRecent = 200

type explorer[S comparable] struct {
	rules Rules[S]
	dice  Advancer[S]
	known stateSet[S]
	// stepTo is each position's place among the steps of this Roll, if it has one.
	stepTo []int32
	// recent is the states lately met between dice, with a junction for each.
	recent    stateSet[S]
	junctions []junction
	branches  []branch
	// queue is the junctions that chance has reached in this Roll.
	queue []int32
	// rolled is where each band of one die leads, and guesses where it last led.
	rolled  [keys.MaxSides]S
	guesses [keys.MaxSides]place
}

// place is a Position, or with its bits flipped, the number of a junction.
type place = int32

// junction is a state between two dice.
type junction struct {
	bands Bands
	sides uint8
	// waiting is the chance that has reached it and not yet gone on.
	waiting float64
	// Its bands are branches[from:to], once it has been rolled.
	from, to int
}

// branch is one band of a die.
type branch struct {
	to    place
	faces int32
}

func (e *explorer[S]) Find(s State) Position {
	t := s.(state[S])
	return Position(e.known.add(&t.s))
}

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
			next := e.rules.Choose(s, [2]Move{left, right}, nil)
			into = append(into, Step{To: Position(e.known.add(&next))})
		}
	}
	return into
}

// Roll goes breadth first, so that dice which reach the same state by different
// faces are followed once from there.
func (e *explorer[S]) Roll(at Position, into []Step) ([]Step, bool) {
	if len(e.junctions) > maxRecent {
		e.forget()
	}
	start, wait, first, work := &e.known.states[at], e.Wait(at), len(into), 0
	e.queue = append(e.queue[:0], e.newJunction(start, &wait.Die))
	e.junctions[e.queue[0]].waiting = 1
	for next := 0; next < len(e.queue); next++ {
		i := e.queue[next]
		if e.junctions[i].to == 0 {
			e.branchOut(i)
		}
		j := &e.junctions[i]
		if work += j.to - j.from; work > MaxRollWork {
			e.forget()
			return into, false
		}
		into = e.pour(j, into, first)
	}
	return into, true
}

func (e *explorer[S]) forget() {
	e.recent.reset()
	e.junctions, e.branches = e.junctions[:0], e.branches[:0]
}

// pour sends the chance at a junction on, to others and to the steps from first on.
func (e *explorer[S]) pour(from *junction, steps []Step, first int) []Step {
	chance := from.waiting / float64(from.sides)
	from.waiting = 0
	for _, b := range e.branches[from.from:from.to] {
		if b.to < 0 {
			next := &e.junctions[^b.to]
			if next.waiting == 0 {
				e.queue = append(e.queue, ^b.to)
			}
			next.waiting += chance * float64(b.faces)
		} else if i := first + int(e.stepTo[b.to]); i < len(steps) && steps[i].To == Position(b.to) {
			steps[i].Chance += chance * float64(b.faces)
		} else {
			e.stepTo[b.to] = int32(len(steps) - first)
			steps = append(steps, Step{Position(b.to), chance * float64(b.faces)})
		}
	}
	return steps
}

// branchOut rolls each band of a junction's die. Rolling them all before
// looking any up lets the processor overlap the work.
func (e *explorer[S]) branchOut(i int32) {
	s, j, from := &e.recent.states[i], &e.junctions[i], len(e.branches)
	for band, face := 0, 1; face <= int(j.sides); band++ {
		next := j.bands.end(face, int(j.sides)) + 1
		e.rolled[band] = *s
		e.dice.Advance(&e.rolled[band], face, nil)
		e.branches = append(e.branches, branch{faces: int32(next - face)})
		face = next
	}
	for band := range e.branches[from:] {
		to, rolled := &e.branches[from+band].to, &e.rolled[band]
		switch {
		case i == e.queue[0]: // the first die leads nowhere that another has
			*to = e.admit(rolled)
		case e.holds(e.guesses[band], rolled):
			*to = e.guesses[band]
		default:
			*to = e.locate(rolled)
			e.guesses[band] = *to
		}
	}
	e.junctions[i].from, e.junctions[i].to = from, len(e.branches)
	if more := e.Len() - len(e.stepTo); more > 0 {
		e.stepTo = append(e.stepTo, make([]int32, more)...)
	}
}

func (e *explorer[S]) holds(p place, s *S) bool {
	if p < 0 {
		return int(^p) < len(e.junctions) && e.recent.states[^p] == *s
	}
	return e.known.states[p] == *s
}

// locate returns the place of a state that a die has led to.
func (e *explorer[S]) locate(s *S) place {
	hash := e.known.hash(s)
	if at, ok := e.known.find(s, hash); ok {
		return at
	}
	if i, ok := e.recent.find(s, hash); ok {
		return ^i
	}
	p := e.admit(s)
	if p < 0 {
		e.recent.file(^p, hash)
	}
	return p
}

// admit gives a state a place, without looking for a junction that it has already.
func (e *explorer[S]) admit(s *S) place {
	wait := e.rules.Wait(*s)
	if wait.Fresh || wait.Die.Sides == 0 || wait.Winner != Undecided {
		return e.known.add(s)
	}
	return ^e.newJunction(s, &wait.Die)
}

func (e *explorer[S]) newJunction(s *S, die *Die) int32 {
	e.junctions = append(e.junctions, junction{})
	j := &e.junctions[len(e.junctions)-1]
	j.bands[0], j.bands[1], j.sides = die.Bands[0], die.Bands[1], die.Sides
	return e.recent.keep(s)
}
