package table

import (
	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
)

// Legend returns what the buttons do now, and a channel that is closed when that changes.
func (t *Table) Legend() (display.Legend, <-chan struct{}) { return t.legend.Get() }

// row labels one player's buttons.
type row = [engine.Buttons]string

func gmLegend(advice, back, next, ok string) display.Legend {
	return display.Legend{Advice: advice, Labels: [hw.Buttons]string{hw.Back: back, hw.Next: next, hw.OK: ok}}
}

func (t *Table) legendOf(scene display.Scene) (legend display.Legend) {
	if len(t.overlays) > 0 {
		return t.top().legend()
	}
	if resting, ok := scene.(display.Duel); ok && !t.duel.Busy {
		for _, seat := range engine.Seats {
			legend.Label(seat, restingRow(resting, seat))
		}
		if resting.View.Held {
			legend.Labels[hw.Next] = "Next round"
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

func (m *menu) legend() display.Legend {
	legend := gmLegend("The GM's menu is open. Back leaves it.", "Back", "Next", "OK")
	if m.choices != (row{}) {
		legend.Advice = m.advice
		legend.Label(engine.Left, m.choices)
		legend.Label(engine.Right, m.choices)
	}
	return legend
}

func (*dial) legend() display.Legend {
	return gmLegend("Set the value with the GM's buttons.", "Lower", "Raise", "Take")
}

func (m *message) legend() display.Legend {
	switch {
	case m.yes != nil:
		return gmLegend("OK says yes, and back says no.", "No", "", "Yes")
	case m.more():
		return gmLegend("Next turns the page, and back closes it.", "Close", "More", "More")
	}
	return closeLegend
}

var closeLegend = gmLegend("Press any button to go on.", "Close", "Close", "Close")

func (*picture) legend() display.Legend { return closeLegend }

func (*busy) legend() display.Legend { return display.Legend{Advice: "The box is working."} }

func (*selfTest) legend() display.Legend {
	return gmLegend("The box is testing itself. Do as the screen says.", "Back", "Next", "OK")
}

func (*setup) legend() display.Legend {
	legend := gmLegend("Each player sets up that side. The duel starts when both are ready, or on OK.", "Back", "House rules", "Start")
	for _, seat := range engine.Seats {
		legend.Label(seat, row{"Previous row", "Next row", "Lower", "Raise", "First row", "Ready"})
	}
	return legend
}

func (s *initials) legend() display.Legend {
	legend := display.Legend{Advice: "Winner: enter your initials."}
	legend.Label(s.seat, row{lessKey: "Letter before", moreKey: "Letter after", backKey: "Back", takeKey: "Take"})
	return legend
}
