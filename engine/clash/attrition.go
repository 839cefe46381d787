package clash

import "duelbox/engine"

func (r *rules) Refill(s state) state {
	s.Duel = r.duel.Refill(s.Duel)
	return s
}

func (r *rules) Losses() engine.LossTable[state] {
	exchange := r.duel.Losses()
	return func(s state, power [2]int, into []engine.Toll) []engine.Toll { return exchange(s.Duel, power, into) }
}
