package spiritworld

import (
	"strconv"

	"duelbox/engine"
)

func (r *rules) tellInitiative(faces [2]int, first engine.Seat, log *engine.Log) {
	if log == nil {
		return
	}
	e := engine.Event{Kind: engine.Rolled, Seat: first, Title: "Acts first", Text: engine.Textf("A new round: %s acts first.", r.duelists[first].name)}
	for _, seat := range engine.Seats {
		e.Sums = append(e.Sums, engine.Add(seat, "initiative", seat.Opposed(10, faces[seat]), seat.Term("strike rank", r.duelists[seat].strikeRank)))
	}
	log.Add(e)
}

func (r *rules) tellChoice(seat engine.Seat, move engine.Move, log *engine.Log) {
	if log == nil {
		return
	}
	chosen, pair := moveTable[min(move, castScreen)], engine.Pair{From: seat}
	if move > castScreen {
		points := " " + strconv.Itoa(magnitude(move))
		chosen.does, chosen.symbol.Label = chosen.does+points, chosen.symbol.Label+points
	}
	pair.Symbols[seat] = chosen.symbol
	log.Add(engine.Event{Kind: engine.OpenChoice, Seat: seat, Pairs: []engine.Pair{pair}, Text: engine.Textf("%s %s.", r.duelists[seat].name, chosen.does)})
}

// testSum shows a d100 against a seat's skill, with any bonus from the GM.
func testSum(s *state, seat engine.Seat, label string, face, skill int) engine.Sum {
	return engine.Add(seat, label, engine.Face(100, face)).Against(seat.Term("at most", passing(skill+s.Bonus.Of(seat))))
}

func (r *rules) tellAttack(s *state, face int, log *engine.Log) {
	if log == nil {
		return
	}
	seat, d := s.Actor, &r.duelists[s.Actor]
	e := engine.Event{Kind: engine.Rolled, Seat: seat, Sums: []engine.Sum{testSum(s, seat, "attack", face, r.attackSkill(seat))}}
	switch s.Action.Attack {
	case failure:
		e.Title, e.Text, e.Cue = "Misses", engine.Textf("%s misses.", d.name), wide.Cue("", "")
	case success:
		e.Title, e.Text = "On target", engine.Textf("%s is on target.", d.name)
	case critical:
		e.Kind, e.Title, e.Text, e.Cue = engine.CriticalHit, "Critical attack", engine.Textf("%s's attack is critical.", d.name), criticalAttack.Cue("", "")
	}
	e.Text += s.Bonus.Explain(seat)
	if d.mortal && (r.hidden[seat] || r.attackSkill(seat) != d.attack) {
		e.Text += " Skill: " + r.attackArithmetic(seat) + "."
	}
	log.Add(e)
}

func (r *rules) attackArithmetic(seat engine.Seat) engine.Text {
	d := &r.duelists[seat]
	terms := []engine.Term{seat.Term("attack", d.attack)}
	if d.bladesharp > 0 {
		terms = append(terms, seat.Term("Bladesharp", skillPerPoint*d.bladesharp))
	}
	if r.unseen(seat) {
		terms = append(terms, seat.Term("unseen", -unseenPenalty))
	}
	return seat.Own("%s", engine.Add(seat, "", terms...))
}

func (r *rules) tellReaction(s *state, face int, log *engine.Log) {
	if log == nil {
		return
	}
	seat, chosen := s.Actor.Other(), moveTable[s.Action.Reaction]
	d := &r.duelists[seat]
	e := engine.Event{Kind: engine.Rolled, Seat: seat, Sums: []engine.Sum{testSum(s, seat, chosen.words, face, d.reactionSkill(s.Action.Reaction))}}
	switch s.Action.Defense {
	case failure:
		e.Title, e.Text = engine.Textf("%s fails", chosen.symbol.Label), engine.Textf("%s's %s fails.", d.name, chosen.words)
	case success:
		e.Title, e.Text = engine.Textf("%s works", chosen.symbol.Label), engine.Textf("%s's %s succeeds.", d.name, chosen.words)
	case critical:
		e.Kind, e.Cue = engine.CriticalHit, criticalReaction.Cue(chosen.words, "")
		e.Title, e.Text = engine.Textf("Critical %s", chosen.words), engine.Textf("%s's %s is critical.", d.name, chosen.words)
	}
	e.Text += s.Bonus.Explain(seat)
	log.Add(e)
}

