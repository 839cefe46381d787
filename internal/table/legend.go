package table

import (
	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
)

// Legend says what the buttons do while they do not stand for a prompt's
// options. It is made from the scene on the screen, so it tells no more than that.
type Legend struct {
	// Advice is a sentence that says how to go on. It is set only while a screen covers the duel.
	Advice string `json:"advice"`
	// Labels has a word or two for each button that does something.
	Labels [hw.Buttons]string `json:"labels"`
}

// row labels one player's buttons.
type row = [engine.Buttons]string

func (l *Legend) label(seat engine.Seat, labels row) {
	copy(l.Labels[buttonOf(seat, 0):], labels[:])
}

func gmLegend(advice, back, next, ok string) Legend {
	return Legend{advice, [hw.Buttons]string{hw.Back: back, hw.Next: next, hw.OK: ok}}
}

func (t *Table) legend(scene display.Scene) Legend {
	if len(t.screens) > 0 {
		return t.top().legend()
	}
	var legend Legend
	if resting, ok := scene.(display.Duel); ok && !t.show.running() {
		for _, seat := range engine.Seats {
			legend.label(seat, restingRow(resting, seat))
		}
	}
	return legend
}

func restingRow(scene display.Duel, seat engine.Seat) row {
	switch cursor := scene.Cursor[seat]; {
	case scene.DieEntry != nil && scene.View.Die.Seat == seat:
		return scene.DieEntry.Keys
	case cursor.Confirm:
		return row{backKey: "Cancel", takeKey: "Confirm"}
	case cursor.Options != nil:
		return row{upKey: "Up", downKey: "Down", backKey: "Back", takeKey: "Take"}
	case scene.Rematch != [2]bool{}:
		return row{takeKey: "Confirm"}
	case scene.View.Over:
		return row{takeKey: "Rematch"}
	}
	return row{}
}

func (m *menu) legend() Legend {
	legend := gmLegend("The GM's menu is open. Back leaves it.", "Back", "Next", "OK")
	if m.choices != (row{}) {
		legend.Advice = "Pick the rules with a player's button."
		legend.label(engine.Left, m.choices)
		legend.label(engine.Right, m.choices)
	}
	return legend
}

func (*dial) legend() Legend {
	return gmLegend("Set the value with the GM's buttons.", "Lower", "Raise", "Take")
}

func (m *message) legend() Legend {
	switch {
	case m.yes != nil:
		return gmLegend("OK says yes, and back says no.", "No", "", "Yes")
	case m.more():
		return gmLegend("Next turns the page, and back closes it.", "Close", "More", "More")
	}
	return closeLegend
}

var closeLegend = gmLegend("Press any button to go on.", "Close", "Close", "Close")

func (*picture) legend() Legend { return closeLegend }

func (*selfTest) legend() Legend {
	return gmLegend("The box is testing itself. Do as the screen says.", "Back", "Next", "OK")
}

func (*setup) legend() Legend {
	legend := gmLegend("Each player sets up that side. The duel starts when both are ready, or on OK.", "Back", "House rules", "Start")
	for _, seat := range engine.Seats {
		legend.label(seat, row{"Previous row", "Next row", "Lower", "Raise", "First row", "Ready"})
	}
	return legend
}

func (s *initials) legend() Legend {
	legend := Legend{Advice: "Winner: enter your initials."}
	legend.label(s.seat, row{lessKey: "Letter before", moreKey: "Letter after", backKey: "Back", takeKey: "Take"})
	return legend
}
