package clash

import "duelbox/engine"

func (r *rules) Refill(s state) state {
	s.Duel = r.duel.Refill(s.Duel)
	return s
}

func (r *rules) Losses(s state) engine.LossTable { return r.duel.Losses(s.Duel) }
