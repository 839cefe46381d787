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
	// keptSteps is how many steps of the dice are kept for a second use: half a
	// megabyte, and all of a usual duel without choices.
	keptSteps = 1 << 15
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
	if draw := 1 - c.Left - c.Right; draw > 1e-12 {
		c.Draw = draw
	}
	return c
}

// solver finds exact values, working back from the duel's ends. Positions that
// can lead back to each other are found by Tarjan's algorithm and solved together.
type solver struct {
	explorer engine.Explorer
	// room is the most positions that it may find.
	room int
	// values and marks are indexed by position. A mark is 0, solved, or the
	// position's place in open, counting from 1.
	values []value
	marks  []int32
	// open is the positions begun and not solved, and steps is all of theirs.
	open  []node
	steps []engine.Step
	// order lists solved positions, each after all that it leads to, apart
	// from those that lead back.
	order []engine.Position

	kept      map[engine.Position][]engine.Step
	keptCount int

	games   zerosum.Solver
	moves   [2][]engine.Move
	payoffs []float64
}

// node is a position with its ways on, which are solver.steps[from:to].
type node struct {
	at       engine.Position
	from, to int
	// columns is how many moves the right seat has, or 0 if dice are rolled.
	columns int
}

func (s *solver) solve(ctx context.Context, at engine.Position) error {
	s.fit()
	if s.marks[at] == solved {
		return nil
	}
	_, err := s.visit(ctx, at)
	for _, n := range s.open {
		s.marks[n.at], s.values[n.at] = 0, value{}
	}
	s.open, s.steps = s.open[:0], s.steps[:0]
	return err
}

// fit makes room for the positions found so far.
func (s *solver) fit() {
	more := s.explorer.Len() - len(s.marks)
	s.marks = append(s.marks, make([]int32, more)...)
	s.values = append(s.values, make([]value, more)...)
}

// visit solves a position, unless it leads back to one that is still open. It
// returns the lowest mark that it leads to.
func (s *solver) visit(ctx context.Context, at engine.Position) (int32, error) {
	wait := s.explorer.Wait(at)
	if decided(wait) {
		s.values[at], s.marks[at] = certain(wait.Winner), solved
		s.order = append(s.order, at)
		return solved, nil
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	n, ok := s.expand(at, wait)
	if !ok || s.explorer.Len() > s.room {
		return 0, errTooLarge
	}
	s.fit()
	s.open = append(s.open, n)
	mark, lowest := int32(len(s.open)), int32(solved)
	s.marks[at] = mark
	for i := n.from; i < n.to; i++ {
		next := s.steps[i].To
		reached := s.marks[next]
		if reached == 0 {
			var err error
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
	for sweep := range maxSweeps {
		change := 0.0
		for _, n := range slices.Backward(group) {
			var v value
			for _, step := range s.played(n) {
				next := &s.values[step.To]
				v[engine.Left] += step.Chance * next[engine.Left]
				v[engine.Right] += step.Chance * next[engine.Right]
			}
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

// expand adds the ways on from an undecided position to s.steps.
func (s *solver) expand(at engine.Position, wait engine.Wait) (n node, ok bool) {
	n = node{at: at, from: len(s.steps)}
	if wait.Rolls() {
		ok = s.roll(at)
	} else {
		for _, seat := range engine.Seats {
			s.moves[seat] = append(s.moves[seat][:0], 0)
			if wait.Choice[seat] {
				s.moves[seat] = s.explorer.Moves(at, seat, s.moves[seat][:0])
			}
		}
		s.steps = s.explorer.Choose(at, s.moves, s.steps)
		n.columns, ok = len(s.moves[engine.Right]), true
	}
	n.to = len(s.steps)
	return n, ok
}

func (s *solver) roll(at engine.Position) (ok bool) {
	if steps, ok := s.kept[at]; ok {
		s.steps = append(s.steps, steps...)
		return true
	}
	from := len(s.steps)
	if s.steps, ok = s.explorer.Roll(at, s.steps); ok && s.keptCount < keptSteps {
		s.kept[at] = slices.Clone(s.steps[from:])
		s.keptCount += len(s.steps) - from
	}
	return ok
}

// played returns a node's steps, each with its chance under best play.
func (s *solver) played(n node) []engine.Step {
	steps := s.steps[n.from:n.to]
	if n.columns > 0 {
		mix := s.mix(n)
		for row, left := range mix[engine.Left] {
			for column, right := range mix[engine.Right] {
				steps[row*n.columns+column].Chance = left * right
			}
		}
	}
	return steps
}

// mix solves the game at a choice, by the values known so far.
func (s *solver) mix(n node) [2][]float64 {
	s.payoffs = s.payoffs[:0]
	for _, step := range s.steps[n.from:n.to] {
		s.payoffs = append(s.payoffs, s.values[step.To].lead())
	}
	return s.games.Solve(s.payoffs, n.columns).Mix
}

// revisit returns the node of a solved position, good until the next call.
func (s *solver) revisit(at engine.Position, wait engine.Wait) node {
	s.steps = s.steps[:0]
	n, _ := s.expand(at, wait) // it went well the first time
	return n
}

// plan returns best play at a solved choice.
func (s *solver) plan(at engine.Position) Plan {
	n := s.revisit(at, s.explorer.Wait(at))
	plan := Plan{Worth: func(left, right int) float64 { return s.payoffs[left*n.columns+right] }}
	for seat, mix := range s.mix(n) {
		plan.Moves[seat], plan.Mix[seat] = slices.Clone(s.moves[seat]), slices.Clone(mix)
	}
	return plan
}

// endings follows best play forward from a solved position. Whatever chance
// flows back to an earlier position is carried on by another sweep.
func (s *solver) endings(ctx context.Context, start engine.Position) (endings, error) {
	ends := endings{total: 1}
	reach := make([]float64, len(s.values))
	reach[start] = 1
	for range maxSweeps {
		for _, at := range slices.Backward(s.order) {
			if reach[at] == 0 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return endings{}, err
			}
			wait := s.explorer.Wait(at)
			if decided(wait) {
				continue
			}
			visits := pass(at, s.played(s.revisit(at, wait)), reach)
			if wait.Fresh {
				ends.turns += visits
			}
		}
		if !slices.ContainsFunc(s.order, func(at engine.Position) bool {
			return reach[at] > settled && !decided(s.explorer.Wait(at))
		}) {
			break
		}
	}
	for _, at := range s.order {
		if reach[at] > 0 {
			ends.add(s.explorer.State(at), reach[at])
		}
	}
	return ends, nil
}

// pass moves the chance of reaching a position on along its steps, and returns
// how often the position is expected to come up, repeats included.
func pass(at engine.Position, steps []engine.Step, reach []float64) float64 {
	visits, leaves := reach[at], 0.0
	for _, step := range steps {
		if step.To != at {
			leaves += step.Chance
		}
	}
	if leaves > 0 {
		visits /= leaves
		for _, step := range steps {
			reach[step.To] += visits * step.Chance
		}
	}
	reach[at] = 0
	return visits
}
