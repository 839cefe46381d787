package display

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"duelbox/engine"
)

const ms = time.Millisecond

// The box takes the next choice within 4 s of the second lock. The holds of a
// turn add up to turnTime at most, which leaves the rest for saving and drawing.
const (
	turnTime  = 3700 * ms
	countFrom = 3
	countHold = 300 * ms
	stepTime  = turnTime - countFrom*countHold
)

// How long each moment is held when there is time for them all.
const (
	revealHold     = 900 * ms
	deflectionHold = 350 * ms
	openHold       = 500 * ms
	sumHold        = 1000 * ms
	briskSumHold   = 650 * ms
	criticalHold   = 1400 * ms
	cardHold       = 1000 * ms
	drainHold      = 540 * ms
	resultHold     = 1500 * ms
)

// drainSteps is the most frames in which tracks move to their new values.
const drainSteps = 4

var (
	// Click answers a press, whichever button it was.
	Click = Sound{12 * ms}
	// Refuse says that an entry is asked for again.
	Refuse = Sound{150 * ms, 60 * ms, 150 * ms}

	// The buzzer has one pitch, so sounds differ by rhythm.
	tick    = Sound{30 * ms}
	gong    = Sound{160 * ms}
	trill   = Sound{30 * ms, 25 * ms, 30 * ms, 25 * ms, 30 * ms, 25 * ms, 30 * ms, 25 * ms, 130 * ms}
	groan   = Sound{350 * ms}
	chirp   = Sound{20 * ms, 50 * ms, 20 * ms}
	fanfare = Sound{90 * ms, 50 * ms, 90 * ms, 50 * ms, 90 * ms, 50 * ms, 400 * ms}
	knell   = Sound{250 * ms, 150 * ms, 250 * ms}
)

// Countdown is what is shown between the second lock and the reveal.
func Countdown(before engine.View) []Beat {
	var beats []Beat
	for left := countFrom; left > 0; left-- {
		beats = append(beats, Beat{Scene: counting{before.Sides, left}, Hold: countHold, Sound: tick})
	}
	return beats
}

// Perform shows one step: after's events, and the tracks going from before to
// after. With a Countdown it lasts 3.7 s at most, apart from a duel's result.
// A step with nothing to show has no beats.
func Perform(before, after engine.View) []Beat {
	p := performance{before: before, after: after, sides: before.Sides}
	reveal := slices.IndexFunc(after.Events, is(engine.Reveal))
	if reveal >= 0 {
		p.reveal = revealing{sides: p.sides, pairs: after.Events[reveal].Pairs}
		p.beats = []Beat{{Scene: p.reveal, Hold: revealHold, Sound: gong, AtOnce: true}}
	}
	for _, e := range after.Events {
		if e.Kind == engine.Rolled && len(e.Sums) > 1 {
			p.drain() // a new contest comes after what the last one cost
		}
		p.outcomes.add(e)
		p.show(e)
	}
	p.drain()
	p.hurry()
	if slices.ContainsFunc(after.Events, is(engine.Result)) {
		sound := fanfare
		if after.Winner.Seat() == engine.Nobody {
			sound = knell
		}
		p.add(ending{after.Sides, after.Winner}, resultHold, sound)
	}
	return p.beats
}

func is(kind engine.Kind) func(engine.Event) bool {
	return func(e engine.Event) bool { return e.Kind == kind }
}

// performance is a step's beats in the making.
type performance struct {
	before, after engine.View
	// sides is what the header shows, and outcomes what the events have come to so far.
	sides    [2]engine.Side
	outcomes outcomes
	reveal   revealing
	beats    []Beat
}

func (p *performance) add(scene Scene, hold time.Duration, sound Sound) {
	p.beats = append(p.beats, Beat{Scene: scene, Hold: hold, Sound: sound})
}

