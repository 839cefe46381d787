package stances

import "duelbox/engine"

func (r *rules) Refill(s state) state {
	s.Psi = [2]int16{engine.Plenty, engine.Plenty}
	s.HP = s.Psi
	return s
}

// Losses is nil, since damage does not depend on psi or hp.
func (r *rules) Losses() engine.LossTable[state] { return nil }
