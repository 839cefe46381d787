package tournament

// knockout pairs the best seed with the worst, so that the top two can meet only
// in the final. The field is filled up to a power of two with byes, which
// therefore fall to the top seeds, and in the first round alone.
func knockout(entrants int) []Match {
	// A slot is a seed, or the winner of a match, or with neither, a bye.
	type slot struct{ seed, from int }
	slots := []slot{{seed: 1}}
	for len(slots) < entrants {
		var doubled []slot
		for _, s := range slots {
			doubled = append(doubled, s, slot{seed: 2*len(slots) + 1 - s.seed})
		}
		slots = doubled
	}
	var matches []Match
	for round := 1; len(slots) > 1; round++ {
		var next []slot
		for i := 0; i < len(slots); i += 2 {
			left, right := slots[i], slots[i+1]
			if right.seed > entrants {
				next = append(next, left)
				continue
			}
			id := len(matches) + 1
			matches = append(matches, Match{ID: id, Round: round, Sides: [2]int{left.seed, right.seed}, From: [2]int{left.from, right.from}})
			next = append(next, slot{from: id})
		}
		slots = next
	}
	return matches
}

// roundRobin has everyone meet once, by the circle method: the first seed stays
// put while the others move round. In an odd field one entrant rests each round.
func roundRobin(entrants int) []Match {
	size := entrants + entrants%2
	var matches []Match
	for round := 1; round < size; round++ {
		seedAt := func(place int) int {
			if place == 0 {
				return 1
			}
			return 2 + (place-round+size-1)%(size-1)
		}
		for place := range size / 2 {
			left, right := seedAt(place), seedAt(size-1-place)
			if place == 0 && round%2 == 0 {
				left, right = right, left
			}
			if max(left, right) <= entrants {
				matches = append(matches, Match{ID: len(matches) + 1, Round: round, Sides: [2]int{left, right}})
			}
		}
	}
	return matches
}