func (p *performance) show(e engine.Event) {
	announce := func(picture bitmap, headline, detail string, hold time.Duration, sound Sound) {
		p.add(card{p.sides, e.Kind, e.Seat, picture, headline, strings.TrimSpace(detail)}, hold, sound)
	}
	title := string(e.Title)
	switch e.Kind {
	case engine.Rolled:
		hold := briskSumHold
		if p.reveal.pairs != nil {
			hold = sumHold
		}
		p.add(summing{sides: p.sides, outcomes: p.outcomes}, hold, nil)
	case engine.CriticalHit:
		announce(bolt, "CRITICAL HIT", tableRolls(e)+title, criticalHold, trill)
	case engine.CriticalMiss:
		announce(crack, "CRITICAL MISS", tableRolls(e)+title, criticalHold, groan)
	case engine.Deflection:
		if len(p.reveal.pairs) == 1 && e.Seat != engine.Nobody {
			p.deflect(e)
		} else {
			announce(shield, title, "", cardHold, nil)
		}
	case engine.Foresight:
		announce(eye, title, "Sees the next choice first", cardHold, chirp)
	case engine.OpenChoice:
		// It stays among a view's events until it is answered, and is shown once.
		if p.before.Sides[e.Seat].Prompt != nil {
			p.add(summing{sides: p.sides, outcomes: p.outcomes}, openHold, chirp)
		}
	case engine.Spoil:
		announce(crown, title, tableRolls(e), criticalHold, chirp)
	case engine.Note:
		if title != "" {
			announce(nil, title, tableRolls(e), cardHold, nil)
		}
	case engine.Correction:
		p.sides = p.after.Sides
		announce(pencil, "GM: "+title, "", cardHold, chirp)
	case engine.Undo:
		p.sides = p.after.Sides
		announce(rewind, title, "", cardHold, chirp)
	}
}

// deflect marks a deflection on the revealed pair. Two in a row share a beat.
func (p *performance) deflect(e engine.Event) {
	last := &p.beats[len(p.beats)-1]
	p.reveal.deflected[e.Seat] = string(e.Title)
	if _, again := last.Scene.(revealing); again && !last.AtOnce {
		last.Scene = p.reveal
		return
	}
	p.add(p.reveal, deflectionHold, nil)
}

// tableRolls writes out an event's sums, a line each.
func tableRolls(e engine.Event) string {
	var b strings.Builder
	for _, sum := range e.Sums {
		if len(sum.Terms) == 1 {
			fmt.Fprintf(&b, "%s: %s", sum.Terms[0].Label, total(sum))
		} else {
			fmt.Fprintf(&b, "%s = %s", arithmetic(sum), total(sum))
		}
		if needed := target(sum); needed != "" {
			b.WriteString(", needs " + needed)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// drain shows the losses and gains so far, and moves the tracks to where they now stand.
func (p *performance) drain() {
	if p.outcomes[engine.Left].change() == "" && p.outcomes[engine.Right].change() == "" {
		return
	}
	scene, steps := summing{sides: p.after.Sides, outcomes: p.outcomes, draining: true}, 1
	for seat, side := range p.sides {
		to := p.after.Sides[seat].Tracks
		for i, from := range side.Tracks[:min(len(side.Tracks), len(to))] {
			moved := to[i].Value - from.Value
			steps = max(steps, min(max(moved, -moved), drainSteps))
			if moved < 0 {
				scene.drained[seat] = append(scene.drained[seat], from.Label)
			}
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
		p.add(scene, hold, nil)
	}
	p.sides = p.after.Sides
}

// between returns tracks that have gone so many steps of the way.
func between(from, to []engine.Track, step, steps int) []engine.Track {
	tracks := slices.Clone(to)
	for i := range min(len(from), len(to)) {
		tracks[i].Value = from[i].Value + (to[i].Value-from[i].Value)*step/steps
	}
	return tracks
}

// hurry shortens every beat in proportion if together they are too long.
func (p *performance) hurry() {
	var length time.Duration
	for _, beat := range p.beats {
		length += beat.Hold
	}
	if length > stepTime {
		for i, beat := range p.beats {
			p.beats[i].Hold = beat.Hold * (stepTime / ms) / length * ms
		}
	}
}
