package duel

import (
	"encoding/json"

	"duelbox/engine"
)

// PublicJSON writes a view in the fixed form of `duelbox play --json`, with
// the problem, if there is one, as its "error". An ID of 0 is left out.
func PublicJSON(id uint64, view engine.View, problem error) []byte {
	type waiting struct {
		Choice []engine.Seat `json:"choice,omitzero"`
		Die    *int          `json:"die,omitempty"`
		Next   bool          `json:"next,omitempty"`
		Round  bool          `json:"round,omitempty"`
	}
	line := struct {
		Waiting *waiting        `json:"waiting"`
		Winner  *engine.Outcome `json:"winner"`
		Left    map[string]any  `json:"left"`
		Right   map[string]any  `json:"right"`
		Error   string          `json:"error,omitempty"`
		ID      uint64          `json:"id,omitempty"`
		Rules   string          `json:"rules"`
		Turn    int             `json:"turn"`
		Die     *engine.DieView `json:"roll,omitempty"`
		Events  []engine.Event  `json:"events,omitempty"`
		Notes   []engine.Text   `json:"notes,omitempty"`
	}{
		Left: sideJSON(view.Sides[engine.Left]), Right: sideJSON(view.Sides[engine.Right]),
		ID: id, Rules: view.Rules, Turn: view.Turn, Die: view.Die, Events: view.Events, Notes: view.Notes,
	}
	if view.Held {
		line.Waiting = &waiting{Round: true}
	} else if !view.Over {
		line.Waiting = &waiting{Next: view.Die != nil && !view.Die.Real}
		if view.Die != nil && view.Die.Real {
			line.Waiting.Die = &view.Die.Sides
		}
		if view.Die == nil {
			line.Waiting.Choice = []engine.Seat{} // it stays empty during the box's countdown
		}
		for _, seat := range engine.Seats {
			if side := view.Sides[seat]; side.Prompt != nil && !side.Locked {
				line.Waiting.Choice = append(line.Waiting.Choice, seat)
			}
		}
	}
	if view.Winner != engine.Undecided {
		line.Winner = &view.Winner
	}
	if problem != nil {
		line.Error = problem.Error()
	}
	text, _ := json.Marshal(line) // nothing in it can fail
	return append(text, '\n')
}

// sideJSON has a field for each track, which is null if it is hidden.
func sideJSON(side engine.Side) map[string]any {
	fields := map[string]any{"name": side.Name}
	locations := map[string]*int{}
	for _, track := range side.Tracks {
		value := &track.Value
		if track.Hidden {
			value = nil
		}
		if track.Style == engine.Location {
			locations[track.Name], fields["locations"] = value, locations
		} else {
			fields[track.Name] = value
		}
	}
	if len(side.Marks) > 0 {
		fields["marks"] = side.Marks
	}
	return fields
}
