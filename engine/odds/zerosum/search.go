package zerosum

import (
	"context"
	"slices"
)

// Game is a game whose payoffs are worked out on demand.
type Game struct {
	// Size is how many rows and columns there are.
	Size   [2]int
	Payoff func(row, column int) float64
}

const (
	// SmallGame is the most payoffs that Search works out in full.
	SmallGame = 100
	// maxWork is the Solver.work after which Search adds no more best replies. Only a
	// game whose best mixes have dozens of lines needs more, such as a bid of hundreds of points.
	maxWork = 10_000_000
	// spacedLines is how many evenly spaced lines stand in for the rest of such a game.
	spacedLines = 80
)

// Search solves a game while looking at few of its payoffs, by the double
// oracle method: it solves a part of the game, adds each player's best reply,
// and repeats. It stops when the replies gain no more than slack, as a share of
// what they gained at first. A line is a row or a column.
func Search(ctx context.Context, game Game, slack float64) (Solution, error) {
	var solver Solver
	rows, columns := game.Size[0], game.Size[1]
	if rows*columns <= SmallGame || min(rows, columns) == 1 {
		return solver.solveLines(game, spaced(nil, rows, rows), spaced(nil, columns, columns)), nil
	}
	row := part{gain: game.Payoff, replies: make([]float64, columns)}
	column := part{gain: func(c, r int) float64 { return -game.Payoff(r, c) }, replies: make([]float64, rows)}
	row.add(0)
	column.add(0)
	var payoffs []float64
	firstGap := 0.0
	for solver.work < maxWork {
		if err := ctx.Err(); err != nil {
			return Solution{}, err
		}
		payoffs = payoffs[:0]
		for _, line := range row.gains {
			for _, c := range column.lines {
				payoffs = append(payoffs, line[c])
			}
		}
		solution := solver.Solve(payoffs, len(column.lines))
		c, rowGets := row.bestReply(solution.Mix[0])
		r, columnGets := column.bestReply(solution.Mix[1])
		gap := -columnGets - rowGets
		firstGap = max(firstGap, gap)
		if gap > max(slack, tiny)*firstGap {
			if newRow, newColumn := row.add(r), column.add(c); newRow || newColumn {
				continue
			}
		}
		return solution.widen(game, row.lines, column.lines), nil
	}
	return solver.solveLines(game, spaced(row.lines, rows, spacedLines), spaced(column.lines, columns, spacedLines)), nil
}

// spaced adds up to count lines, evenly spaced among so many, and returns them all in order.
func spaced(lines []int, among, count int) []int {
	for i := range count {
		lines = append(lines, i*among/count)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// solveLines solves the game in which the players keep to these rows and columns.
func (s *Solver) solveLines(game Game, rows, columns []int) Solution {
	payoffs := make([]float64, 0, len(rows)*len(columns))
	for _, r := range rows {
		for _, c := range columns {
			payoffs = append(payoffs, game.Payoff(r, c))
		}
	}
	return s.Solve(payoffs, len(columns)).widen(game, rows, columns)
}

// widen turns mixes of these rows and columns into mixes of all of a game's.
func (s Solution) widen(game Game, rows, columns []int) Solution {
	for player, lines := range [2][]int{rows, columns} {
		wide := make([]float64, game.Size[player])
		for i, line := range lines {
			wide[line] = s.Mix[player][i]
		}
		s.Mix[player] = wide
	}
	return s
}

// part is the rows or the columns that one player has tried.
type part struct {
	gain  func(own, theirs int) float64
	lines []int
	// gains is what each of lines gains against every reply.
	gains   [][]float64
	replies []float64
}

// add reports whether the line is new.
func (p *part) add(line int) bool {
	if slices.Contains(p.lines, line) {
		return false
	}
	gains := make([]float64, len(p.replies))
	for reply := range gains {
		gains[reply] = p.gain(line, reply)
	}
	p.lines, p.gains = append(p.lines, line), append(p.gains, gains)
	return true
}

// bestReply returns the reply that leaves this player's mix the least, and how much.
func (p *part) bestReply(mix []float64) (int, float64) {
	clear(p.replies)
	for i, share := range mix {
		if share > 0 {
			for reply, gain := range p.gains[i] {
				p.replies[reply] += share * gain
			}
		}
	}
	least := slices.Min(p.replies)
	return slices.Index(p.replies, least), least
}
