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

// Losses tabulates the exchange that s is about to roll. The two d20s depend
// only on the difference in Power, and a critical only on its own seat's Power,
// so the rules are run once for each of those and the results are added up.
func (r *Rules) Losses(s State) engine.LossTable {
	contests := map[int][]contest{}
	criticals := [2]map[int]*criticalTolls{{}, {}}
	return func(power [2]int, into []engine.Toll) []engine.Toll {
		lead := power[engine.Left] - power[engine.Right]
		if contests[lead] == nil {
			contests[lead] = r.contests(s, lead)
		}
		var extra [2]*criticalTolls
		for seat, known := range criticals {
			if extra[seat] = known[power[seat]]; extra[seat] == nil {
				extra[seat] = r.criticalTolls(s, engine.Seat(seat), power[seat])
				known[power[seat]] = extra[seat]
			}
		}
		for _, c := range contests[lead] {
			rights := extra[engine.Right].after(c.natural[engine.Right])
			for _, left := range extra[engine.Left].after(c.natural[engine.Left]) {
				for _, right := range rights {
					into = append(into, engine.Toll{
						Left:   c.Left + left.Left + right.Left,
						Right:  c.Right + left.Right + right.Right,
						Chance: c.Chance * left.Chance * right.Chance,
					})
				}
			}
		}
		return into
	}
}

// contest is a result of the two d20s, before any critical die.
type contest struct {
	engine.Toll
	natural [2]uint8
}

// contests rolls both d20s with the left seat ahead by this much Power.
func (r *Rules) contests(s State, lead int) (all []contest) {
	s.Power[engine.Left] += int16(lead)
	r.eachBand(s, func(half State, first float64) {
		r.eachBand(half, func(rolled State, second float64) {
			c := contest{natural: rolled.Natural}
			if rolled.critical() {
				r.landLosses(&rolled, nil)
			}
			c.Toll = toll(s, rolled, 0)
			i := slices.IndexFunc(all, func(known contest) bool {
				return known.Left == c.Left && known.Right == c.Right && known.natural == c.natural
			})
			if i < 0 {
				i, all = len(all), append(all, c)
			}
			all[i].Chance += first * second
		})
	})
	return all
}

// criticalTolls is what one seat's critical die can add to the losses.
type criticalTolls struct{ hit, miss []engine.Toll }

var noToll = []engine.Toll{{Chance: 1}}

func (c *criticalTolls) after(natural uint8) []engine.Toll {
	switch natural {
	case hit:
		return c.hit
	case miss:
		return c.miss
	}
	return noToll
}

func (r *Rules) criticalTolls(start State, seat engine.Seat, power int) *criticalTolls {
	roll := func(natural uint8) (tolls []engine.Toll) {
		s := State{Power: start.Power}
		s.Natural[seat], s.Stood[seat] = natural, int16(power)
		r.eachBand(s, func(rolled State, chance float64) {
			tolls = append(tolls, toll(s, rolled, chance))
		})
		return tolls
	}
	return &criticalTolls{hit: roll(hit), miss: roll(miss)}
}

// eachBand rolls one face from each band of the die that s waits for.
func (r *Rules) eachBand(s State, visit func(rolled State, chance float64)) {
	die := r.Wait(s).Die
	for face, chance := range die.Chances {
		visit(r.Roll(s, face, nil), chance)
	}
}

func toll(before, after State, chance float64) engine.Toll {
	return engine.Toll{
		Left:   int(before.Power[engine.Left] - after.Power[engine.Left]),
		Right:  int(before.Power[engine.Right] - after.Power[engine.Right]),
		Chance: chance,
	}
}
