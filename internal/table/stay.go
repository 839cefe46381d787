package table

import (
	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/referee"
)

// stay is the screen on which a champion stays on or steps down. Convention mode keeps its time.
type stay struct{ referee.Question }

func (s *stay) scene(*Table) display.Scene {
	return display.Initials{Seat: s.Seat, Letters: s.Initials, Streak: s.Streak, Stay: true}
}

func (s *stay) press(t *Table, button hw.Button) {
	if seat, key := seatOf(button); seat == s.Seat && (key == takeKey || key == backKey) {
		t.pop()
		t.opts.Convention.Stay(t.ctx, seat, key == takeKey)
	}
}

func (s *stay) legend() display.Legend {
	legend := display.Legend{Advice: "Winner: press 6 to stay on, or 5 to step down."}
	legend.Label(s.Seat, row{backKey: "Step down", takeKey: "Stay on"})
	return legend
}

// followQuestion puts up what convention mode asks of a winner, and takes down what it no longer does.
func (t *Table) followQuestion(was referee.Question) {
	question := t.now.Demo.Question
	if question != was && was.Kind != referee.AskNothing {
		t.overlays = nil
	}
	switch {
	case len(t.overlays) > 0:
	case question.Kind == referee.AskInitials:
		t.askInitials(question.Seat)
	case question.Kind == referee.AskToStay:
		t.push(&stay{question})
	}
}
