package spirit

import "duelbox/engine"

const (
	d20  = 20
	d100 = 100

	// The natural rolls that are critical.
	miss = 1
	hit  = 20
)

// lead is how much more the left seat adds to its d20 than the right.
func (s *State) lead() int {
	return int(s.Power[engine.Left]) + int(s.Edge) + s.Bonus.Of(engine.Left) - int(s.Power[engine.Right]) - s.Bonus.Of(engine.Right)
}

// compareTotals settles who loses the exchange's own point, and who has a critical.
func (r *Rules) compareTotals(s *State, face int, log *engine.Log) {
	faces := [2]int{int(s.Face), face}
	loses := [2]bool{faces[engine.Left] == miss, faces[engine.Right] == miss}
	if !loses[engine.Left] && !loses[engine.Right] {
		margin := int(s.Face) + s.lead() - face
		loses = [2]bool{margin <= 0, margin >= 0}
	}
	if log != nil {
		log.Add(r.totalsEvent(s, faces, loses))
	}
	s.Face, s.Edge = 0, 0
	s.Bonus.Spend(engine.Left, engine.Right)
	for seat := range engine.Nobody {
		if loses[seat] {
			s.Loss[seat]++
		}
		if faces[seat] == miss || faces[seat] == hit {
			s.Natural[seat] = uint8(faces[seat])
		}
		if faces[seat] != miss {
			s.Stood[seat] = 0
		}
	}
}

// critical reports whether a critical die is still to come.
func (s *State) critical() bool { return s.Natural[engine.Left] != 0 || s.Natural[engine.Right] != 0 }

// criticalSeat is whose critical die comes next.
func (s *State) criticalSeat() engine.Seat {
	if s.Natural[engine.Left] != 0 {
		return engine.Left
	}
	return engine.Right
}

func (r *Rules) criticalDie(s *State) engine.Die {
	seat := s.criticalSeat()
	if s.Natural[seat] == hit {
		return engine.Die{Label: "critical hit", Sides: d100, Seat: seat}
	}
	return engine.Die{Label: "save", Sides: r.missDie, Seat: seat}
}

func (r *Rules) rollCritical(s *State, face int, log *engine.Log) {
	seat := s.criticalSeat()
	if s.Natural[seat] == hit {
		more := r.hitLoss(face)
		s.Loss[seat.Other()] += int16(more)
		if log != nil {
			log.Add(r.hitEvent(seat, face, more))
		}
	} else {
		more := r.missLoss(face, int(s.Stood[seat]))
		s.Loss[seat] += int16(more)
		if log != nil {
			log.Add(r.missEvent(seat, face, int(s.Stood[seat]), more))
		}
	}
	s.Natural[seat], s.Stood[seat] = 0, 0
}

// hitLoss is what a critical hit adds to the opponent's loss.
func (h *house) hitLoss(face int) int {
	row := 0
	for face > h.hitRolls[row] {
		row++
	}
	return h.hitLosses[row]
}

// missLoss is what a save adds to the loss, by how many multiples of Power it is above.
func (h *house) missLoss(face, power int) int {
	if face <= power {
		return 0
	}
	return h.missLosses[min((face-1)/power, missRows)-1]
}

func (r *Rules) landLosses(s *State, log *engine.Log) {
	for seat := range engine.Nobody {
		loss := s.Loss[seat]
		s.Power[seat] = max(0, s.Power[seat]-loss)
		if log != nil && loss > 0 {
			log.Add(engine.Event{Kind: engine.Loss, Seat: seat, Amount: int(loss),
				Text: r.words.Textf("%s loses %d Power, leaving %s.", r.name(seat), loss, seat.Own("%d", s.Power[seat]))})
		}
	}
	s.Loss = [2]int16{}
	r.checkBeaten(s, log)
}

func (r *Rules) totalsEvent(s *State, faces [2]int, loses [2]bool) engine.Event {
	event := engine.Event{Kind: engine.Rolled, Seat: engine.Beaten(loses[engine.Left], loses[engine.Right]).Seat()}
	edges := [2]int16{s.Edge, -s.Edge}
	critical := false
	for _, seat := range engine.Seats {
		terms := []engine.Term{seat.Opposed(d20, faces[seat], miss, hit), seat.Term(r.words.Say("Power"), int(s.Power[seat]))}
		if edges[seat] > 0 {
			terms = append(terms, engine.Plain("stance", int(edges[seat])))
		}
		event.Sums = append(event.Sums, engine.Add(seat, "exchange", append(terms, s.Bonus.Terms(seat)...)...))
		critical = critical || faces[seat] == miss || faces[seat] == hit
	}
	script := &pressScript
	switch {
	case faces == [2]int{miss, miss}:
		event.Title, event.Text = "Two natural 1s", "Both roll a natural 1."
	case event.Seat == engine.Nobody:
		event.Title, event.Text, script = "A tie", "The totals are equal, and both give way.", &tieScript
	case faces[event.Seat.Other()] == miss:
		event.Title, event.Text = "Foe rolled a 1", engine.Textf("%s rolls a natural 1, and loses the exchange.", r.name(event.Seat.Other()))
	default:
		event.Title, event.Text = "Higher total", engine.Textf("%s has the higher total.", r.name(event.Seat))
	}
	for _, seat := range engine.Seats {
		// So far, a loss can only be a blow.
		if blow := s.Loss[seat]; blow > 0 && loses[seat] {
			event.Text += engine.Textf(" The blow costs %s %d more.", r.name(seat), blow)
		} else if blow > 0 {
			event.Text += engine.Textf(" The blow still costs %s %d.", r.name(seat), blow)
			script = &tradeScript
		}
	}
	if !critical {
		event.Cue = script.Cue("", "")
	}
	return event
}

func (r *Rules) hitEvent(seat engine.Seat, face, more int) engine.Event {
	return engine.Event{Kind: engine.CriticalHit, Seat: seat, Amount: more, Cue: hitScript.Cue("", ""),
		Title: engine.Textf("Deals %d more", more),
		Text:  engine.Textf("%s lands a critical hit, which costs %s %d more.", r.name(seat), r.name(seat.Other()), more),
		Sums:  []engine.Sum{engine.Add(seat, "critical hit", engine.Face(d100, face))}}
}

func (r *Rules) missEvent(seat engine.Seat, face, power, more int) engine.Event {
	event := engine.Event{Kind: engine.CriticalMiss, Seat: seat, Amount: more, Cue: missScript.Cue("", ""),
		Title: engine.Textf("Loses %d more", more),
		Text:  engine.Textf("%s fails the save for a critical miss, and loses %d more.", r.name(seat), more),
		Sums:  []engine.Sum{engine.Add(seat, "save", engine.Face(int(r.missDie), face)).Against(seat.Term("at most", power))}}
	if face <= power {
		event.Title, event.Text = "Saved", engine.Textf("%s makes the save for a critical miss, and loses no more.", r.name(seat))
	}
	return event
}