func (r *rules) tellMiss(s *state, log *engine.Log) {
	if log != nil {
		log.Add(engine.Event{Kind: engine.Deflection, Seat: s.Actor, Title: "Is dodged", Cue: wide.Cue("", ""),
			Text: engine.Textf("%s escapes the blow altogether.", r.duelists[s.Actor.Other()].name)})
	}
}

func (r *rules) tellLocation(s *state, part, face int, log *engine.Log) {
	if log != nil {
		log.Add(engine.Event{Kind: engine.Rolled, Seat: s.Actor.Other(), Title: engine.Textf("Hit: %s", r.duelists[s.Actor.Other()].body[part].spoken()),
			Sums: []engine.Sum{engine.Add(s.Actor, "location", engine.Face(20, face))}})
	}
}

// blowTerms spells out the actor's blow before deductions.
func (r *rules) blowTerms(s *state) []engine.Term {
	seat, blow, strength := s.Actor, r.blow(s), s.Action.landing().strength
	total := blow.total(strength, &s.Action.Faces)
	if len(blow.dice) == 0 {
		return []engine.Term{seat.Term("blow", total)}
	}
	if strength != rolled {
		return []engine.Term{seat.Term(strength.String(), total)}
	}
	var terms []engine.Term
	for i := range blow.dice {
		die := engine.Face(blow.sides(i), blow.worth(i, s.Action.Faces[i]))
		die.Owner = seat
		terms = append(terms, die)
	}
	add := func(label string, value int) {
		if value != 0 {
			terms = append(terms, seat.Term(label, value))
		}
	}
	add("weapon", blow.weaponBonus)
	add("Bladesharp", blow.bladesharp)
	add("at least 1", total-engine.Add(seat, "", terms...).Total)
	return terms
}

func (r *rules) tellWound(s *state, part, damage int, log *engine.Log) {
	if log == nil {
		return
	}
	seat, terms := s.Actor.Other(), r.blowTerms(s)
	d := &r.duelists[seat]
	if landing := s.Action.landing(); landing.halves > 0 {
		terms = append(terms, seat.Term("parry", -d.stops(landing)))
	}
	// A term that came only with armour would tell that a hidden mortal has some.
	if armor := d.armor(&s.Sides[seat]); armor > 0 || d.mortal && r.hidden[seat] {
		terms = append(terms, seat.Term("armour", -armor))
	}
	log.Add(engine.Event{Kind: engine.Rolled, Seat: seat, Title: engine.Textf("Takes %d damage", damage), Sums: []engine.Sum{engine.Add(s.Actor, "damage", terms...)}})
	loss := engine.Event{Kind: engine.Loss, Seat: seat, Amount: damage}
	switch {
	case damage == 0:
		log.Add(engine.Event{Kind: engine.Deflection, Seat: s.Actor, Title: "Does no harm", Cue: harmless.Cue("", ""),
			Text: engine.Textf("The blow does %s no harm.", d.name)})
		return
	case d.mortal:
		where := d.body[part].spoken()
		loss.Text, loss.Cue = engine.Textf("%s takes %d to the %s.", d.name, damage, where), mortalWounded.Cue(where, "")
	default:
		loss.Text, loss.Cue = engine.Textf("%s takes %d damage.", d.name, damage), spiritWounded.Cue("", "")
	}
	log.Add(loss)
}

func (r *rules) tellKnockback(seat engine.Seat, metres int, log *engine.Log) {
	if log != nil {
		distance := r.hidden.Either().Own("%d", metres)
		log.Add(engine.Event{Kind: engine.Note, Seat: seat, Title: engine.Textf("Thrown %s m", distance),
			Text: engine.Textf("%s is knocked back %s m.", r.duelists[seat].name, distance)})
	}
}

func (r *rules) tellBeaten(seat engine.Seat, log *engine.Log) {
	if log == nil {
		return
	}
	d := &r.duelists[seat]
	if d.mortal {
		log.Add(engine.Event{Kind: engine.Note, Seat: seat, Title: "Struck down", Text: engine.Textf("%s is struck down.", d.name)})
		return
	}
	log.Add(engine.Event{Kind: engine.Note, Seat: seat, Title: "Dissipated", Text: engine.Textf("%s is dissipated.", d.name), Cue: dissipated.Cue("", "")})
}

