package spiritworld

import "duelbox/engine"

// The computer opponent sees a duel as a race. A seat's pace is the share of a
// win that one action brings: a blow that takes a quarter of the hit points that
// are left has a pace of 1/4. That is treated as a chance to win there and then.
const (
	// patience makes a win an action later worth a little less.
	patience = 0.99
	// eagerness makes it attack when no move is of any use. It might otherwise
	// cast a Spirit Screen that leaves nobody able to win.
	eagerness = 1e-4
)

// Payoff estimates the left seat's chance of winning, or part of it.
func (r *rules) Payoff(s state) engine.Payoff {
	// Only a lasting bonus counts in the race that follows this action.
	later := s
	later.Bonus.Spend(engine.Left, engine.Right)
	attacks := r.attackPaces(&later)
	wins, survives := r.prospects(&later, attacks)
	return func(moves [2]engine.Move) float64 {
		// The actor wins now, or else goes on to the race.
		now, race := 0.0, survives*wins
		switch move := moves[s.Actor]; {
		case s.Stage == reacting:
			now, race = r.harmAfter(&s, s.Actor, s.Action.Attack, moves[s.Actor.Other()]), 0
		case s.Stage == bidding:
			after := later
			after.bid(moves)
			wins, survives := r.prospects(&after, attacks)
			now, race = r.possessionChance(s.Actor, after.Action.Paid, s.Bonus), survives*wins
		case move == attack:
			now = r.attackPace(&s, s.Actor) + eagerness
		case move == possess:
			now = r.possessionPace(&s, s.Actor)
		case move != wait:
			worked, failed := later, later
			worked.Sides[s.Actor].finish(move, true)
			failed.Sides[s.Actor].finish(move, false)
			with, _ := r.prospects(&worked, r.attackPaces(&worked))
			without, _ := r.prospects(&failed, attacks)
			fails := gradeChances(r.duelists[s.Actor].spell(move).skill + s.Bonus.Of(s.Actor))[failure]
			// A spell takes a second action.
			race = survives * survives * ((1-fails)*with + fails*without)
		}
		worth := now + (1-now)*race
		if s.Actor == engine.Right {
			return 1 - worth
		}
		return worth
	}
}

// prospects returns the chance that the actor wins the race from its next action,
// and the chance that it lasts from one of its actions to the next.
func (r *rules) prospects(s *state, attacks [2]float64) (wins, survives float64) {
	seat, foe := s.Actor, s.Actor.Other()
	own := max(attacks[seat], r.possessionPace(s, seat))
	danger := max(attacks[foe], r.possessionPace(s, foe)) * float64(r.duelists[foe].actions) / float64(r.duelists[seat].actions)
	survives = patience / (1 + danger)
	return own / (1 - (1-own)*survives), survives
}

func (r *rules) attackPaces(s *state) [2]float64 {
	return [2]float64{r.attackPace(s, engine.Left), r.attackPace(s, engine.Right)}
}

// possessionPace supposes that each side bids half of what it has.
func (r *rules) possessionPace(s *state, seat engine.Seat) float64 {
	if !r.canPossess(s, seat) {
		return 0
	}
	return r.possessionChance(seat, [2]int{s.Sides[engine.Left].MP / 2, s.Sides[engine.Right].MP / 2}, s.Bonus)
}

// possessionChance counts the pairs of rolls for which spiritWins.
func (r *rules) possessionChance(spirit engine.Seat, paid [2]int, bonus engine.Bonuses) float64 {
	skills, _ := r.persistences(paid, bonus)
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
	chances, pace := gradeChances(r.attackSkill(seat)+s.Bonus.Of(seat)), 0.0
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
		chances = gradeChances(defender.reactionSkill(reaction) + s.Bonus.Of(seat.Other()))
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
