package odds

import (
	"context"
	"math"
	"slices"

	"duelbox/engine"
	"duelbox/engine/odds/zerosum"
)

const (
	// settled is the change below which a repeating turn has found its value. It
	// widens with each sweep, so that rounding cannot keep the search going.
	settled = 1e-13
	// maxSweeps bounds the search for that value.
	maxSweeps = 200
	// newtonSweeps is how many sweeps are followed by a jump to the values that a
	// group would have if the mixes stayed as they are. That is Newton's method,
	// which takes only a few sweeps but is not sure to settle.
	newtonSweeps = 12
	// maxGroup is the most positions that may lead back to each other.
	maxGroup = 200
	// solved is the mark of a position whose value is known.
	solved = math.MaxInt32
)

// value is each seat's chance of winning. A duel that never ends is a draw.
type value struct{ left, right float64 }

func certain(outcome engine.Outcome) (v value) {
	switch outcome {
	case engine.LeftWins:
		v.left = 1
	case engine.RightWins:
		v.right = 1
	}
	return v
}

// plus adds another value, weighted by its chance.
func (v value) plus(chance float64, other value) value {
	return value{v.left + chance*other.left, v.right + chance*other.right}
}

func (v value) lead() float64 { return v.left - v.right }

func (v value) chances(exact bool) Chances {
	c := Chances{Left: min(v.left, 1), Right: min(v.right, 1), Exact: exact}
	// Less than this is the rounding of many sums.
	if draw := 1 - c.Left - c.Right; draw > 1e-10 {
		c.Draw = draw
	}
	return c
}

// solver finds exact values, working back from the duel's ends. Positions that
// can lead back to each other are found by Tarjan's algorithm and solved together.
type solver struct {
	graph graph
	// values and marks are indexed by position. A mark is 0, solved, or the
	// position's place in open, counting from 1.
	values []value
	marks  []int32
	// open is the positions begun and not solved, and steps is all of theirs.
	open  []node
	steps []step
	// order lists the solved positions a group at a time, each group after all
	// that it leads to.
	order  []position
	groups []solvedGroup

	// The rest is working space, which is kept to save allocations.
	loops   loops
	visits  []float64
	exits   []value
	games   zerosum.Solver
	payoffs []float64
}

// solvedGroup is one position, or several that lead back to each other.
type solvedGroup struct {
	// first is where it starts in solver.order.
	first int32
	// repeats is set if any of its steps stays within it.
	repeats bool
}

// node is a position with its ways on, which are solver.steps[from:to].
type node struct {
	at       position
	from, to int
	// columns is how many moves the right seat has, or 0 if dice are rolled.
	columns int
}

// solve returns the position of a state, with its value known.
func (s *solver) solve(ctx context.Context, state engine.State) (position, error) {
	at := s.graph.find(state)
	if s.fit(); s.marks[at] == solved {
		return at, nil
	}
	_, err := s.visit(ctx, at)
	for _, n := range s.open {
		s.marks[n.at], s.values[n.at] = 0, value{}
	}
	s.open, s.steps = s.open[:0], s.steps[:0]
	return at, err
}

// value solves any state, even one that is part of the way through a turn's dice.
func (s *solver) value(ctx context.Context, state engine.State) (v value, err error) {
	outcomes := []outcome{{state, 1}}
	if !isStop(state.Wait()) {
		if outcomes, err = followDice(state); err != nil {
			return v, err
		}
	}
	for _, outcome := range outcomes {
		wait := outcome.state.Wait()
		next := certain(wait.Winner)
		if !decided(wait) {
			at, err := s.solve(ctx, outcome.state)
			if err != nil {
				return v, err
			}
			next = s.values[at]
		}
		v = v.plus(outcome.chance, next)
	}
	return v, nil
}

// fit makes room for the positions found so far.
func (s *solver) fit() {
	if more := s.graph.len() - len(s.marks); more > 0 {
		s.marks = append(s.marks, make([]int32, more)...)
		s.values = append(s.values, make([]value, more)...)
	}
}

