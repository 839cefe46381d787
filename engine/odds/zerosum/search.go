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

// SmallGame is the most payoffs that Search works out in full.
const SmallGame = 100

// HugeGame is the most payoffs of a game that Search starts on directly.
const HugeGame = 250_000

// Search solves a game while looking at few of its payoffs, by the double
// oracle method: it solves a part of the game, adds each player's best reply,
// and repeats. It stops when the replies gain no more than slack, as a share of
// what they gained at first. The solution's mixes are the caller's to keep.
func (s *Solver) Search(ctx context.Context, game Game, slack float64) (Solution, error) {
	rows, columns := game.Size[0], game.Size[1]
	var payoffs []float64
	if rows*columns <= SmallGame || min(rows, columns) == 1 {
		payoffs = make([]float64, rows*columns)
		for i := range payoffs {
			payoffs[i] = game.Payoff(i/columns, i%columns)
		}
		solution := s.Solve(payoffs, columns)
		solution.Mix = [2][]float64{slices.Clone(solution.Mix[0]), slices.Clone(solution.Mix[1])}
		return solution, nil
	}
	row := part{gain: game.Payoff, replies: make([]float64, columns)}
	column := part{gain: func(c, r int) float64 { return -game.Payoff(r, c) }, replies: make([]float64, rows)}
	first, err := s.firstLines(ctx, game, slack)
	if err != nil {
		return Solution{}, err
	}
	for player, part := range []*part{&row, &column} {
		for _, line := range first[player] {
			part.add(line)
		}
	}
	firstGap := 0.0
	for ctx.Err() == nil {
		payoffs = payoffs[:0]
		for _, line := range row.gains {
			for _, c := range column.lines {
				payoffs = append(payoffs, line[c])
			}
		}
		solution := s.Solve(payoffs, len(column.lines))
		c, rowGets := row.bestReply(solution.Mix[0])
		r, columnGets := column.bestReply(solution.Mix[1])
		gap := -columnGets - rowGets
		firstGap = max(firstGap, gap)
		if gap > max(slack, tiny)*firstGap {
			if newRow, newColumn := row.add(r), column.add(c); newRow || newColumn {
				continue
			}
		}
		solution.Mix = [2][]float64{row.widen(solution.Mix[0], rows), column.widen(solution.Mix[1], columns)}
		return solution, nil
	}
	return Solution{}, ctx.Err()
}

// firstLines returns the rows and columns that a search starts from. In a huge
// game, such as a bid of hundreds of points, neighbouring lines are much alike,
// so it takes those that are played in a smaller game of every few lines.
func (s *Solver) firstLines(ctx context.Context, game Game, slack float64) (lines [2][]int, err error) {
	const stride = 4
	if game.Size[0]*game.Size[1] <= HugeGame {
		return [2][]int{{0}, {0}}, nil
	}
	coarse, err := s.Search(ctx, Game{
		Size:   [2]int{(game.Size[0] + stride - 1) / stride, (game.Size[1] + stride - 1) / stride},
		Payoff: func(row, column int) float64 { return game.Payoff(row*stride, column*stride) },
	}, slack)
	for player, mix := range coarse.Mix {
		for line, share := range mix {
			if share > 0 {
				lines[player] = append(lines[player], line*stride)
			}
		}
	}
	return lines, err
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

// widen turns a mix of the lines tried into a mix of all the lines.
func (p *part) widen(mix []float64, size int) []float64 {
	wide := make([]float64, size)
	for i, line := range p.lines {
		wide[line] = mix[i]
	}
	return wide
}
