package duel

import (
	"math"
	"testing"
)

// chiSquare reports how many standard deviations the counts lie from uniform.
func chiSquare(counts []int, total int) float64 {
	expected, sum := float64(total)/float64(len(counts)), 0.0
	for _, count := range counts {
		sum += (float64(count) - expected) * (float64(count) - expected) / expected
	}
	freedom := float64(len(counts) - 1)
	return (sum - freedom) / math.Sqrt(2*freedom)
}

func TestDiceAreUniformAndIndependent(t *testing.T) {
	const rolls = 30000
	for _, sides := range []int{2, 6, 10, 20, 100} {
		for name, place := range map[string]func(i int) int{
			"seeds":  func(i int) int { return face(uint64(i), 0, "left exchange", 0, sides) },
			"turns":  func(i int) int { return face(7, i, "left exchange", 0, sides) },
			"counts": func(i int) int { return face(7, 0, "left damage", i, sides) },
		} {
			counts := make([]int, sides)
			for i := range rolls {
				counts[place(i)-1]++
			}
			if z := chiSquare(counts, rolls); z > 4.5 {
				t.Errorf("d%d across %s is %.1f deviations from uniform: %v", sides, name, z, counts)
			}
		}
	}
	pairs := make([]int, 20*20)
	for turn := range rolls {
		pairs[20*(face(7, turn, "left exchange", 0, 20)-1)+face(7, turn, "right exchange", 0, 20)-1]++
	}
	if z := chiSquare(pairs, rolls); math.Abs(z) > 4 {
		t.Errorf("the two seats' d20s are %.1f deviations from independent", z)
	}
}
