package display

import (
	"slices"
	"time"

	"duelbox/engine"
)

// drainSteps is the most frames in which tracks move to their new values.
const drainSteps = 4

// drain shows the losses and gains so far, and moves the tracks to where they now stand.
func (p *performance) drain() {
	if p.outcomes[engine.Left].change() == "" && p.outcomes[engine.Right].change() == "" {
		return
	}
	scene, steps := p.unfolded(), 1
	scene.outcomes = p.outcomes
	for seat, side := range p.sides {
		to := p.after.Sides[seat].Tracks
		for i, from := range side.Tracks[:min(len(side.Tracks), len(to))] {
			moved := to[i].Value - from.Value
			steps = max(steps, min(max(moved, -moved), drainSteps))
		}
		p.outcomes[seat].lost, p.outcomes[seat].gain = 0, 0
	}
	// The loss is seen a moment before the track moves.
	for step := range steps + 1 {
		for seat, side := range p.sides {
			scene.sides[seat].Tracks = between(side.Tracks, p.after.Sides[seat].Tracks, step, steps)
		}
		hold := drainHold / 2
		if step < steps {
			hold /= time.Duration(steps)
		}
		if pairs, showing := p.showingPairs(); showing {
			p.add(pairing{scene.sides, pairs.pairs}, hold, nil)
		} else {
			p.add(scene, hold, nil)
		}
	}
	p.sides = p.after.Sides
}

// showingPairs returns the latest scene if it is of several pairs, which stay
// while they are paid for.
func (p *performance) showingPairs() (pairing, bool) {
	if len(p.beats) == 0 {
		return pairing{}, false
	}
	scene, showing := p.beats[len(p.beats)-1].Scene.(pairing)
	return scene, showing
}

// between returns tracks that have gone so many steps of the way.
func between(from, to []engine.Track, step, steps int) []engine.Track {
	tracks := slices.Clone(to)
	for i := range min(len(from), len(to)) {
		tracks[i].Value = from[i].Value + (to[i].Value-from[i].Value)*step/steps
	}
	return tracks
}
