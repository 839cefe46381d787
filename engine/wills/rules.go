package wills

import "duelbox/engine"

// The GM's commands, both given before a round's dice.
const (
	disturb  engine.Verb = "disturb"
	distract engine.Verb = "distract"
)

// stage is what is rolled next.
type stage uint8

const (
	saving     stage = iota // a save
	opening                 // the round before a contest-first save
	struggling              // a round that the challenger must win
)

// state is a moment in the duel. A field is 0 whenever it does not matter.
type state struct {
	Stage  stage          `json:"stage,omitzero"`
	Winner engine.Outcome `json:"winner,omitzero"`
	// Rounds is how many the challenger has still to win, out of Span.
	Rounds [2]int `json:"rounds,omitzero"`
	Span   [2]int `json:"span,omitzero"`
	// Face is the caster's d6, while the target's is awaited.
	Face       int  `json:"face,omitzero"`
	Distracted bool `json:"distracted,omitzero"`
	// Penalty comes off a contest-first save.
	Penalty int `json:"penalty,omitzero"`
	// Made counts the saves made against a persisting spell.
	Made int `json:"made,omitzero"`
	HP   int `json:"hp,omitzero"`
	// Bonus counts in a save and in a round.
	Bonus engine.Bonuses `json:"bonus,omitzero"`
}

func (s state) challenger() engine.Seat {
	if s.Rounds[caster] > 0 {
		return caster
	}
	return target
}

func (s state) challengedBy(seat engine.Seat, rounds int) state {
	next := state{Stage: struggling, Face: s.Face, Distracted: s.Distracted, HP: s.HP, Bonus: s.Bonus}
	next.Rounds[seat], next.Span[seat] = rounds, rounds
	return next
}

func (s state) wonBy(seat engine.Seat) state {
	return state{Winner: seat.Wins(), Rounds: s.Rounds, Span: s.Span, HP: s.HP}
}

// Wait asks for a save, or for either die of a round.
func (r *rules) Wait(s state) engine.Wait {
	var die engine.Die
	switch {
	case s.Winner != engine.Undecided:
		return engine.Wait{Winner: s.Winner}
	case s.Stage == saving:
		die = engine.Die{Label: "save", Sides: 20, Seat: target, Pause: true}
	case s.Face == 0:
		die = engine.Die{Label: "will", Sides: 6, Seat: caster, Pause: true}
	default:
		die = engine.Die{Label: "will", Sides: 6, Seat: target}
	}
	return engine.Wait{Die: die, Fresh: die.Pause}
}

// Simplify drops the hit points and the struggle's first length, which decide nothing.
func (*rules) Simplify(s state) state {
	s.HP, s.Span = 0, [2]int{}
	return s
}

// Roll goes on with a save or a d6.
func (r *rules) Roll(s state, face int, log *engine.Log) state {
	switch {
	case s.Stage == saving:
		next := r.afterSave(s, face, r.saved(s, face))
		next.Bonus.Spend(target)
		r.tellSave(s, next, face, log)
		return next
	case s.Face == 0:
		s.Face = face
		return s
	}
	lead := s.Face + r.adds(s, caster).total() + s.Bonus.Of(caster) - face - r.adds(s, target).total() - s.Bonus.Of(target)
	r.tellRound(s, face, lead, log)
	s.Bonus.Spend(caster, target)
	if r.damage && lead > 0 {
		s.HP = max(s.HP-lead, 0)
		r.tellDamage(lead, log)
	}
	return r.afterRound(s, lead, log)
}

// needs is the number that the next save must reach.
func (r *rules) needs(s state) int { return r.save - s.Made }

func (r *rules) saved(s state, face int) bool {
	return face == 20 || face != 1 && face+s.Bonus.Of(target)-s.Penalty >= r.needs(s)
}

func (r *rules) afterSave(s state, face int, saved bool) state {
	winner := caster
	if saved {
		winner = target
	}
	switch {
	case face == 1 || face == 20:
		return s.wonBy(winner)
	case r.variant == standard:
		margin := face + s.Bonus.Of(target) - r.save
		return s.challengedBy(winner.Other(), min(max(margin, -margin, 1), engine.MaxTrack))
	case r.variant == persist && saved:
		return r.pressOn(s)
	}
	return s.wonBy(winner)
}

// pressOn counts a made save against a persisting spell.
func (r *rules) pressOn(s state) state {
	if s.Made++; s.Made >= r.saves {
		return s.wonBy(target)
	}
	return s
}

// leader returns who won a round in which the caster's total was higher by lead.
func leader(lead int) engine.Seat {
	switch {
	case lead > 0:
		return caster
	case lead < 0:
		return target
	}
	return engine.Nobody
}

func (r *rules) afterRound(s state, lead int, log *engine.Log) state {
	s.Face, s.Distracted = 0, false
	if s.Stage == opening {
		s.Stage = saving
		if r.player[caster] {
			s.Penalty = max(lead, 0)
		}
		r.tellOpening(lead, log)
		return s
	}
	challenger := s.challenger()
	if leader(lead) != challenger {
		s = s.wonBy(challenger.Other())
	} else if s.Rounds[challenger]--; s.Rounds[challenger] == 0 {
		s = s.wonBy(challenger)
	}
	r.tellStruggle(s, log)
	return s
}

// Commands offers to disturb or distract the caster before a round's dice.
func (r *rules) Commands(s state) []engine.Command {
	switch {
	case s.Made > 0:
		return interruptions[:1:1]
	case s.Stage != saving && s.Face == 0:
		return interruptions
	}
	return nil
}

var interruptions = []engine.Command{{Verb: disturb, Seat: engine.Nobody}, {Verb: distract, Seat: engine.Nobody}}

// Obey carries out a GM's command.
func (r *rules) Obey(s state, command engine.Command, log *engine.Log) state {
	switch command.Verb {
	case engine.Yield:
		return s.wonBy(command.Seat.Other())
	case engine.Set:
		return s.set(command)
	case engine.Bonus:
		s.Bonus.Obey(command)
		return s
	case distract:
		s.Distracted = true
		r.tellDistracted(log)
		return s
	}
	r.tellDisturbed(log)
	if s.Stage == saving {
		next := r.pressOn(s)
		r.tellPersisting(s, next, log)
		return next
	}
	return r.afterRound(s, -1, log)
}

func (s state) set(command engine.Command) state {
	switch seat := command.Seat; {
	case command.Track == hpKey:
		s.HP = command.Value
	case s.Rounds[seat] > 0:
		s.Rounds[seat], s.Span[seat] = command.Value, max(s.Span[seat], command.Value)
		if command.Value == 0 {
			return s.wonBy(seat)
		}
	case command.Value > 0:
		return s.challengedBy(seat, command.Value)
	}
	return s
}

// Nobody is ever asked to choose.

func (*rules) Moves(state, engine.Seat) []engine.Move                { return nil }
func (*rules) Choose(s state, _ [2]engine.Move, _ *engine.Log) state { return s }
func (*rules) Words(state, engine.Seat, engine.Move) string          { return "" }
func (*rules) Prompt(state, engine.Seat) engine.Prompt               { return engine.Prompt{} }
func (*rules) Payoff(state) engine.Payoff                            { return nil }