func (r *rules) tellSpell(s *state, face int, works bool, log *engine.Log) {
	if log == nil {
		return
	}
	seat, d := s.Actor, &r.duelists[s.Actor]
	cast := s.Sides[seat].Casting
	label, skill := moveTable[min(cast, castScreen)].symbol.Label, d.spell(cast).skill
	e := engine.Event{Kind: engine.Rolled, Seat: seat, Title: "Spell fails", Sums: []engine.Sum{testSum(s, seat, "casting", face, skill)}}
	switch {
	case works:
		e.Title, e.Cue = engine.Textf("%s is up", label), spellWorks.Cue("Spirit "+label, "")
		e.Text = r.words.Textf("%s casts Spirit %s for %d MP.", d.name, label, magnitude(cast))
	case test(skill+s.Bonus.Of(seat), face) == failure:
		e.Text = r.words.Textf("%s fails to cast Spirit %s, which costs 1 MP.", d.name, label)
	default:
		e.Text = r.words.Textf("%s no longer has the Magic Points for Spirit %s. The failure costs 1 MP.", d.name, label)
	}
	e.Text += s.Bonus.Explain(seat)
	log.Add(e)
}

func (r *rules) tellBids(moves [2]engine.Move, log *engine.Log) {
	if log == nil {
		return
	}
	left, right := int(moves[engine.Left]-bid), int(moves[engine.Right]-bid)
	log.Add(engine.Event{Kind: engine.Reveal, Seat: engine.Beaten(left < right, right < left).Seat(), Cue: bidsShown.Cue("", ""),
		Pairs: []engine.Pair{{Symbols: [2]engine.Symbol{{Label: strconv.Itoa(left) + r.words.Say(" MP")}, {Label: strconv.Itoa(right) + r.words.Say(" MP")}}, From: engine.Nobody}},
		Text:  r.words.Textf("%s bids %d MP, and %s bids %d.", r.duelists[engine.Left].name, left, r.duelists[engine.Right].name, right)})
}

// tellContest logs both rolls of a possession at once, since a covert success
// must keep even the first from the public.
func (r *rules) tellContest(s *state, hostFace int, log *engine.Log) {
	if log == nil {
		return
	}
	spirit, host := s.Actor, s.Actor.Other()
	skills, excess := r.persistences(s.Action.Paid, s.Bonus)
	var faces [2]int
	faces[spirit], faces[host] = s.Action.First, hostFace
	e := engine.Event{Kind: engine.Rolled, Seat: host, Title: "Keeps it out", Cue: repelled.Cue("", ""),
		Text: engine.Textf("%s keeps the spirit out, and knows of the attack.", r.duelists[host].name)}
	if s.Possessed {
		e.Seat, e.Title, e.Cue = spirit, "Breaks in", possessed.Cue("", "")
		e.Text = engine.Textf("%s possesses %s.", r.duelists[spirit].name, r.duelists[host].name)
	}
	for _, seat := range engine.Seats {
		// The excess over 100 makes each skill depend on the other.
		e.Sums = append(e.Sums, engine.Add(seat, "persistence", seat.Opposed(100, faces[seat])).Against(r.hidden.Either().Term("at most", passing(skills[seat]))))
		terms := []engine.Term{seat.Term("Persistence", r.duelists[seat].persistence), seat.Term("bid", skillPerPoint*s.Action.Paid[seat])}
		terms = append(terms, s.Bonus.Terms(seat)...)
		if excess > 0 {
			terms = append(terms, seat.Term("excess over 100", -excess))
		}
		e.Text += engine.Textf(" %s's skill: %s.", r.duelists[seat].name, r.hidden.Either().Own("%s", engine.Add(seat, "", terms...)))
	}
	taken := engine.Event{Kind: engine.Note, Seat: host, Title: "Possessed"}
	secret := r.covertlyWon(s, spirit) && r.hidden[spirit]
	if secret {
		e.Reach, taken.Reach = engine.Covert, engine.Private
	}
	if log.Add(e); s.Possessed {
		log.Add(taken)
	}
	if secret {
		log.Add(engine.Event{Kind: engine.Note, Seat: spirit, Reach: engine.Cover, Title: "All is still", Text: "The struggle dies away, and all is still."})
	}
}

func (r *rules) covertlyWon(s *state, seat engine.Seat) bool {
	return s.Possessed && r.duelists[seat].possession == covert
}
