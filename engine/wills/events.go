package wills

import (
	"cmp"

	"duelbox/engine"
)

// tellSave logs a save that led from s to next.
func (r *rules) tellSave(s, next state, face int, log *engine.Log) {
	if log == nil {
		return
	}
	terms := append([]engine.Term{engine.Face(20, face)}, s.Bonus.Terms(target)...)
	if s.Penalty > 0 {
		terms = append(terms, r.hidden.Either().Term("lost round", -s.Penalty))
	}
	e := engine.Event{Kind: engine.Rolled, Seat: target,
		Sums: []engine.Sum{engine.Add(target, "save", terms...).Against(target.Term("at least", r.needs(s)))}}
	against := ""
	if r.spell != "" {
		against = " against " + r.spell
	}
	switch name := r.names[target]; {
	case face == 20:
		e.Kind, e.Title, e.Text, e.Cue = engine.CriticalHit, "Breaks the spell", engine.Textf("%s rolls a natural 20.", name), shattered.Cue("", "")
	case face == 1:
		e.Kind, e.Title, e.Text, e.Cue = engine.CriticalMiss, "Overwhelmed", engine.Textf("%s rolls a natural 1.", name), overwhelmed.Cue("", "")
	case r.saved(s, face):
		e.Title, e.Text, e.Cue = "Saved", engine.Textf("%s makes the save%s.", name, against), saveMade.Cue("", "")
	default:
		e.Title, e.Text, e.Cue = "Save failed", engine.Textf("%s fails the save%s.", name, against), saveFailed.Cue("", "")
	}
	log.Add(e)
	if r.variant == persist {
		r.tellPersisting(s, next, log)
	} else {
		r.tellStruggle(next, log)
	}
}

// tellPersisting logs how a round of a persisting spell, from s to next, has left it.
func (r *rules) tellPersisting(s, next state, log *engine.Log) {
	if log == nil {
		return
	}
	if next.Winner == engine.Undecided {
		log.Add(note(caster, "", engine.Textf("%s may press on. The next save needs %s.", r.names[caster], r.needed(next))))
		return
	}
	r.tellStruggle(next, log)
	if next.Winner == caster.Wins() && s.Made > 0 {
		log.Add(note(caster, engine.Textf("Duration -%d", s.Made), engine.Textf("Rounds spent, which come off the spell's duration: %d.", s.Made)))
	}
}

// tellStruggle logs how the spell stands.
func (r *rules) tellStruggle(s state, log *engine.Log) {
	if log == nil {
		return
	}
	switch s.Winner.Seat() {
	case caster:
		log.Add(note(target, "Under the spell", engine.Textf("%s takes hold of %s.", cmp.Or(r.spell, "The spell"), r.names[target])))
	case target:
		log.Add(note(target, "Free of the spell", engine.Textf("%s is free of %s.", r.names[target], cmp.Or(r.spell, "the spell"))))
	default:
		// The count is the distance of a roll from the target's save.
		challenger := s.challenger()
		rounds := target.Own("%s", count(s.Rounds[challenger]))
		log.Add(note(challenger, "", engine.Textf("%s is the challenger. Still to win: %s.", r.names[challenger], rounds)))
	}
}

// tellRound logs both sides' dice, of which face is the target's.
func (r *rules) tellRound(s state, face, lead int, log *engine.Log) {
	if log == nil {
		return
	}
	e := engine.Event{Kind: engine.Rolled, Seat: leader(lead),
		Sums: []engine.Sum{r.adds(s, caster).sum(s.Face, s.Bonus), r.adds(s, target).sum(face, s.Bonus)}}
	switch e.Seat {
	case caster:
		e.Title, e.Cue = "Wins the round", casterGains.Cue("", "")
		e.Text = engine.Textf("%s wins the round.", r.names[caster])
	case target:
		e.Title, e.Cue = "Wins the round", targetGains.Cue("", "")
		e.Text = engine.Textf("%s wins the round, and may take half its move and attack at -4.", r.names[target])
	default:
		e.Title, e.Text, e.Cue = "Tied", "Neither wins the round.", deadlock.Cue("", "")
	}
	log.Add(e)
}

// tellDamage logs the target's loss. Beside the dice it gives away the target's bonus.
func (r *rules) tellDamage(amount int, log *engine.Log) {
	if log != nil {
		log.Add(engine.Event{Kind: engine.Loss, Seat: target, Amount: amount, Reach: engine.Covert,
			Text: engine.Textf("%s takes %d damage.", r.names[target], amount)})
	}
}

// tellOpening logs what the round before a contest-first save has earned.
func (r *rules) tellOpening(lead int, log *engine.Log) {
	if log == nil {
		return
	}
	switch winner := leader(lead); {
	case winner == engine.Nobody:
		log.Add(note(winner, "", "The save is rolled as it stands."))
	case !r.player[winner]:
		log.Add(note(winner, "", engine.Textf("%s is no player, and gains nothing.", r.names[winner])))
	case winner == caster:
		by := r.hidden.Either().Own("%d", lead)
		log.Add(note(target, "Saves at -"+by, engine.Textf("%s takes %s off the save roll.", r.names[winner], by)))
	default:
		delay := r.hidden.Either().Own("%s", count(-lead))
		log.Add(note(winner, "Wait "+delay, engine.Textf("%s puts the save off for %s.", r.names[winner], delay)))
	}
}

func (r *rules) tellDisturbed(log *engine.Log) {
	if log != nil {
		log.Add(note(caster, "Disturbed", engine.Textf("%s is disturbed, so %s wins the round unrolled.", r.names[caster], r.names[target])))
	}
}

func (r *rules) tellDistracted(log *engine.Log) {
	if log != nil {
		log.Add(note(caster, "Distracted", engine.Textf("%s is fending off another spell, and adds only half level this round.", r.names[caster])))
	}
}

func note(seat engine.Seat, title, text engine.Text) engine.Event {
	return engine.Event{Kind: engine.Note, Seat: seat, Title: title, Text: text}
}

func count(rounds int) engine.Text {
	if rounds == 1 {
		return "1 round"
	}
	return engine.Textf("%d rounds", rounds)
}
