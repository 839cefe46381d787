package stances

import "duelbox/engine"

// Vulnerable is the GM's command for a duelist who has already acted this round.
const Vulnerable engine.Verb = "vulnerable"

// Turn is how far the choosing of stances has got. The zero Turn is a plain
// one that has not begun.
type Turn struct {
	// Foresight is set for a seat whose opponent must choose first.
	Foresight  [2]bool
	Vulnerable [2]bool
	// Shown is 1 more than the move that was made in the open, or 0.
	Shown uint8
}

// Verdict is what a turn came to.
type Verdict struct {
	// Revealed is false while an open choice waits for its answer.
	Revealed bool
	// Blow is the one blow that landed, if any, and Striker is whose it is.
	Blow    Blow
	Striker engine.Seat
	// BothOpen is set when two open minds met.
	BothOpen bool
}

// Choice says who must choose now.
func (t Turn) Choice() [2]bool {
	switch {
	case t.Shown != 0:
		return t.Foresight
	case t.Foresight != [2]bool{}:
		return [2]bool{t.Foresight[engine.Right], t.Foresight[engine.Left]}
	}
	return [2]bool{!t.Vulnerable[engine.Left], !t.Vulnerable[engine.Right]}
}

// Wait asks for the turn's next choice.
func (t Turn) Wait() engine.Wait { return engine.Wait{Choice: t.Choice(), Fresh: t.Shown == 0} }

// Commands lets the GM make a duelist vulnerable until anyone has chosen.
func (t Turn) Commands() []engine.Command {
	if t.Shown != 0 {
		return nil
	}
	return []engine.Command{{Verb: Vulnerable, Seat: engine.Left, Early: true}, {Verb: Vulnerable, Seat: engine.Right, Early: true}}
}

// Marks names what sets a seat apart in this turn.
func (t Turn) Marks(seat engine.Seat) []engine.Text {
	switch {
	case t.Vulnerable[seat]:
		return []engine.Text{"vulnerable"}
	case t.Foresight[seat]:
		return []engine.Text{"foresight"}
	}
	return nil
}

// Expose makes a seat vulnerable. With both vulnerable the turn is over, with
// no choice and no blow.
func (r *Ring) Expose(t Turn, seat engine.Seat, log *engine.Log) (next Turn, over bool) {
	// Its own foresight is lost, and the other's has no choice to foresee.
	t.Vulnerable[seat], t.Foresight = true, [2]bool{}
	if !t.Vulnerable[seat.Other()] {
		return t, false
	}
	log.Add(engine.Event{Kind: engine.Note, Seat: engine.Nobody, Title: "No stances", Text: "Both are vulnerable, so neither takes a stance this turn."})
	return Turn{}, true
}

// Choose goes on with the moves of the seats that had to choose. Once they are
// revealed, it returns the next turn.
func (r *Ring) Choose(t Turn, moves [2]engine.Move, log *engine.Log) (Turn, Verdict) {
	verdict := Verdict{Striker: engine.Nobody}
	for seat := range engine.Nobody {
		switch foreseen := t.Foresight[seat.Other()]; {
		case t.Vulnerable[seat]:
			moves[seat] = exposed
		case foreseen && t.Shown != 0:
			moves[seat] = engine.Move(t.Shown - 1)
		case foreseen:
			t.Shown = uint8(moves[seat]) + 1
			if log != nil {
				log.Add(r.openChoice(seat, moves[seat]))
			}
			return t, verdict
		}
	}
	var next Turn
	verdict.Revealed, verdict.BothOpen = true, moves == [2]engine.Move{openMind, openMind}
	for seat := range engine.Nobody {
		if b := blow(moves[seat], moves[seat.Other()]); b != NoBlow {
			verdict.Blow, verdict.Striker = b, seat
		}
		next.Foresight[seat] = moves[seat] == openMind && !verdict.BothOpen
	}
	if log != nil {
		r.describe(moves, verdict, next, log)
	}
	return next, verdict
}

