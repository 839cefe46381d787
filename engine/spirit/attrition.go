package spirit

import (
	"slices"

	"duelbox/engine"
)

// Refill gives both seats more Power than an exchange can cost.
func (r *Rules) Refill(s State) State {
	s.Power = [2]int16{engine.Plenty, engine.Plenty}
	return s
}

// Losses tabulates an exchange. The two d20s depend only on how far the left
// seat is ahead, and a critical only on its own seat's Power, so the rules are
// run once for each of those and the results are added up.
func (r *Rules) Losses() engine.LossTable[State] {
	var contests [2*d20 + 1][]result
	var misses [2][][]result
	hits := [2][]result{r.criticals(engine.Left, hit, 0), r.criticals(engine.Right, hit, 0)}
	return func(s State, power [2]int, into []engine.Toll) []engine.Toll {
		s.Power = [2]int16{int16(power[engine.Left]), int16(power[engine.Right])}
		// No roll makes up a lead of more than the die.
		lead := min(max(s.lead(), -d20), d20)
		if contests[d20+lead] == nil {
			contests[d20+lead] = r.results(State{Edge: int16(lead)}, 2)
		}
		after := func(seat engine.Seat, natural uint8) []result {
			switch natural {
			case hit:
				return hits[seat]
			case miss:
				// Only a save depends on Power, and it cannot fail once that is as high as the die.
				power := min(power[seat], int(r.missDie))
				for len(misses[seat]) <= power {
					misses[seat] = append(misses[seat], r.criticals(seat, miss, max(len(misses[seat]), 1)))
				}
				return misses[seat][power]
			}
			return noCritical
		}
		for _, c := range contests[d20+lead] {
			firsts, seconds := after(engine.Left, c.natural[engine.Left]), after(engine.Right, c.natural[engine.Right])
			for _, first := range firsts {
				left := int32(s.Loss[engine.Left]) + c.Left + first.Left
				right := int32(s.Loss[engine.Right]) + c.Right + first.Right
				chance := c.Chance * first.Chance
				for i := range seconds {
					second := &seconds[i]
					into = append(into, engine.Toll{Left: left + second.Left, Right: right + second.Right, Chance: chance * second.Chance})
				}
			}
		}
		return into
	}
}

// result is what some dice cost, and the natural 1s and 20s that they leave to be rolled for.
type result struct {
	engine.Toll
	natural [2]uint8
}

// results rolls so many dice in every way, and adds up the ways that come to the same.
func (r *Rules) results(start State, dice int) (all []result) {
	var roll func(from *State, dice int, chance float64)
	roll = func(from *State, dice int, chance float64) {
		sides := int(r.Wait(*from).Die.Sides)
		chance /= float64(sides)
		var s State
		for face := 1; face <= sides; face++ {
			s = *from
			if r.advance(&s, face, nil); dice > 1 {
				roll(&s, dice-1, chance)
				continue
			}
			left := int32(engine.Plenty - s.Power[engine.Left] + s.Loss[engine.Left])
			right := int32(engine.Plenty - s.Power[engine.Right] + s.Loss[engine.Right])
			i := slices.IndexFunc(all, func(known result) bool {
				return known.Left == left && known.Right == right && known.natural == s.Natural
			})
			if i < 0 {
				i, all = len(all), append(all, result{engine.Toll{Left: left, Right: right}, s.Natural})
			}
			all[i].Chance += chance
		}
	}
	roll(new(r.Refill(start)), dice, 1)
	return all
}

// criticals is what the die after a seat's natural 1 or 20 adds to the losses.
func (r *Rules) criticals(seat engine.Seat, natural uint8, power int) []result {
	var s State
	s.Natural[seat], s.Stood[seat] = natural, int16(power)
	return r.results(s, 1)
}

var noCritical = []result{{Toll: engine.Toll{Chance: 1}}}
