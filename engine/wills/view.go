package wills

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// Standing returns a seat's rounds to go, and the target's hit points.
func (r *rules) Standing(s state, seat engine.Seat) engine.Standing {
	rounds := engine.Track{Name: roundsTrack, Label: r.words.Say("Rounds"), Style: engine.Gauge, Value: s.Rounds[seat], Full: max(s.Span[seat], 1)}
	// Either side's count is the distance of a roll from the target's save.
	rounds.Shared = seat == caster
	standing := engine.Standing{Tracks: []engine.Track{rounds}}
	if seat == target && r.hasHP {
		standing.Tracks = append(standing.Tracks, engine.Track{Name: hpKey, Key: hpKey, Label: r.words.Say("HP"), Style: engine.Gauge, Value: s.HP, Full: max(r.hp, 1)})
	}
	mark := func(text engine.Text) { standing.Marks = append(standing.Marks, text) }
	switch {
	case s.Stage == struggling && seat == s.challenger():
		mark("challenger")
	case s.Stage == saving && seat == target && s.Winner == engine.Undecided:
		mark("needs " + r.needed(s))
	}
	if seat == target && s.Made > 0 {
		mark(engine.Textf("saved %d/%d", s.Made, r.saves))
	}
	if seat == caster && s.Distracted {
		mark("distracted")
	}
	standing.Marks = append(standing.Marks, s.Bonus.Marks(seat)...)
	return standing
}

// needed spells what the next save must show on the die.
func (r *rules) needed(s state) engine.Text {
	if s.Penalty > 0 {
		return r.hidden.Either().Own("%d", r.needs(s)+s.Penalty-s.Bonus.Of(target))
	}
	return target.Own("%d", r.needs(s)-s.Bonus.Of(target))
}

const (
	limits = "While the struggle lasts, the caster moves at half speed and does nothing else. " +
		"The target acts only in a round that it won: half its move, and attacks at -4."
	interrupting = "Before a round's dice: disturb, if the caster is hurt or jostled, gives the target that round; " +
		"distract, if the caster fends off another spell, leaves it only half its level."
)

// Notes reminds the table of what the duelists may do meanwhile.
func (r *rules) Notes(s state) []engine.Text {
	var notes []engine.Text
	switch {
	case s.Winner != engine.Undecided:
	case s.Made > 0:
		notes = append(notes, limits, "The caster may give up at any time: yield. The rounds spent come off the spell's duration.")
	case s.Stage == saving && r.variant != standard:
		notes = append(notes, limits) // no d6 is to come
	case s.Stage == struggling:
		notes = append(notes, limits, interrupting, engine.Textf("%s may give up the struggle at any time: yield.", r.names[s.challenger()]))
	default:
		notes = append(notes, engine.Textf("%s adds %s to its d6 and %s adds %s.",
			r.names[caster], caster.Own("%+d", r.bonus[caster].total()), r.names[target], target.Own("%+d", r.bonus[target].total())), limits)
	}
	if r.damage {
		notes = append(notes, r.words.Textf("The damage is subdual or real, to suit the spell. What 0 hit points means is the GM's call."))
	}
	return notes
}

func card(keys.Values) []engine.CardSection { return sections }

var sections = []engine.CardSection{
	{Heading: "The save", Text: "The target rolls a d20. A 20 ends the spell and a 1 lets it take hold. " +
		"Otherwise whoever lost the save is the challenger, and must win as many rounds as the roll differs from the number needed, at least one."},
	{Heading: "A round", Text: "Each side rolls a d6 and adds its bonus. The challenger needs the higher total every time: " +
		"one loss or tie decides the duel against it. Any button rolls."},
	{Heading: "Bonuses", Rows: [][]engine.Symbol{
		engine.Row("Who", "Adds"),
		engine.Row("Caster", "Presence + half level"),
		engine.Row("Target", "Wit + half level (a spellcaster: all)"),
		engine.Row("Against a body spell", "Might in place of Wit"),
		engine.Row("Monster", "half hit dice + mental"),
		engine.Row("Monster, body spell", "hit dice"),
	}},
	{Heading: "Ability adjustments", Rows: [][]engine.Symbol{
		engine.Row("Score", "3", "4-5", "6-8", "9-12", "13-15", "16-17", "18+"),
		engine.Row("Adds", "-3", "-2", "-1", "0", "+1", "+2", "+3"),
	}},
	{Heading: "Meanwhile", Text: limits},
	{Heading: "For the GM", Text: interrupting},
}
