// Package zerosum solves games in which two players choose at once, and what
// the row player gains the column player loses.
package zerosum

import (
	"math"
	"slices"
)

// tiny is the least difference that counts, in payoffs scaled to a range of 1.
const tiny = 1e-9

// Solution is best play for both players.
type Solution struct {
	// Mix is the share of each row, then of each column.
	Mix [2][]float64
	// Value is what the row player can expect.
	Value float64
}

// Solver solves games, reusing its memory. The zero value is ready.
type Solver struct {
	mix         [2][]float64
	tableau     []float64
	basic, free []int
	// work counts the entries that pivots have rewritten. Unlike time, it is the same on any machine.
	work int
}

// Solve solves the game whose payoffs are given row by row. The solution's
// mixes last until the next call.
func (s *Solver) Solve(payoffs []float64, columns int) Solution {
	rows := len(payoffs) / columns
	worst, best := sized(&s.mix[0], rows), sized(&s.mix[1], columns)
	copy(best, payoffs)
	for r := range worst {
		worst[r] = payoffs[r*columns]
		for c, payoff := range payoffs[r*columns:][:columns] {
			if payoff < worst[r] {
				worst[r] = payoff
			}
			if payoff > best[c] {
				best[c] = payoff
			}
		}
	}
	floor, ceiling := slices.Max(worst), slices.Min(best)
	low, high := slices.Min(worst), slices.Max(best)
	// The second term keeps rounding errors from passing for a game.
	slack := tiny*(high-low) + 1e-15*math.Abs(high)
	if ceiling-floor > slack {
		return s.simplex(payoffs, columns, low, high-low)
	}
	shareEvenly(worst, floor, slack)
	shareEvenly(best, ceiling, slack)
	return Solution{s.mix, floor}
}

// shareEvenly turns the outcomes of a saddle point's lines into a mix of all
// those that reach its value.
func shareEvenly(outcomes []float64, value, slack float64) {
	for i, outcome := range outcomes {
		outcomes[i] = 0
		if math.Abs(outcome-value) <= slack {
			outcomes[i] = 1
		}
	}
	normalise(outcomes)
}

// simplex maximises the sum of y subject to A y <= 1, where A is the payoffs
// scaled into [1, 2]. Then y is in proportion to the columns' mix, and the dual
// solution to the rows'.
func (s *Solver) simplex(payoffs []float64, columns int, low, span float64) Solution {
	rows, width := len(payoffs)/columns, columns+1
	t := sized(&s.tableau, (rows+1)*width)
	// Variables are numbered with the columns first, then each row's slack.
	basic, free := sized(&s.basic, rows), sized(&s.free, columns)
	for r := range basic {
		basic[r], t[r*width+columns] = columns+r, 1
		for c, payoff := range payoffs[r*columns:][:columns] {
			t[r*width+c] = 1 + (payoff-low)/span
		}
	}
	costs := t[rows*width:]
	costs[columns] = 0
	for c := range free {
		free[c], costs[c] = c, -1
	}
	// Games take about one pivot a line. The bound only guards against cycling.
	for range 50 * (rows + columns) {
		c := slices.Index(costs, slices.Min(costs[:columns]))
		r := leaving(t, width, c)
		if costs[c] > -tiny || r < 0 {
			break
		}
		pivot(t, width, r, c)
		s.work += len(t)
		basic[r], free[c] = free[c], basic[r]
	}
	clear(s.mix[0])
	clear(s.mix[1])
	for c, variable := range free {
		if variable >= columns && costs[c] > tiny {
			s.mix[0][variable-columns] = costs[c]
		}
	}
	for r, variable := range basic {
		if y := t[r*width+columns]; variable < columns && y > tiny {
			s.mix[1][variable] = y
		}
	}
	normalise(s.mix[0])
	normalise(s.mix[1])
	return Solution{s.mix, low + span*(1/costs[columns]-1)}
}

// leaving returns the row that first limits column c, or -1. Of rows that all
// but tie it takes the largest entry, which loses the least precision.
func leaving(t []float64, width, c int) int {
	rows, columns, limit := len(t)/width-1, width-1, math.Inf(1)
	for r := range rows {
		if entry := t[r*width+c]; entry > tiny {
			limit = min(limit, (t[r*width+columns]+tiny)/entry)
		}
	}
	row, largest := -1, tiny
	for r := range rows {
		if entry := t[r*width+c]; entry > largest && t[r*width+columns] <= limit*entry {
			row, largest = r, entry
		}
	}
	return row
}

func pivot(t []float64, width, r, c int) {
	row := t[r*width:][:width]
	scale := 1 / row[c]
	row[c] = 1
	for i := range row {
		row[i] *= scale
	}
	for start := 0; start < len(t); start += width {
		other := t[start:][:width]
		if factor := other[c]; start != r*width && factor != 0 {
			other[c] = 0
			for i, entry := range row {
				other[i] -= factor * entry
			}
			// A row that all but tied may have dipped below 0.
			other[width-1] = max(other[width-1], 0)
		}
	}
}

func normalise(mix []float64) {
	total := 0.0
	for _, share := range mix {
		total += share
	}
	for i := range mix {
		mix[i] /= total
	}
}

// sized gives a reused slice its new length. Its contents are left over.
func sized[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

// Pick returns the index at which a mix's running total passes luck, which is
// from 0 up to 1.
func Pick(mix []float64, luck float64) int {
	last := 0
	for i, share := range mix {
		if share > 0 {
			last = i
			if luck -= share; luck < 0 {
				break
			}
		}
	}
	return last
}
