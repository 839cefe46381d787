package spiritworld

import "duelbox/engine"

const (
	unseenPenalty = 40
	// skillPerPoint is what a point of Bladesharp, or of a bid, adds to a skill.
	skillPerPoint = 5
)

// unseen reports whether a seat must attack a spirit that it cannot see.
func (r *rules) unseen(seat engine.Seat) bool {
	return !r.duelists[seat].seesSpirits && !r.duelists[seat.Other()].visible
}

func (r *rules) attackSkill(seat engine.Seat) int {
	skill := r.duelists[seat].attack + skillPerPoint*r.duelists[seat].bladesharp
	if r.unseen(seat) {
		skill -= unseenPenalty
	}
	return skill
}

func (d *duelist) reactionSkill(reaction engine.Move) int {
	if reaction == parry {
		return d.parry
	}
	return d.dodge
}

// blow is the actor's.
func (r *rules) blow(s *state) *blow { return r.duelists[s.Actor].blow(&s.Sides[s.Actor]) }

func (a *action) landing() landing { return landingOf(a.Attack, a.Reaction, a.Defense) }

func (r *rules) testAttack(s *state, face int, log *engine.Log) {
	s.Action.Attack = test(r.attackSkill(s.Actor)+s.Bonus.Of(s.Actor), face)
	r.tellAttack(s, face, log)
	s.Bonus.Spend(s.Actor)
	switch {
	case s.Action.Attack == failure:
		s.pass()
	case s.Sides[s.Actor.Other()].Reactions > 0:
		s.Stage = reacting
	default:
		r.strike(s, log)
	}
}

func (r *rules) react(s *state, reaction engine.Move, log *engine.Log) {
	defender := s.Actor.Other()
	r.tellChoice(defender, reaction, log)
	if reaction == none {
		r.strike(s, log)
		return
	}
	s.Sides[defender].Reactions--
	s.Action.Reaction, s.Stage = reaction, defending
}

func (r *rules) testReaction(s *state, face int, log *engine.Log) {
	seat := s.Actor.Other()
	s.Action.Defense = test(r.duelists[seat].reactionSkill(s.Action.Reaction)+s.Bonus.Of(seat), face)
	r.tellReaction(s, face, log)
	s.Bonus.Spend(seat)
	r.strike(s, log)
}

// strike asks for whatever dice the blow still needs, and then lands it.
func (r *rules) strike(s *state, log *engine.Log) {
	switch strength := s.Action.landing().strength; {
	case strength == miss:
		r.tellMiss(s, log)
		s.pass()
	case strength == rolled && s.Action.Dice < len(r.blow(s).dice):
		s.Stage = wounding
	case r.duelists[s.Actor.Other()].mortal:
		s.Stage = locating
	default:
		r.wound(s, 0, log)
	}
}

func (r *rules) wound(s *state, part int, log *engine.Log) {
	seat := s.Actor.Other()
	defender, landing := &r.duelists[seat], s.Action.landing()
	blow := r.blow(s).total(landing.strength, &s.Action.Faces)
	damage := max(blow-defender.stops(landing)-defender.armor(&s.Sides[seat]), 0)
	r.tellWound(s, part, damage, log)
	if blow > defender.bulk {
		r.tellKnockback(seat, divideUp(blow-defender.bulk, 5), log)
	}
	r.setHP(s, seat, part, s.Sides[seat].HP[part]-damage, log)
	if s.Winner == engine.Undecided {
		s.pass()
	}
}
