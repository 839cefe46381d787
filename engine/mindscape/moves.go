package mindscape

import "duelbox/engine"

func (r *rules) Moves(s state, seat engine.Seat) []engine.Move {
	m := &r.minds[seat]
	moves := make([]engine.Move, 0, len(m.known[attack])*len(m.known[defense]))
	for _, a := range m.known[attack] {
		for _, d := range m.known[defense] {
			tooLate := s.Opening && m.surprised && a != none && d != none && d.mode() != mindBlank
			if !tooLate && attack.cost(a)+defense.cost(d) <= int(s.PSP[seat]) {
				moves = append(moves, choice{a, d}.move())
			}
		}
	}
	return moves
}

func (r *rules) Words(_ state, _ engine.Seat, move engine.Move) string {
	a, d := split(move)
	return attack.name(a) + " " + defense.name(d)
}

func (r *rules) Prompt(_ state, seat engine.Seat) engine.Prompt {
	imagery := r.minds[seat].imagery
	prompt := engine.Prompt{
		Title: "Attack, defense",
		Entry: engine.Code,
		Steps: []string{"attack mode", "harbinger", "defense mode", "construct"},
		Hint:  "HARBINGER CONSTRUCT, either of which may be none, as in: scorpion void",
		Spell: func(presses []int) string {
			return attack.spell(presses[0], presses[1], imagery) + " " + defense.spell(presses[2], presses[3], imagery)
		},
	}
	if !imagery {
		prompt.Steps = []string{"attack mode", "any button", "defense mode", "any button"}
		prompt.Hint = "ATTACK DEFENSE, either of which may be none, as in: ego-whip mind-blank"
	}
	return prompt
}

// spell names the power that two presses pick.
func (r role) spell(mode, symbol int, imagery bool) string {
	switch {
	case mode >= modesEach:
		return r.name(none)
	case !imagery:
		return r.name(bare(mode))
	case symbol >= symbolsEach:
		return "unknown"
	}
	return r.name(withImage(mode, symbol))
}

// prospect is what an attack can expect from a round.
type prospect struct {
	// tangents is how many it gains on average, and last is its chance of gaining
	// any, which is what counts for a duelist who needs only one.
	tangents, last float64
	// psps is what it costs on average.
	psps float64
}

// prospects is indexed by the attacker's seat, its attack and the defense that it meets.
type prospects [2][powerCount][powerCount]prospect

// weighProspects supposes that a bonus for the next roll is spent on the first
// of the two attacks, by the attacker and the defender alike.
func (r *rules) weighProspects(bonus engine.Bonuses) (all prospects) {
	lasting := engine.Bonuses{Lasting: bonus.Lasting}
	for _, seat := range engine.Seats {
		for _, a := range r.minds[seat].known[attack][1:] {
			for _, d := range r.minds[seat.Other()].known[defense] {
				succeeds, lands := chances(r.scores(seat, a, d, bonus))
				succeedsAgain, landsAgain := chances(r.scores(seat, a, d, lasting))
				all[seat][a][d] = prospect{
					tangents: lands + landsAgain,
					last:     either(lands, landsAgain),
					psps:     float64(upFront(a)) + float64(onSuccess(a))*either(succeeds, succeedsAgain),
				}
			}
		}
	}
	return all
}

// chances returns how likely one attack is to pass its check, and to gain a tangent.
func chances(score, guard int) (succeeds, lands float64) {
	// The defender answers each roll up to its guard, and foils it with any
	// face from that roll up to its own ceiling.
	answered := min(ceiling(score), max(guard, 0))
	foiled := answered*(ceiling(guard)+1) - answered*(answered+1)/2
	unfoiled := ceiling(score)*checkDie - foiled
	return float64(ceiling(score)) / checkDie, float64(unfoiled) / (checkDie * checkDie)
}

func either(a, b float64) float64 { return a + b - a*b }

// Payoff is the round's expected tangents, with PSPs priced in.
func (r *rules) Payoff(s state) engine.Payoff {
	prospects := &r.prospects
	if s.Bonus != (engine.Bonuses{}) {
		prospects = new(r.weighProspects(s.Bonus))
	}
	return func(moves [2]engine.Move) float64 {
		leftAttack, leftDefense := split(moves[engine.Left])
		rightAttack, rightDefense := split(moves[engine.Right])
		return prospects[engine.Left][leftAttack][rightDefense].worth(s.Tangents[engine.Left], s.PSP[engine.Left], leftDefense) -
			prospects[engine.Right][rightAttack][leftDefense].worth(s.Tangents[engine.Right], s.PSP[engine.Right], rightDefense)
	}
}

// worth is the tangents that an attack gains, less the price of its PSPs and those of the defense raised with it.
func (p *prospect) worth(held, psp int16, raised power) float64 {
	// A PSP is worth more the fewer there are: price / (psp + reserve) tangents.
	// These two did best in simulated duels of 10 to 50 PSPs. At half the price,
	// a poor duelist runs dry and loses its tangents to upkeep.
	const price, reserve = 2, 10
	gain := p.tangents
	if held == contact-1 {
		gain = p.last
	}
	return gain - price*(p.psps+float64(defense.cost(raised)))/float64(psp+reserve)
}
