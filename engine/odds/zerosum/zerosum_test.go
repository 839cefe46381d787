package zerosum

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTextbookGames(t *testing.T) {
	for name, c := range map[string]struct {
		payoffs []float64
		want    Solution
	}{
		"rock, paper, scissors": {[]float64{0, -1, 1, 1, 0, -1, -1, 1, 0}, Solution{[2][]float64{{1. / 3, 1. / 3, 1. / 3}, {1. / 3, 1. / 3, 1. / 3}}, 0}},
		"odd or even":           {[]float64{-2, 3, 3, -4}, Solution{[2][]float64{{7. / 12, 5. / 12}, {7. / 12, 5. / 12}}, 1. / 12}},
		"a saddle point":        {[]float64{4, 1, -3, 3, 2, 5, 0, 1, 6}, Solution{[2][]float64{{0, 1, 0}, {0, 1, 0}}, 2}},
		"one chooser, tied":     {[]float64{5, 1, 5}, Solution{[2][]float64{{.5, 0, .5}, {1}}, 5}},
	} {
		got := new(Solver).Solve(c.payoffs, len(c.want.Mix[1]))
		same := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
		if !same(got.Value, c.want.Value) || !slices.EqualFunc(got.Mix[0], c.want.Mix[0], same) || !slices.EqualFunc(got.Mix[1], c.want.Mix[1], same) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// Few different payoffs make ties, and noise makes near ties: both trouble a simplex.
func TestNoReplyGainsAgainstASolution(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var solver Solver
	for trial := range 6000 {
		rows, columns := 1+dice.IntN(7), 1+dice.IntN(7)
		if trial%20 == 0 {
			rows, columns = 1+dice.IntN(60), 1+dice.IntN(60)
		}
		payoffs, kinds, noise := make([]float64, rows*columns), 2+dice.IntN(5), math.Pow(10, -float64(dice.IntN(20)))
		for i := range payoffs {
			payoffs[i] = float64(dice.IntN(kinds)) + noise*dice.Float64()
		}
		game := Game{[2]int{rows, columns}, func(r, c int) float64 { return payoffs[r*columns+c] }}
		searched, err := Search(t.Context(), game, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, solution := range []Solution{searched, solver.Solve(payoffs, columns)} {
			if gain := bestGain(game, solution); !(gain < 1e-6) {
				t.Fatalf("trial %d, %d x %d with noise %g: a reply gains %g", trial, rows, columns, noise, gain)
			}
		}
	}
}

// In an all-pay auction the best mix is even over every bid, and worth nothing to either bidder.
// Against spaced bids, a reply can gain the gap between two of them.
func TestAGameOfVeryManyLinesIsNearlySolved(t *testing.T) {
	const bids = 400
	game := Game{[2]int{bids, bids}, func(r, c int) float64 { return float64(cmp.Compare(r, c))/2 - float64(r-c)/bids }}
	solution, err := Search(t.Context(), game, 0)
	if gain := bestGain(game, solution); err != nil || gain > 1.0/spacedLines || math.Abs(solution.Value) > .01 {
		t.Errorf("the value is %g, and a reply gains %g (%v)", solution.Value, gain, err)
	}
}

// bestGain is the most that either player gains over the value by any one line.
func bestGain(game Game, solution Solution) float64 {
	byRow, byColumn := make([]float64, game.Size[0]), make([]float64, game.Size[1])
	for r := range byRow {
		for c := range byColumn {
			byRow[r] += solution.Mix[1][c] * game.Payoff(r, c)
			byColumn[c] += solution.Mix[0][r] * game.Payoff(r, c)
		}
	}
	return max(slices.Max(byRow)-solution.Value, solution.Value-slices.Min(byColumn))
}

func TestPickNeverTakesAnUnplayedLine(t *testing.T) {
	for luck, want := range map[float64]int{0: 1, .24: 1, .25: 3, .9999999: 3} {
		if got := Pick([]float64{0, .25, 0, .7499, 0}, luck); got != want {
			t.Errorf("luck %v picks %d, want %d", luck, got, want)
		}
	}
}
