package bot

import (
	"slices"
	"strings"

	"duelbox/engine"
)

const (
	// Memory is how many of the latest revealed steps a bot looks at. Any before
	// those can be left out of what Choose is given.
	Memory = 60
	// doubt is how many random moves a habit is taken to have seen already, so that one move proves little.
	doubt = 0.7
	// fading is the weight of each move compared with the next, so that recent ones count most.
	fading = 0.93
	// whim is the chance, at each move, that the player has changed habits.
	whim = 0.02
)

// past is what a player had seen when choosing: their own last two words and the
// opponent's last one. Each is an index into a vocabulary, or -1 for none.
type past struct{ own, ownBefore, theirs int }

// habit is one way in which a player's next word might follow from the past.
// It returns the situation that the player responds to, and for a habit that
// goes round a ring, the word that the steps are counted from (else -1).
type habit func(p past) (situation [2]int, from int)

var habits = []habit{
	func(past) ([2]int, int) { return [2]int{}, -1 },                     // a favourite
	func(p past) ([2]int, int) { return [2]int{p.own}, -1 },              // a cycle
	func(p past) ([2]int, int) { return [2]int{p.own, p.ownBefore}, -1 }, // a longer pattern
	func(p past) ([2]int, int) { return [2]int{p.theirs}, -1 },           // an answer to each move
	func(p past) ([2]int, int) { return [2]int{}, p.own },                // round the ring
	func(p past) ([2]int, int) { return [2]int{}, p.theirs },             // beat, or copy, the last
}

// read returns how likely a seat is to make each of its moves if it has habits,
// and the belief that it has any. Each word of a move is read by itself, so that
// a favourite defense shows behind changing attacks.
func read(state engine.State, seat engine.Seat, moves []engine.Move, seen []Seen) (expected []float64, trust float64) {
	spelled, longest := make([][]string, len(moves)), 0
	expected = make([]float64, len(moves))
	for i, move := range moves {
		spelled[i], expected[i] = strings.Fields(state.Words(seat, move)), 1
		longest = max(longest, len(spelled[i]))
	}
	prompt := state.Prompt(seat)
	for place := range longest {
		r := reading{ring: prompt.Ring}
		for _, option := range prompt.Options[:prompt.Ring] {
			r.vocabulary = append(r.vocabulary, option.Words)
		}
		for _, words := range spelled {
			if word := wordAt(words, place); !slices.Contains(r.vocabulary, word) {
				r.vocabulary = append(r.vocabulary, word)
			}
		}
		if len(r.vocabulary) == 1 {
			continue
		}
		forecast, belief := r.follow(seen[max(0, len(seen)-Memory):], seat, place)
		trust = max(trust, belief)
		for i, words := range spelled {
			expected[i] *= forecast[slices.Index(r.vocabulary, wordAt(words, place))]
		}
	}
	return expected, trust
}

func wordAt(words []string, place int) string {
	if place < len(words) {
		return words[place]
	}
	return ""
}

// reading is what has been learned about one word of a player's moves.
type reading struct {
	// vocabulary starts with the words that stand in a ring, if any do.
	vocabulary []string
	ring       int
	// pasts and words are what the player had to go on each time, and then chose.
	pasts []past
	words []int
}

// follow weighs each habit, and random play, by how well it predicted the moves so
// far. It returns the habits' forecast, and how likely it is that the player has one of them.
func (r *reading) follow(seen []Seen, seat engine.Seat, place int) (forecast []float64, trust float64) {
	// There is a belief in each habit, and a last one in random play.
	beliefs := slices.Repeat([]float64{1 / float64(len(habits)+1)}, len(habits)+1)
	now := past{-1, -1, -1}
	for _, step := range seen {
		if word := r.find(step.Words[seat], place); word >= 0 {
			total := 0.0
			for i := range beliefs {
				if i < len(habits) {
					beliefs[i] *= r.predict(habits[i], now)[word] * float64(len(r.vocabulary))
				}
				total += beliefs[i]
			}
			for i := range beliefs {
				beliefs[i] = (1-whim)*beliefs[i]/total + whim/float64(len(beliefs))
			}
			r.pasts, r.words = append(r.pasts, now), append(r.words, word)
			now.own, now.ownBefore = word, now.own
		}
		if word := r.find(step.Words[seat.Other()], place); word >= 0 {
			now.theirs = word
		}
	}
	forecast = make([]float64, len(r.vocabulary))
	for i, habit := range habits {
		for word, chance := range r.predict(habit, now) {
			forecast[word] += beliefs[i] * chance
		}
	}
	if len(r.words) == 0 {
		return forecast, 0
	}
	return forecast, 1 - beliefs[len(habits)]
}

func (r *reading) find(move string, place int) int {
	if move == "" {
		return -1
	}
	return slices.Index(r.vocabulary, wordAt(strings.Fields(move), place))
}

// predict returns the chance of each word, if the player has this habit.
func (r *reading) predict(h habit, now past) []float64 {
	chances := slices.Repeat([]float64{doubt / float64(len(r.vocabulary))}, len(r.vocabulary))
	situation, from := h(now)
	total, weight := doubt, 1.0
	for i, word := range slices.Backward(r.words) {
		if then, thenFrom := h(r.pasts[i]); then == situation && r.inRing(from) == r.inRing(thenFrom) {
			if r.inRing(from) && r.inRing(word) {
				word = (word - thenFrom + from + r.ring) % r.ring
			}
			chances[word] += weight
			total += weight
		}
		weight *= fading
	}
	for word := range chances {
		chances[word] /= total
	}
	return chances
}

func (r *reading) inRing(word int) bool { return word >= 0 && word < r.ring }
