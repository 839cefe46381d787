package table

import (
	"reflect"
	"slices"

	"duelbox/display"
	"duelbox/engine"
)

// cues says at which beat the glass comes to each part of a step, so that a
// page can keep step with it.
type cues struct {
	// events has a beat for each event of the view.
	events []int
	tracks int
}

// cuesOf finds each part's beat as the first that would look different without
// it, which holds however the display orders and paces them.
func cuesOf(beats []display.Beat, before, after engine.View) cues {
	firstToDiffer := func(changed engine.View) int {
		other, at := display.Perform(before, changed), 0
		for at < min(len(beats), len(other)) && reflect.DeepEqual(beats[at].Scene, other[at].Scene) {
			at++
		}
		return at
	}
	unmoved := after
	for _, seat := range engine.Seats {
		unmoved.Sides[seat].Tracks = before.Sides[seat].Tracks
	}
	c := cues{tracks: firstToDiffer(unmoved)}
	for i, event := range after.Events {
		without := after
		without.Events = slices.Concat(after.Events[:i], after.Events[i+1:])
		c.events = append(c.events, firstToDiffer(without))
		// A page has only the last levels, which must wait for the last roll.
		if len(event.Sums) > 0 {
			c.tracks = max(c.tracks, c.events[i])
		}
	}
	return c
}

// Untold is what the glass has still to show of the step that it is performing.
type Untold struct {
	// Events are places in the public view's events.
	Events []int `json:"events,omitempty"`
	// Tracks is set until the tracks start to move.
	Tracks bool `json:"tracks,omitempty"`
}

func (c cues) untold(beat int) Untold {
	untold := Untold{Tracks: c.tracks > beat}
	for i, cue := range c.events {
		if cue > beat {
			untold.Events = append(untold.Events, i)
		}
	}
	return untold
}
