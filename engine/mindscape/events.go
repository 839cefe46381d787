package mindscape

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

// label is what a seat calls one of its powers.
func (r *rules) label(seat engine.Seat, as role, p power) string {
	if p == none && as == defense {
		return "unguarded mind"
	}
	return r.minds[seat].symbol(as, p).Label
}

func (r *rules) tellReveal(choices [2]choice, log *engine.Log) {
	if log == nil {
		return
	}
	event := engine.Event{Kind: engine.Reveal}
	var sentences []string
	for _, seat := range engine.Seats {
		other := seat.Other()
		a, d := choices[seat][attack], choices[other][defense]
		pair := engine.Pair{From: seat}
		pair.Symbols[seat], pair.Symbols[other] = r.minds[seat].symbol(attack, a), r.minds[other].symbol(defense, d)
		name, otherName := r.minds[seat].name, r.minds[other].name
		switch {
		case a != none:
			pair.Note = engine.Text(signed(r.modifiers[a][d]))
			sentences = append(sentences, fmt.Sprintf("%s sends %s against %s's %s, at %s.",
				name, r.label(seat, attack, a), otherName, r.label(other, defense, d), pair.Note))
		case d != none:
			sentences = append(sentences, fmt.Sprintf("%s makes no attack on %s's %s.", name, otherName, r.label(other, defense, d)))
		default:
			sentences = append(sentences, fmt.Sprintf("%s makes no attack, and %s raises no defense.", name, otherName))
		}
		event.Pairs = append(event.Pairs, pair)
	}
	event.Text = engine.Text(strings.Join(sentences, " "))
	event.Seat, event.Cue = r.upperHand(choices)
	log.Add(event)
}

func signed(modifier int) string { return fmt.Sprintf("%+d", modifier) }

// upperHand says who has the better of a reveal. It goes by the modifiers
// alone, since scores may be hidden.
func (r *rules) upperHand(choices [2]choice) (engine.Seat, engine.Cue) {
	var edge [2]int
	var harbinger, construct [2]string
	for _, seat := range engine.Seats {
		edge[seat] = r.modifiers[choices[seat][attack]][choices[seat.Other()][defense]]
		harbinger[seat] = r.label(seat, attack, choices[seat][attack])
		construct[seat] = r.label(seat, defense, choices[seat][defense])
	}
	for _, seat := range engine.Seats {
		other := seat.Other()
		attacks, attacked := choices[seat][attack] != none, choices[other][attack] != none
		switch {
		case attacks && edge[seat] >= 0 && (!attacked || edge[seat] > edge[other]):
			return seat, advance.Cue(harbinger[seat], construct[other])
		case attacked && edge[other] < 0 && (!attacks || edge[seat] > edge[other]):
			return seat, hold.Cue(construct[seat], harbinger[other])
		}
	}
	if choices[engine.Left][attack] == none {
		return engine.Nobody, lull.Cue("", "")
	}
	return engine.Nobody, even.Cue(harbinger[engine.Left], harbinger[engine.Right])
}

// tellPayment logs the full price even if the duelist had less, since its PSPs may be hidden.
func (r *rules) tellPayment(seat engine.Seat, cost int, reason string, log *engine.Log) {
	unit := "PSPs"
	if cost == 1 {
		unit = "PSP"
	}
	log.Add(engine.Event{Kind: engine.Loss, Seat: seat, Amount: cost,
		Text: engine.Textf("%s pays %d %s %s.", r.minds[seat].name, cost, r.words.Say(unit), reason)})
}

func (r *rules) tellCosts(seat engine.Seat, c choice, log *engine.Log) {
	forAttack, forDefense := upFront(c[attack]), defense.cost(c[defense])
	if log == nil || forAttack+forDefense == 0 {
		return
	}
	harbinger, construct := r.label(seat, attack, c[attack]), r.label(seat, defense, c[defense])
	reason := fmt.Sprintf("(%d toward %s, %d for %s)", forAttack, harbinger, forDefense, construct)
	if forAttack == 0 {
		reason = "for " + construct
	} else if forDefense == 0 {
		reason = "toward " + harbinger
	}
	r.tellPayment(seat, forAttack+forDefense, reason, log)
}

func (r *rules) tellRest(seat engine.Seat, a power, log *engine.Log) {
	if log != nil {
		r.tellPayment(seat, onSuccess(a), "more for "+r.label(seat, attack, a), log)
	}
}

func (r *rules) tellUpkeep(seat engine.Seat, kept bool, log *engine.Log) {
	switch {
	case log == nil:
	case kept:
		r.tellPayment(seat, upkeepCost, "in upkeep", log)
	default:
		log.Add(engine.Event{Kind: engine.Note, Seat: seat, Title: r.words.Textf("Tangents lost"),
			Text: r.words.Textf("%s cannot pay the upkeep, and loses every tangent.", r.minds[seat].name)})
	}
}

