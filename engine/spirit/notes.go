package spirit

import (
	"fmt"

	"duelbox/engine"
)

// boldWillpower is the least with which a planar stands and duels.
const boldWillpower = 14

const nonPlanar = "can be challenged only through an item such as the Book, and learns to challenge only by being attacked"

// Notes tells the GM who would accept this duel, and afterwards what it leaves behind.
func (r *Rules) Notes(s State) []engine.Text {
	switch {
	case r.bookWon(&s) && !r.walkover():
		return []engine.Text{"A fiend in a stolen body is dazed for a moment. It has its magic, but not its natural attacks."}
	case s.Winner != engine.Undecided:
		return []engine.Text{r.words.Textf("Power comes back at 1 a round resting, or 2 a turn active. Until then, you may rule a drained mind weaker against other mental attacks.")}
	case s.Power != [2]int16{r.minds[engine.Left].power, r.minds[engine.Right].power}:
		return nil // the challenge has been accepted
	case r.book:
		return []engine.Text{engine.Textf("%s attacks whoever reads the Book, unless that reader has beaten it before. If it wins, it takes the reader's body.", r.name(engine.Right))}
	}
	notes := []engine.Text{"A challenge must be accepted, or nothing happens. A protective circle does nothing in a duel."}
	if !r.Planar() {
		return append(notes, "Neither is a planar: each "+nonPlanar+".")
	}
	for _, m := range r.minds {
		notes = append(notes, engine.Textf("%s %s.", m.name, m.whenChallenged()))
	}
	return notes
}

func (m mind) whenChallenged() string {
	switch {
	case m.plane == noPlane:
		return "is not a planar: it " + nonPlanar
	case m.willpower.Int() < boldWillpower:
		return fmt.Sprintf("is a planar below Willpower %d, and would flee or attack physically", boldWillpower)
	case m.plane == upperPlane:
		return "is from the upper planes, and normally refuses a challenge"
	case m.plane == neutralPlane:
		return "is from the neutral planes, and decides case by case"
	}
	return "is from the lower planes, and almost always accepts a challenge"
}

// Planar reports whether either duelist comes from another plane, or the Book is in play.
func (r *Rules) Planar() bool {
	return r.book || r.minds[engine.Left].plane != noPlane || r.minds[engine.Right].plane != noPlane
}
