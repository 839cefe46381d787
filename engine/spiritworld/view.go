package spiritworld

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

// Standing returns a seat's hit points and Magic Points, and what it has up.
func (r *rules) Standing(s state, seat engine.Seat) engine.Standing {
	d, side := &r.duelists[seat], &s.Sides[seat]
	standing := engine.Standing{Covert: r.covertlyWon(&s, seat)}
	style := engine.Gauge
	if d.mortal {
		style = engine.Location
	}
	for i, part := range d.body {
		standing.Tracks = append(standing.Tracks, engine.Track{Name: part.name, Key: part.key, Label: r.words.Say(part.label), Style: style, Value: side.HP[i], Full: part.full, Min: part.floor})
	}
	standing.Tracks = append(standing.Tracks, engine.Track{Name: mpKey, Key: mpKey, Label: r.words.Say("MP"), Style: engine.Gauge, Value: side.MP, Full: d.pow})
	if s.Possessed && d.mortal && !r.covertlyWon(&s, seat.Other()) {
		standing.Marks = append(standing.Marks, "possessed")
	}
	standing.Marks = append(standing.Marks, s.Bonus.Marks(seat)...)
	marks := side.spellMarks()
	if s.Stage != initiative || r.hidden[seat] {
		marks = append(marks, fmt.Sprint("act ", side.Actions), fmt.Sprint("react ", side.Reactions))
	}
	if r.hidden[seat] {
		// How many marks there are would tell something too.
		standing.Marks = append(standing.Marks, seat.Own("%s", strings.Join(marks, ", ")))
		return standing
	}
	for _, mark := range marks {
		standing.Marks = append(standing.Marks, engine.Text(mark))
	}
	return standing
}

func (s *side) spellMarks() []string {
	var marks []string
	if s.Casting != none {
		marks = append(marks, "casting")
	}
	if s.Bane {
		marks = append(marks, "bane")
	}
	if s.Screen > 0 {
		marks = append(marks, fmt.Sprint("screen ", s.Screen))
	}
	return marks
}

// possessionMeans says what each kind of possession does to the host.
var possessionMeans = map[possession]string{
	dominant: "The host is aware but helpless. The spirit has the body, and nothing that the host knows or can cast. Magic spots it at Perception +20.",
	covert:   "The host does not know. The spirit may add its POW to any of the host's tests, or take it off. Magic spots it at Perception -40.",
}

const (
	aboutSpirits = "Spirits fly, pass through objects, and ignore whatever Resilience would resist. " +
		"A spell needs sight of one, and a touch spell fails. A victim always notices an attack."
	leftToGM = "There are no precise attacks on a spirit. Ripostes, giving ground and a mortal's fumbles are the GM's call; " +
		"enter magic from outside the duel as damage."
)

// Notes gives the derived attributes, and what the GM must keep in mind.
func (r *rules) Notes(s state) []engine.Text {
	var notes []engine.Text
	undecided := s.Winner == engine.Undecided
	if undecided && r.harmless(&s, engine.Left) && r.harmless(&s, engine.Right) {
		notes = append(notes, "Neither side can harm the other now. One must yield, or the GM must step in.")
	}
	for _, seat := range engine.Seats {
		d, side := &r.duelists[seat], &s.Sides[seat]
		note := func(format string, args ...any) {
			notes = append(notes, engine.Textf("%s"+format, append([]any{d.name}, args...)...))
		}
		if undecided {
			note(": %s.", seat.Own("%s", d.derived()))
		}
		if undecided && r.unseen(seat) {
			note(" cannot see the spirit, and attacks at -%d.", unseenPenalty)
		}
		if undecided && d.blow(side).highest == 0 {
			note(" needs a magic weapon, Spirit Bane or Bladesharp to harm a spirit.")
		}
		if s.Possessed && !d.mortal || undecided && r.canPossess(&s, seat) {
			note("'s possession is %s. %s", d.possession, possessionMeans[d.possession])
		}
		if preset := presets.Of(d.values); preset.Name != "" {
			note(": %s", preset.Note)
		}
		if d.dissipated(side) {
			note(" is dissipated, and %s.", d.dissipation().Note)
		}
	}
	if undecided {
		notes = append(notes, aboutSpirits, leftToGM)
	}
	return notes
}

// harmless reports whether a seat has no way to win, nor a spell that would give it one.
func (r *rules) harmless(s *state, seat engine.Seat) bool {
	side := &s.Sides[seat]
	return r.attackPace(s, seat) == 0 && !r.canPossess(s, seat) && (!r.duelists[seat].bane.known || side.MP < baneMagnitude)
}

func (d *duelist) derived() string {
	text := fmt.Sprintf("actions and reactions %d, strike rank %d, damage modifier %s, attack %d, dodge %d, parry %d, persistence %d",
		d.actions, d.strikeRank, d.modifier, d.attack, d.dodge, d.parry, d.persistence)
	if !d.mortal {
		text += fmt.Sprintf(", stealth %d, moves %d m", 20+d.values["int"].Int(), d.pow)
	}
	return text
}
