package spiritworld

import "duelbox/engine"

// The computer opponent sees a duel as a race. A seat's pace is the share of a
// win that one of its actions brings, which is treated as a chance to win there
// and then.
const (
	// patience makes a win an action later worth a little less.
	patience = 0.99
	// eagerness settles a choice between useless moves in favour of attacking,
	// and not of a Spirit Screen that would leave nobody able to win.
	eagerness = 1e-4
)

// Payoff estimates the left seat's chance of winning, or part of it.
func (r *rules) Payoff(s state, moves [2]engine.Move) float64 {
	var worth float64 // to the actor
	switch s.Stage {
	case acting:
		worth = r.actionWorth(&s, moves[s.Actor])
	case reacting:
		worth = r.harmAfter(&s, s.Actor, s.Action.Attack, moves[s.Actor.Other()])
	default:
		s.bid(moves)
		wins := r.possessionChance(s.Actor, s.Action.Paid)
		later, survives := r.prospects(&s, s.Actor)
		worth = wins + (1-wins)*survives*later
	}
	if s.Actor == engine.Right {
		return 1 - worth
	}
	return worth
}

func (r *rules) actionWorth(s *state, move engine.Move) float64 {
	seat := s.Actor
	later, survives := r.prospects(s, seat)
	now := 0.0
	switch move {
	case wait:
	case attack:
		now = r.attackPace(s, seat) + eagerness
	case possess:
		now = r.possessionPace(s, seat)
	default:
		worked, failed := *s, *s
		worked.Sides[seat].finish(move, true)
		failed.Sides[seat].finish(move, false)
		with, _ := r.prospects(&worked, seat)
		without, _ := r.prospects(&failed, seat)
		fails := gradeChances(r.duelists[seat].spell(move).skill)[failure]
		later = survives * ((1-fails)*with + fails*without)
	}
	return now + (1-now)*survives*later
}

// prospects returns the chance that a seat about to act wins the race, and
// the chance that it lasts from one of its actions to the next.
func (r *rules) prospects(s *state, seat engine.Seat) (wins, survives float64) {
	own, foe := r.pace(s, seat), seat.Other()
	danger := r.pace(s, foe) * float64(r.duelists[foe].actions) / float64(r.duelists[seat].actions)
	survives = patience / (1 + danger)
	return own / (1 - (1-own)*survives), survives
}

func (r *rules) pace(s *state, seat engine.Seat) float64 {
	return max(r.attackPace(s, seat), r.possessionPace(s, seat))
}

// possessionPace supposes that each side bids half of what it has.
func (r *rules) possessionPace(s *state, seat engine.Seat) float64 {
	if !r.canPossess(s, seat) {
		return 0
	}
	return r.possessionChance(seat, [2]int{s.Sides[engine.Left].MP / 2, s.Sides[engine.Right].MP / 2})
}

// possessionChance counts the pairs of rolls for which spiritWins.
func (r *rules) possessionChance(spirit engine.Seat, paid [2]int) float64 {
	skills, _ := r.persistences(paid, engine.Bonuses{})
	own, host := passing(skills[spirit]), passing(skills[spirit.Other()])
	// higher counts the ways for a number up to a to exceed one up to b.
	higher := func(a, b int) int {
		both := min(a, b)
		return both*(both-1)/2 + (a-both)*b
	}
	return float64(own*(100-host)+higher(own, host)+higher(100-own, 100-host)) / (100 * 100)
}

// attackPace supposes that the defender reacts as well as it can.
func (r *rules) attackPace(s *state, seat engine.Seat) float64 {
	chances, pace := gradeChances(r.attackSkill(seat)), 0.0
	for _, grade := range [...]grade{success, critical} {
		harm := r.harmAfter(s, seat, grade, dodge)
		if r.duelists[seat.Other()].canParry(&s.Sides[seat.Other()]) {
			harm = min(harm, r.harmAfter(s, seat, grade, parry))
		}
		pace += chances[grade] * harm
	}
	return pace
}

// harmAfter is the mean share of a win that a seat's attack brings against a reaction.
func (r *rules) harmAfter(s *state, seat engine.Seat, attack grade, reaction engine.Move) float64 {
	defender, side := &r.duelists[seat.Other()], &s.Sides[seat.Other()]
	blow, chances := r.duelists[seat].blow(&s.Sides[seat]), [3]float64{failure: 1}
	if reaction != none {
		chances = gradeChances(defender.reactionSkill(reaction))
	}
	harm := 0.0
	for defense, chance := range chances {
		landing := landingOf(attack, reaction, grade(defense))
		off := defender.stops(landing) + defender.armor(side)
		through := blow.meanOver(landing.strength, off)
		for i := range defender.body {
			if part := &defender.body[i]; part.vital() {
				needed := side.HP[i] - part.fatal
				useful := through - blow.meanOver(landing.strength, off+needed)
				harm += chance * float64(part.to-part.from+1) * useful / float64(20*needed)
			}
		}
	}
	return harm
}

func gradeChances(skill int) [3]float64 {
	passes := passing(skill)
	criticals := min(max(skill/10, 0), passes)
	return [3]float64{failure: float64(100-passes) / 100, success: float64(passes-criticals) / 100, critical: float64(criticals) / 100}
}

// Forget keeps a hidden seat's spells and remaining actions from the computer
// opponent. A dominant spirit can tell from its own moves that a screen is up.
func (r *rules) Forget(s state, seat engine.Seat) state {
	d, actual := &r.duelists[seat], s.Sides[seat]
	supposed := d.start()
	supposed.HP, supposed.MP, supposed.Actions, supposed.Reactions = actual.HP, actual.MP, d.actions, d.actions
	if r.duelists[seat.Other()].possession == dominant {
		supposed.Screen = min(actual.Screen, 1)
	}
	s.Sides[seat] = supposed
	return s
}
