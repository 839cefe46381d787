package display

import (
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
	foresightHold  = 700 * ms
	drainHold      = 540 * ms
	resultHold     = 1500 * ms
)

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
	// Nothing comes between the countdown and the reveal, and foresight leads into the next turn.
	place := map[engine.Kind]int{engine.Reveal: -1, engine.Foresight: 1}
	events := slices.Clone(after.Events)
	slices.SortStableFunc(events, func(a, b engine.Event) int { return place[a.Kind] - place[b.Kind] })
	for _, e := range events {
		if contest(e) || e.Kind == engine.Foresight {
			p.drain() // what has gone before is paid for first
		}
		p.outcomes.add(e)
		p.show(e)
		p.latest = e.Kind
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
	// revealed is set once there has been a reveal.
	revealed bool
	// latest is the kind of the event before this one.
	latest engine.Kind
	beats  []Beat
}

func (p *performance) add(scene Scene, hold time.Duration, sound Sound) {
	p.beats = append(p.beats, Beat{Scene: scene, Hold: hold, Sound: sound})
}

// unfolded is the step so far, without the losses and gains, which have their own beats.
func (p *performance) unfolded() unfolding {
	scene := unfolding{sides: p.sides, outcomes: p.outcomes}
	for _, seat := range engine.Seats {
		scene.outcomes[seat].lost, scene.outcomes[seat].gain = 0, 0
	}
	if paused(p.before.Die) && paused(p.after.Die) {
		scene.die = p.before.Die
	}
	return scene
}

func (p *performance) show(e engine.Event) {
	announce := func(picture bitmap, headline, detail string, hold time.Duration, sound Sound) {
		p.add(card{p.sides, e.Kind, e.Seat, picture, headline, strings.TrimSpace(detail)}, hold, sound)
	}
	title := string(e.Title)
	switch e.Kind {
	case engine.Reveal:
		var scene Scene = p.unfolded()
		if len(e.Pairs) > 1 {
			scene = pairing{p.sides, e.Pairs}
		}
		// Two pairs take twice as long to read.
		hold := revealHold * time.Duration(max(len(e.Pairs), 1))
		p.beats, p.revealed = append(p.beats, Beat{Scene: scene, Hold: hold, Sound: gong, AtOnce: !p.revealed}), true
	case engine.Rolled:
		hold := briskSumHold
		if p.revealed {
			hold = sumHold
		}
		p.add(p.unfolded(), hold, nil)
	case engine.CriticalHit:
		announce(bolt, "CRITICAL HIT", tableRolls(e)+title, criticalHold, trill)
	case engine.CriticalMiss:
		announce(crack, "CRITICAL MISS", tableRolls(e)+title, criticalHold, groan)
	case engine.Deflection:
		if p.revealed && p.outcomes[e.Seat].pictured() {
			p.deflect()
		} else {
			announce(shield, title, "", cardHold, nil)
		}
	case engine.Foresight:
		if p.after.Winner == engine.Undecided {
			announce(eye, title, "Sees their next choice", foresightHold, chirp)
		}
	case engine.OpenChoice:
		// It stays among a view's events until it is answered, and is shown once.
		if p.before.Sides[e.Seat].Prompt != nil {
			p.add(p.unfolded(), openHold, chirp)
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
func (p *performance) deflect() {
	if p.latest == engine.Deflection {
		p.beats = p.beats[:len(p.beats)-1]
	}
	p.add(p.unfolded(), deflectionHold, nil)
}

// tableRolls writes out an event's sums, a line each.
func tableRolls(e engine.Event) string {
	var b strings.Builder
	for _, sum := range e.Sums {
		if len(sum.Terms) > 1 {
			b.WriteString(sentence(sum.Label) + ": ")
		}
		b.WriteString(equation(sum))
		if needed := target(sum); needed != "" {
			b.WriteString(", needs " + needed)
		}
		b.WriteString("\n")
	}
	return b.String()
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