func (r *rules) tellTruce(log *engine.Log) {
	log.Add(engine.Event{Kind: engine.Note, Seat: engine.Nobody, Text: engine.Text(r.words.Say("Nobody attacks and nobody holds a tangent, so the two minds part."))})
}

func (r *rules) tellInitiative(faces [2]int, first engine.Seat, log *engine.Log) {
	if log == nil {
		return
	}
	event := engine.Event{Kind: engine.Rolled, Seat: first, Title: "Tied: roll again", Text: "Initiative is tied, and is rolled again."}
	if first != engine.Nobody {
		event.Title, event.Text = "Lower goes first", engine.Textf("%s has the lower initiative, and acts first.", r.minds[first].name)
	}
	for _, seat := range engine.Seats {
		terms := []engine.Term{seat.Opposed(initiativeDie, faces[seat])}
		if bonus := r.minds[seat].initiative; bonus != 0 {
			terms = append(terms, seat.Term("initiative", bonus))
		}
		event.Sums = append(event.Sums, engine.Add(seat, "initiative", terms...))
	}
	log.Add(event)
}

// check is the event of a d20 rolled against a score.
func check(seat engine.Seat, purpose string, face, score int, title, text engine.Text) engine.Event {
	switch face {
	case 1:
		text += " A 1 always passes the check."
	case checkDie:
		text += " A 20 always fails."
	}
	return engine.Event{Kind: engine.Rolled, Seat: seat, Title: title, Text: text,
		Sums: []engine.Sum{engine.Add(seat, purpose, seat.Opposed(checkDie, face, 1, checkDie)).Against(seat.Term("at most", score))}}
}

func (r *rules) tellAttack(s *state, face int, succeeds, answered bool, log *engine.Log) {
	if log == nil {
		return
	}
	now := s.Round
	score, guard := r.scoresNow(s)
	seat, other := now.attacker(), now.attacker().Other()
	a, d := now.powers()
	var title, verdict engine.Text
	switch {
	case !succeeds:
		title, verdict = "Attack fails", "fails"
	case answered:
		title, verdict = "Attack succeeds", engine.Textf("succeeds, and %s must answer", r.minds[other].name)
	case d == none:
		title, verdict = "Unopposed", "succeeds unopposed"
	default:
		title, verdict = "Unanswerable", engine.Textf("succeeds with a roll above the score of %s's %s (%s)",
			r.minds[other].name, r.label(other, defense, d), other.Own("%d", guard))
	}
	log.Add(check(seat, checkLabels[attack][now.Attack/2], face, score, title,
		engine.Textf("%s's %s (score %s, %s) %s.%s", r.minds[seat].name, r.label(seat, attack, a),
			seat.Own("%d", r.minds[seat].score(attack, a)), signed(r.modifiers[a][d]), verdict, s.Bonus.Explain(seat))))
}

func (r *rules) tellDefense(s *state, face int, succeeds, foils bool, log *engine.Log) {
	if log == nil {
		return
	}
	now := s.Round
	_, guard := r.scoresNow(s)
	attacker, seat := now.attacker(), now.attacker().Other()
	rolled := attacker.Own("%d", now.Face)
	a, d := now.powers()
	harbinger, construct := r.label(attacker, attack, a), r.label(seat, defense, d)
	var title, verdict engine.Text
	switch {
	case foils:
		title, verdict = "Defense holds", engine.Textf("succeeds with a roll no lower than the attack's %s", rolled)
	case succeeds:
		title, verdict = "Defense too low", engine.Textf("succeeds, but with a roll below the attack's %s", rolled)
	default:
		title, verdict = "Defense fails", "fails"
	}
	log.Add(check(seat, checkLabels[defense][now.Attack/2], face, guard, title,
		engine.Textf("%s's %s %s.%s", r.minds[seat].name, construct, verdict, s.Bonus.Explain(seat))))
	if foils {
		log.Add(engine.Event{Kind: engine.Deflection, Seat: attacker, Title: "Foiled", Cue: foiled.Cue(harbinger, construct),
			Text: engine.Textf("%s's %s is foiled.", r.minds[attacker].name, harbinger)})
	}
}

func (r *rules) tellTangent(seat engine.Seat, held int, log *engine.Log) {
	if log == nil {
		return
	}
	event := engine.Event{Kind: engine.Gain, Seat: seat, Amount: 1, Title: r.words.Textf("Tangent %d of %d", held, contact),
		Text: r.words.Textf("%s gains a tangent, and holds %d.", r.minds[seat].name, held)}
	if held >= contact {
		event.Title, event.Text = "Contact!", r.words.Textf("%s gains the third tangent, which is contact.", r.minds[seat].name)
	}
	log.Add(event)
}
