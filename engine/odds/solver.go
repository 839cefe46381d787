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
	maxSweeps = 20_000
	// gridSweeps bounds it for several positions of a grid that lead back to each
	// other, as when a blow can do no damage. Every cell has such a group.
	gridSweeps = 40
	// quickSweeps is how many sweeps may jump to the value that a repeating turn
	// would have if the mixes stayed as they are. That is Newton's method, which
	// takes a few sweeps but is not sure to settle.
	quickSweeps = 8
	// solved is the mark of a position whose value is known.
	solved = math.MaxInt32
)

// value is each seat's chance of winning. A duel that never ends is a draw.
type value [2]float64

func certain(outcome engine.Outcome) (v value) {
	if seat := outcome.Seat(); seat != engine.Nobody {
		v[seat] = 1
	}
	return v
}

func (v value) lead() float64 { return v[engine.Left] - v[engine.Right] }

func (v value) chances(exact bool) Chances {
	c := Chances{Left: min(v[engine.Left], 1), Right: min(v[engine.Right], 1), Exact: exact}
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
	// order lists solved positions, each after all that it leads to, apart
	// from those that lead back.
	order []position

	games   zerosum.Solver
	payoffs []float64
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
		v[engine.Left] += outcome.chance * next[engine.Left]
		v[engine.Right] += outcome.chance * next[engine.Right]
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
		s.order = append(s.order, at)
		return solved, nil
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.expand(at)
	if err != nil {
		return 0, err
	}
	s.fit()
	s.open = append(s.open, n)
	mark, lowest := int32(len(s.open)), int32(solved)
	s.marks[at] = mark
	for i := n.from; i < n.to; i++ {
		next := s.steps[i].to
		reached := s.marks[next]
		if reached == 0 {
			if reached, err = s.visit(ctx, next); err != nil {
				return 0, err
			}
		}
		lowest = min(lowest, reached)
	}
	if lowest < mark {
		return lowest, nil
	}
	group := s.open[mark-1:]
	if err := s.settle(ctx, group, lowest == mark); err != nil {
		return 0, err
	}
	for _, member := range slices.Backward(group) {
		s.marks[member.at] = solved
		s.order = append(s.order, member.at)
	}
	s.open, s.steps = s.open[:mark-1], s.steps[:n.from]
	return solved, nil
}

// settle finds the values of a group of positions. If they repeat, it starts
// from a draw and lets the duel last one more turn until nothing changes.
func (s *solver) settle(ctx context.Context, group []node, repeats bool) error {
	sweeps := maxSweeps
	if _, onGrid := s.graph.(*grid); onGrid && len(group) > 1 {
		sweeps = gridSweeps
	}
	for sweep := range sweeps {
		change := 0.0
		for _, n := range slices.Backward(group) {
			v := s.expected(n, sweep < quickSweeps)
			old := s.values[n.at]
			// Equally good mixes can differ in how often they draw, so the lead
			// must settle fully and its parts only nearly.
			change = max(change, math.Abs(v.lead()-old.lead()), math.Abs(v[engine.Left]-old[engine.Left])/100)
			s.values[n.at] = v
		}
		if !repeats || change < settled*float64(sweep) {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return errTooLarge
}

// expected is a node's value by those known so far. With skipRepeats, steps that
// lead straight back to it are left out, as if they were played again.
func (s *solver) expected(n node, skipRepeats bool) value {
	var left, right, total float64
	for _, step := range s.played(n) {
		if !skipRepeats || step.to != n.at {
			next := &s.values[step.to]
			left += step.chance * next[engine.Left]
			right += step.chance * next[engine.Right]
			total += step.chance
		}
	}
	if total == 0 {
		return s.values[n.at]
	}
	return value{left / total, right / total}
}

// expand adds the ways on from an undecided position to s.steps.
func (s *solver) expand(at position) (n node, err error) {
	n = node{at: at, from: len(s.steps)}
	s.steps, n.columns, err = s.graph.expand(at, s.steps)
	n.to = len(s.steps)
	return n, err
}

// played returns a node's steps, each with its chance under best play.
func (s *solver) played(n node) []step {
	steps := s.steps[n.from:n.to]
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
	for _, step := range s.steps[n.from:n.to] {
		s.payoffs = append(s.payoffs, s.values[step.to].lead())
	}
	return s.games.Solve(s.payoffs, n.columns).Mix
}

// revisit returns the node of a solved position, good until the next call.
func (s *solver) revisit(at position) node {
	s.steps = s.steps[:0]
	n, _ := s.expand(at) // it went well the first time
	return n
}

// plan returns best play at a solved choice between these moves.
func (s *solver) plan(at position, moves [2][]engine.Move) Plan {
	n := s.revisit(at)
	plan := Plan{Moves: moves, Worth: func(left, right int) float64 { return s.payoffs[left*n.columns+right] }}
	for seat, mix := range s.mix(n) {
		plan.Mix[seat] = slices.Clone(mix)
	}
	return plan
}

// endings follows best play forward from a solved state. Whatever chance
// flows back to an earlier position is carried on by another sweep.
func (s *solver) endings(ctx context.Context, start engine.State) (endings, error) {
	ends := endings{total: 1}
	reach := make([]float64, len(s.values))
	reach[s.graph.find(start)] = 1
	for range maxSweeps {
		for _, at := range slices.Backward(s.order) {
			if reach[at] == 0 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return endings{}, err
			}
			turn := s.graph.turn(at)
			if turn.decided {
				continue
			}
			visits := pass(at, s.played(s.revisit(at)), reach)
			if turn.fresh {
				ends.turns += visits
			}
		}
		if !slices.ContainsFunc(s.order, func(at position) bool {
			return reach[at] > settled && !s.graph.turn(at).decided
		}) {
			break
		}
	}
	for _, at := range s.order {
		if reach[at] > 0 && s.graph.turn(at).winner.Seat() != engine.Nobody {
			ends.add(s.graph.ending(at, start), reach[at])
		}
	}
	return ends, nil
}

// pass moves the chance of reaching a position on along its steps, and returns
// how often the position is expected to come up, repeats included.
func pass(at position, steps []step, reach []float64) float64 {
	visits, leaves := reach[at], 0.0
	for _, step := range steps {
		if step.to != at {
			leaves += step.chance
		}
	}
	if leaves > 0 {
		visits /= leaves
		for _, step := range steps {
			reach[step.to] += visits * step.chance
		}
	}
	reach[at] = 0
	return visits
}