// visit solves a position, unless it leads back to one that is still open. It
// returns the lowest mark that it leads to.
func (s *solver) visit(ctx context.Context, at position) (int32, error) {
	if turn := s.graph.turn(at); turn.decided {
		s.values[at], s.marks[at] = certain(turn.winner), solved
		return solved, nil
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := s.begin(at); err != nil {
		return 0, err
	}
	mark, lowest := s.marks[at], int32(solved)
	for _, step := range s.stepsOf(s.open[mark-1]) {
		reached := s.marks[step.to]
		if reached == 0 {
			var err error
			if reached, err = s.visit(ctx, step.to); err != nil {
				return 0, err
			}
		}
		lowest = min(lowest, reached)
	}
	if lowest < mark {
		return lowest, nil
	}
	group := s.open[mark-1:]
	if lowest > mark {
		s.values[at] = s.expected(group[0])
	} else if err := s.settle(group); err != nil {
		return 0, err
	}
	s.groups = append(s.groups, solvedGroup{int32(len(s.order)), lowest == mark})
	for _, member := range group {
		s.order = append(s.order, member.at)
	}
	s.finish(group)
	return solved, nil
}

// begin opens an undecided position, and finds the ways on from it.
func (s *solver) begin(at position) (err error) {
	n := node{at: at, from: len(s.steps)}
	s.steps, n.columns, err = s.graph.expand(at, s.steps)
	n.to = len(s.steps)
	s.fit()
	s.open = append(s.open, n)
	s.marks[at] = int32(len(s.open))
	return err
}

// finish marks the last of the open positions as solved.
func (s *solver) finish(group []node) {
	for _, member := range group {
		s.marks[member.at] = solved
	}
	s.open, s.steps = s.open[:len(s.open)-len(group)], s.steps[:group[0].from]
}

func (s *solver) stepsOf(n node) []step { return s.steps[n.from:n.to] }

// settle finds the values of a group of positions that lead back to each other.
// It starts from a draw, and lets the duel last one more turn until nothing changes.
func (s *solver) settle(group []node) error {
	for sweep := 0; sweep < maxSweeps && len(group) <= maxGroup; sweep++ {
		change := 0.0
		for _, n := range slices.Backward(group) {
			v, old := s.expected(n), s.values[n.at]
			// Equally good mixes can differ in how often they draw, so the lead
			// must settle fully and its parts only nearly.
			change = max(change, math.Abs(v.lead()-old.lead()), math.Abs(v.left-old.left)/100)
			s.values[n.at] = v
		}
		if change < settled*float64(sweep) {
			return nil
		}
		if sweep < newtonSweeps {
			s.followLoops(group)
			for i, n := range group {
				v := s.exits[i]
				for to, count := range s.loops.row(i) {
					v = v.plus(count, s.exits[to])
				}
				s.values[n.at] = v
			}
		}
	}
	return errTooLarge
}

// followLoops fills in s.loops for an open group, by the chances that its steps
// now have. It also puts in s.exits what each member gets from the steps that leave the group.
func (s *solver) followLoops(group []node) {
	s.loops.reset(len(group))
	s.exits = s.exits[:0]
	first := s.marks[group[0].at]
	for i, n := range group {
		var exit value
		for _, step := range s.stepsOf(n) {
			if mark := s.marks[step.to]; mark == solved {
				exit = exit.plus(step.chance, s.values[step.to])
			} else {
				s.loops.row(i)[mark-first] += step.chance
			}
		}
		s.exits = append(s.exits, exit)
	}
	s.loops.close()
}

// expected is a node's value by those known so far.
func (s *solver) expected(n node) (v value) {
	for _, step := range s.played(n) {
		v = v.plus(step.chance, s.values[step.to])
	}
	return v
}

// played returns a node's steps, each with its chance under best play.
func (s *solver) played(n node) []step {
	steps := s.stepsOf(n)
	if n.columns > 0 {
		mix := s.mix(n)
		for row, left := range mix[engine.Left] {
			for column, right := range mix[engine.Right] {
				steps[row*n.columns+column].chance = left * right
			}
		}
	}
	return steps
}

// mix solves the game at a choice, by the values known so far.
func (s *solver) mix(n node) [2][]float64 {
	s.payoffs = s.payoffs[:0]
	for _, step := range s.stepsOf(n) {
		s.payoffs = append(s.payoffs, s.values[step.to].lead())
	}
	return s.games.Solve(s.payoffs, n.columns).Mix
}

// reopen returns the nodes of some solved positions. The caller must finish them.
func (s *solver) reopen(positions ...position) []node {
	for _, at := range positions {
		_ = s.begin(at) // it went well the first time
	}
	return s.open
}

// plan returns best play at a solved choice between these moves.
func (s *solver) plan(at position, moves [2][]engine.Move) Plan {
	group := s.reopen(at)
	defer s.finish(group)
	columns := group[0].columns
	plan := Plan{Moves: moves, Worth: func(left, right int) float64 { return s.payoffs[left*columns+right] }}
	for seat, mix := range s.mix(group[0]) {
		plan.Mix[seat] = slices.Clone(mix)
	}
	return plan
}

// endings follows best play forward from a solved state, and adds up where it ends.
func (s *solver) endings(ctx context.Context, start engine.State) (endings, error) {
	ends := endings{total: 1}
	reach := make([]float64, len(s.values))
	reach[s.graph.find(start)] = 1
	end := int32(len(s.order))
	for _, g := range slices.Backward(s.groups) {
		group := s.order[g.first:end]
		if end = g.first; slices.ContainsFunc(group, func(at position) bool { return reach[at] > 0 }) {
			if err := ctx.Err(); err != nil {
				return endings{}, err
			}
			ends.turns += s.spread(s.reopen(group...), g.repeats, reach)
		}
	}
	for at, chance := range reach {
		if chance > 0 && s.graph.turn(position(at)).winner.Seat() != engine.Nobody {
			ends.add(s.graph.ending(position(at), start), chance)
		}
	}
	return ends, nil
}

// spread passes the chance of reaching a reopened group on to the positions that
// follow it. It returns how many turns are expected to begin within the group.
func (s *solver) spread(group []node, repeats bool, reach []float64) (turns float64) {
	defer s.finish(group)
	for _, n := range group {
		s.played(n)
	}
	if repeats {
		s.followLoops(group)
	}
	s.visits = s.visits[:0]
	for i, n := range group {
		visits := reach[n.at]
		for from := 0; repeats && from < len(group); from++ {
			visits += reach[group[from].at] * s.loops.row(from)[i]
		}
		s.visits = append(s.visits, visits)
	}
	for i, visits := range s.visits {
		if s.graph.turn(group[i].at).fresh {
			turns += visits
		}
		for _, step := range s.stepsOf(group[i]) {
			reach[step.to] += visits * step.chance
		}
	}
	return turns
}
