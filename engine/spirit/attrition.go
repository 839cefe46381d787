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
	var criticals [2][]*critical
	return func(s State, power [2]int, into []engine.Toll) []engine.Toll {
		var extra [2]*critical
		for seat, power := range power {
			for len(criticals[seat]) <= power {
				criticals[seat] = append(criticals[seat], nil)
			}
			if criticals[seat][power] == nil {
				criticals[seat][power] = r.critical(engine.Seat(seat), power)
			}
			s.Power[seat], extra[seat] = int16(power), criticals[seat][power]
		}
		// No roll makes up a lead of more than the die.
		lead := min(max(s.lead(), -d20), d20)
		if contests[d20+lead] == nil {
			contests[d20+lead] = r.results(State{Edge: int16(lead)}, 2)
		}
		for _, c := range contests[d20+lead] {
			rights := extra[engine.Right].after(c.natural[engine.Right])
			for _, left := range extra[engine.Left].after(c.natural[engine.Left]) {
				left.Left += c.Left + int32(s.Loss[engine.Left])
				left.Right += c.Right + int32(s.Loss[engine.Right])
				left.Chance *= c.Chance
				for _, right := range rights {
					into = append(into, engine.Toll{Left: left.Left + right.Left, Right: left.Right + right.Right, Chance: left.Chance * right.Chance})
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

// critical is what one seat's critical die can add to the losses.
type critical struct{ hit, miss []result }

func (r *Rules) critical(seat engine.Seat, power int) *critical {
	roll := func(natural uint8) []result {
		var s State
		s.Natural[seat], s.Stood[seat] = natural, int16(power)
		return r.results(s, 1)
	}
	return &critical{hit: roll(hit), miss: roll(miss)}
}

var noCritical = []result{{Toll: engine.Toll{Chance: 1}}}

func (c *critical) after(natural uint8) []result {
	switch natural {
	case hit:
		return c.hit
	case miss:
		return c.miss
	}
	return noCritical
}
