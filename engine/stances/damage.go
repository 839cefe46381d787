package stances

import (
	"fmt"

	"duelbox/engine"
)

// dealt is the damage of a strike whose last die shows face.
func (r *rules) dealt(s *state, face int) int {
	k := s.Strike
	total := max(int(k.Sum)+face+r.damage[k.Seat].Bonus+s.Bonus.Of(k.Seat), 0)
	if k.Blow == Half {
		return (total + 1) / 2
	}
	return total
}

func (r *rules) lastDie(k strike) bool { return int(k.Rolled)+1 >= r.damage[k.Seat].Count }

func (r *rules) Roll(s state, face int, log *engine.Log) state {
	k := s.Strike
	if log != nil {
		r.describeDie(&s, face, log)
	}
	if !r.lastDie(k) {
		s.Strike.Sum += int16(face)
		s.Strike.Rolled++
		return s
	}
	dealt := r.dealt(&s, face)
	s.Strike = strike{}
	s.Bonus.Spend(k.Seat)
	r.hurt(&s, k.Seat.Other(), dealt, log)
	return s.judged()
}

// hurt takes damage off psi first, then hp.
func (r *rules) hurt(s *state, seat engine.Seat, damage int, log *engine.Log) {
	absorbed := min(int16(damage), s.Psi[seat])
	s.Psi[seat] -= absorbed
	s.HP[seat] = max(0, s.HP[seat]-(int16(damage)-absorbed))
	if log != nil && damage > 0 {
		log.Add(engine.Event{Kind: engine.Loss, Seat: seat, Amount: damage,
			Text: r.words.Textf("%s takes %d damage, leaving %s psi and %s hp.",
				r.ring.duelists[seat], damage, seat.Own("%d", s.Psi[seat]), seat.Own("%d", s.HP[seat]))})
	}
}

// describeDie adds a die to the sum so far. The state keeps only that sum, so
// three dice or more are shown as a running total.
func (r *rules) describeDie(s *state, face int, log *engine.Log) {
	k := s.Strike
	roll, name := r.damage[k.Seat], r.ring.duelists[k.Seat]
	die := func(face int) engine.Term {
		term := engine.Face(roll.Sides, face)
		term.Owner = k.Seat
		return term
	}
	terms := []engine.Term{die(face)}
	if k.Rolled == 1 {
		terms = []engine.Term{die(int(k.Sum)), die(face)}
	} else if k.Rolled > 1 {
		terms = []engine.Term{k.Seat.Term(fmt.Sprintf("%dd%d", k.Rolled, roll.Sides), int(k.Sum)), die(face)}
	}
	if !r.lastDie(k) {
		if k.Rolled > 0 {
			log.Add(engine.Event{Kind: engine.Note, Seat: k.Seat, Reach: engine.Covert,
				Text: engine.Textf("%s rolls damage.", name), Sums: []engine.Sum{engine.Add(k.Seat, "so far", terms...)}})
		}
		return
	}
	if roll.Bonus != 0 {
		terms = append(terms, k.Seat.Term("bonus", roll.Bonus))
	}
	terms = append(terms, s.Bonus.Terms(k.Seat)...)
	dealt := r.dealt(s, face)
	event := engine.Event{Kind: engine.Rolled, Seat: k.Seat.Other(), Sums: []engine.Sum{engine.Add(k.Seat, "damage", terms...)},
		Title: engine.Textf("Takes %d damage", dealt), Text: engine.Textf("%s deals %d damage.", name, dealt)}
	if k.Blow == Half {
		event.Title, event.Text = engine.Textf("Takes half: %d", dealt), engine.Textf("%s deals half, rounded up: %d damage.", name, dealt)
	}
	log.Add(event)
}
