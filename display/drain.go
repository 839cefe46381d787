package display

import (
	"math"
	"time"

	"duelbox/engine"
)

const (
	// glideFrame is how long a moving bar stays in one place: 25 frames a second.
	glideFrame = 40 * ms
	// longestBar is about how many pixels a bar has. Each frame moves it by at least one.
	longestBar = 36
)

// drain shows the losses and gains so far. The tracks' numbers change with
// them, and then the bars glide to where they now stand.
func (p *performance) drain() {
	from, to := p.header, header{sides: p.after.Sides}
	p.header, p.moved = to, true
	pixels := 0
	for _, seat := range engine.Seats {
		was, now := from.gauges(seat), to.gauges(seat)
		for i := range min(len(was), len(now)) {
			if now[i].Style != engine.Tally {
				pixels = max(pixels, int(math.Ceil(math.Abs(now[i].level-was[i].level)*longestBar)))
			}
		}
		to.was[seat] = from.sides[seat].Tracks
	}
	if !p.outcomes.changed() && (pixels == 0 || p.showing.stage == nil) {
		return
	}
	if _, announced := p.showing.stage.(announcement); announced || !p.outcomes.changed() {
		// With nothing new to read, the glide takes its time from the keyframe before.
		last := &p.keyframes[len(p.keyframes)-1]
		last.Hold -= min(drainHold, last.Hold/2)
	}
	// Several pairs, or an announcement, stay on the stage while the tracks move.
	if _, unfolds := p.showing.stage.(unfolding); unfolds || p.showing.stage == nil {
		scene := p.unfolded()
		scene.outcomes = p.outcomes
		p.showing.stage = scene
	}
	to.pointed = p.showing.header.pointed
	frames := min(pixels, int(drainHold/glideFrame)-1)
	for left := frames; left > 0; left-- {
		to.lag = float64(left) / float64(frames+1)
		p.add(moment{to, p.showing.stage}, glideFrame, nil)
	}
	to.lag = 0
	p.add(moment{to, p.showing.stage}, drainHold-time.Duration(frames)*glideFrame, nil)
	for _, seat := range engine.Seats {
		p.outcomes[seat].lost, p.outcomes[seat].gain = 0, 0
	}
}