// Payoff estimates the moves' worth to the left seat, given what a full and a
// half blow are worth to each seat.
func (r *Ring) Payoff(t Turn, full, half [2]float64) engine.Payoff {
	return func(moves [2]engine.Move) float64 {
		next, verdict := r.Choose(t, moves, nil)
		var worth [2]float64
		switch verdict.Blow {
		case Full:
			worth[verdict.Striker] = full[verdict.Striker]
		case Half:
			worth[verdict.Striker] = half[verdict.Striker]
		}
		for _, seat := range engine.Seats {
			// Foresight is a full blow a turn late, if the duel lasts that long.
			const later = 0.8
			if verdict.Revealed && next.Foresight[seat] {
				worth[seat] += later * full[seat]
			}
		}
		return worth[engine.Left] - worth[engine.Right]
	}
}

func (r *Ring) openChoice(seat engine.Seat, move engine.Move) engine.Event {
	pair := engine.Pair{From: engine.Nobody}
	pair.Symbols[seat] = r.symbols[seat][move]
	return engine.Event{Kind: engine.OpenChoice, Seat: seat, Pairs: []engine.Pair{pair},
		Text: engine.Textf("%s chooses %s, in the open.", r.duelists[seat], pair.Symbols[seat].Label)}
}

func (r *Ring) describe(moves [2]engine.Move, verdict Verdict, next Turn, log *engine.Log) {
	symbols := [2]engine.Symbol{r.symbols[engine.Left][moves[engine.Left]], r.symbols[engine.Right][moves[engine.Right]]}
	reveal := r.reveal(moves, symbols, verdict)
	if r.stakes.Contest && r.stakes.Toll[verdict.Blow] == "" {
		reveal.Cue = engine.Cue{}
	}
	log.Add(reveal)
	for _, seat := range engine.Seats {
		name, other := r.duelists[seat], seat.Other()
		if moves[seat] < openMind && seat != verdict.Striker && !r.stakes.Contest {
			log.Add(engine.Event{Kind: engine.Deflection, Seat: seat, Title: "Deflected",
				Text: engine.Textf("%s's %s is deflected.", name, symbols[seat].Label),
				Cue:  deflectionScript.Cue(symbols[seat].Label, symbols[other].Label)})
		}
		if next.Foresight[seat] {
			log.Add(engine.Event{Kind: engine.Foresight, Seat: seat, Title: "Foresight",
				Text: engine.Textf("%s gains foresight: next turn %s chooses first, in the open.", name, r.duelists[other])})
		}
	}
}

func (r *Ring) reveal(moves [2]engine.Move, symbols [2]engine.Symbol, verdict Verdict) engine.Event {
	event := engine.Event{Kind: engine.Reveal, Seat: verdict.Striker,
		Pairs: []engine.Pair{{Symbols: symbols, From: verdict.Striker, Note: engine.Text(r.stakes.Gain[verdict.Blow]), Toll: engine.Text(r.stakes.Toll[verdict.Blow])}}}
	if verdict.Blow == NoBlow {
		if moves[engine.Left] >= openMind {
			event.Cue = stillScript.Cue("", "")
		} else if symbols[engine.Left] == symbols[engine.Right] { // its lines have one name for both
			event.Cue = evenScript.Cue(symbols[engine.Left].Label, "")
		}
		event.Text = engine.Textf("%s: %s. %s: %s. No blow lands.",
			r.duelists[engine.Left], symbols[engine.Left].Label, r.duelists[engine.Right], symbols[engine.Right].Label)
		return event
	}
	seat, other := verdict.Striker, verdict.Striker.Other()
	script, target := &fullScript, r.duelists[other]+"'s "+symbols[other].Label
	switch {
	case moves[other] == exposed:
		script, target = &unguardedScript, r.duelists[other]+", who is vulnerable"
	case moves[other] == openMind:
		script = &unguardedScript
	case verdict.Blow == Half:
		script = &halfScript
	}
	event.Cue = script.Cue(symbols[seat].Label, symbols[other].Label)
	event.Text = engine.Textf("%s's %s beats %s (%s).", r.duelists[seat], symbols[seat].Label, target, r.stakes.Told[verdict.Blow])
	return event
}
