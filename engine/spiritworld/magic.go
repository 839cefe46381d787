package spiritworld

import "duelbox/engine"

const baneMagnitude = 3

func magnitude(cast engine.Move) int {
	if cast == castBane {
		return baneMagnitude
	}
	return int(cast - castScreen)
}

func (d *duelist) spell(cast engine.Move) spell {
	if cast == castBane {
		return d.bane
	}
	return d.screen
}

// testSpell is a spell's second action.
func (r *rules) testSpell(s *state, face int, log *engine.Log) {
	caster := &s.Sides[s.Actor]
	cast := caster.Casting
	works := test(r.duelists[s.Actor].spell(cast).skill+s.Bonus.Of(s.Actor), face) != failure && caster.MP >= magnitude(cast)
	r.tellSpell(s, face, works, log)
	s.Bonus.Spend(s.Actor)
	caster.finish(cast, works)
	caster.Actions--
	s.pass()
}

// finish pays for a spell, and puts it up if it works.
func (s *side) finish(cast engine.Move, works bool) {
	s.Casting = none
	switch {
	case !works:
		s.pay(1)
	case cast == castBane:
		s.pay(baneMagnitude)
		s.Bane = true
	default:
		s.Screen = s.pay(magnitude(cast))
	}
}

func (r *rules) canPossess(s *state, seat engine.Seat) bool {
	way, host := r.duelists[seat].possession, seat.Other()
	return r.duelists[host].mortal && (way == covert || way == dominant && s.Sides[host].Screen == 0)
}

func (s *state) bid(moves [2]engine.Move) {
	for _, seat := range engine.Seats {
		s.Action.Paid[seat] = s.Sides[seat].pay(int(moves[seat] - bid))
	}
	s.Stage = possessing
}

// persistences returns each seat's skill in a possession, and the excess over
// 100 that has come off both.
func (r *rules) persistences(paid [2]int, bonus engine.Bonuses) (skills [2]int, excess int) {
	left := r.duelists[engine.Left].persistence + skillPerPoint*paid[engine.Left] + bonus.Of(engine.Left)
	right := r.duelists[engine.Right].persistence + skillPerPoint*paid[engine.Right] + bonus.Of(engine.Right)
	excess = max(left, right, 100) - 100
	return [2]int{left - excess, right - excess}, excess
}

// spiritWins compares the two tests of a possession.
func spiritWins(spiritSkill, spiritFace, hostSkill, hostFace int) bool {
	spirit, host := test(spiritSkill, spiritFace) != failure, test(hostSkill, hostFace) != failure
	switch {
	case spirit != host:
		return spirit
	case spirit:
		return spiritFace > hostFace
	}
	return spiritFace < hostFace
}

// contest ends a possession with the host's roll.
func (r *rules) contest(s *state, hostFace int, log *engine.Log) {
	skills, _ := r.persistences(s.Action.Paid, s.Bonus)
	s.Possessed = spiritWins(skills[s.Actor], s.Action.First, skills[s.Actor.Other()], hostFace)
	r.tellContest(s, hostFace, log)
	s.Bonus.Spend(engine.Left, engine.Right)
	if s.Possessed {
		s.Winner = s.Actor.Wins()
	} else {
		s.pass()
	}
}
