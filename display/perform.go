package display

import (
	"slices"
	"strings"
	"time"

	"duelbox/engine"
)

const ms = time.Millisecond

// The box takes the next choice within 4 s of the second lock. The keyframes of a
// turn add up to turnTime at most, which leaves the rest for saving and drawing.
const (
	turnTime  = 3700 * ms
	countFrom = 3
	countHold = 300 * ms
	stepTime  = turnTime - countFrom*countHold
)

// How long each kind of keyframe stays on the screen, unless the step must be shortened.
const (
	revealHold     = 900 * ms
	deflectionHold = 350 * ms
	chirpHold      = 100 * ms
	openHold       = 500 * ms
	sumHold        = 1000 * ms
	termHold       = 250 * ms
	briskSumHold   = 650 * ms
	criticalHold   = 1400 * ms
	announceHold   = 1000 * ms
	foresightHold  = 700 * ms
	drainHold      = 540 * ms
	resultHold     = 1500 * ms
)

// mostTerms is how many terms of a sum get a keyframe each.
const mostTerms = 2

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
func Countdown(before engine.View) []Keyframe {
	var keyframes []Keyframe
	feet := [2]string{codeFoot(before, engine.Left), codeFoot(before, engine.Right)}
	for left := countFrom; left > 0; left-- {
		keyframes = append(keyframes, Keyframe{Scene: counting{before.Sides, feet, left}, Hold: countHold, Sound: tick})
	}
	return keyframes
}

// Perform returns the animation of one step: its events, and the tracks moving from
// before to after. With a Countdown it lasts 3.7 s at most, apart from a duel's result.
// A step with nothing to show has no keyframes.
func Perform(before, after engine.View) []Keyframe {
	p := performance{before: before, after: after, header: header{sides: before.Sides}}
	// Nothing comes between the countdown and the reveal, and foresight leads into the next turn.
	place := map[engine.Kind]int{engine.Reveal: -1, engine.Foresight: 1}
	for i := range after.Events {
		p.untold = append(p.untold, i)
	}
	slices.SortStableFunc(p.untold, func(a, b int) int { return place[after.Events[a].Kind] - place[after.Events[b].Kind] })
	for len(p.untold) > 0 {
		e := after.Events[p.untold[0]]
		if p.outcomes.changed() && (contest(e) || e.Kind == engine.Foresight) {
			p.drain() // earlier losses are shown before the next contest
		}
		p.untold = p.untold[1:]
		p.outcomes.add(e)
		p.show(e)
		p.latest = e.Kind
	}
	p.drain()
	p.shorten()
	if result := slices.IndexFunc(after.Events, is(engine.Result)); result >= 0 {
		for i := range p.keyframes {
			if untold := &p.keyframes[i].Untold; !slices.Contains(untold.Events, result) {
				untold.Events = append(slices.Clip(untold.Events), result)
			}
		}
		sound := fanfare
		if after.Winner.Seat() == engine.Nobody {
			sound = knell
		}
		p.add(ending{after.Sides, after.Winner}, resultHold, sound)
	}
	return p.keyframes
}

func is(kind engine.Kind) func(engine.Event) bool {
	return func(e engine.Event) bool { return e.Kind == kind }
}

func critical(e engine.Event) bool { return criticalMarks[e.Kind] != "" }

// performance builds a step's keyframes.
type performance struct {
	before, after engine.View
	// header has the tracks as last shown, and outcomes each seat's result so far.
	header   header
	outcomes outcomes
	// revealed is set once there has been a reveal.
	revealed bool
	// latest is the kind of the event before this one.
	latest engine.Kind
	// showing is the latest keyframe's scene. Its stage is nil before the first.
	showing   moment
	keyframes []Keyframe
	// untold has the indexes of the events still to be shown, and moved is set once the tracks have moved.
	untold []int
	moved  bool
}

func (p *performance) add(scene Scene, hold time.Duration, sound Sound) {
	// A web page knows only the tracks' final values, so it must not show them before the last roll.
	rolls := slices.ContainsFunc(p.untold, func(i int) bool { return len(p.after.Events[i].Sums) > 0 })
	p.keyframes = append(p.keyframes, Keyframe{Scene: scene, Hold: hold, Sound: sound, Untold: Untold{p.untold, rolls || !p.moved}})
}

// put adds a keyframe with a new stage.
func (p *performance) put(s Scene, hold time.Duration, sound Sound) {
	p.showing = moment{p.header, s}
	if c, announces := s.(announcement); announces && c.seat != engine.Nobody {
		p.showing.header.pointed[c.seat] = true
	}
	p.add(p.showing, hold, sound)
}

// unfolded returns the step so far, without the losses and gains, which have their own keyframes.
func (p *performance) unfolded() unfolding {
	scene := unfolding{outcomes: p.outcomes}
	for _, seat := range engine.Seats {
		scene.outcomes[seat].lost, scene.outcomes[seat].gain = 0, 0
	}
	if paused(p.before.Die) && paused(p.after.Die) {
		scene.die = p.before.Die
	}
	return scene
}

// show adds the keyframes of one event.
func (p *performance) show(e engine.Event) {
	announce := func(picture bitmap, headline, detail string, hold time.Duration, sound Sound) {
		p.put(announcement{e.Kind, e.Seat, picture, headline, strings.TrimSpace(detail)}, hold, sound)
	}
	title := string(e.Title)
	switch e.Kind {
	case engine.Reveal:
		var s Scene = p.unfolded()
		if len(e.Pairs) > 1 {
			s = pairing(e.Pairs)
		}
		// Two pairs take twice as long to read.
		p.put(s, revealHold*time.Duration(max(len(e.Pairs), 1)), gong)
		p.keyframes[len(p.keyframes)-1].AtOnce, p.revealed = !p.revealed, true
	case engine.Rolled:
		hold := briskSumHold
		if p.revealed {
			hold = sumHold
		}
		if contest(e) && p.outcomes[engine.Left].pictured() && p.outcomes[engine.Right].pictured() {
			// The finished sum stays up while the tracks move, so it can be held for less time,
			// unless a critical replaces it.
			if took := p.addUp(e.Sums); !slices.ContainsFunc(p.after.Events, critical) {
				hold -= took
			}
		}
		p.put(p.unfolded(), hold, nil)
	case engine.CriticalHit:
		announce(bolt, "CRITICAL HIT", sumLines(e)+title, criticalHold, trill)
	case engine.CriticalMiss:
		announce(skull, "CRITICAL MISS", sumLines(e)+title, criticalHold, groan)
	case engine.Deflection:
		switch own := p.outcomes[e.Seat]; {
		case p.revealed && own.pictured():
			p.deflect()
		case own.sum != nil:
			p.put(p.unfolded(), briskSumHold, nil)
		default:
			announce(shield, title, "", announceHold, nil)
		}
	case engine.Foresight:
		if p.after.Winner == engine.Undecided {
			// The picture is that of the option which earned the foresight.
			announce(fromIcon(p.outcomes[e.Seat].symbol.Icon), title, "Sees their choice", foresightHold, chirp)
		}
	case engine.OpenChoice:
		// The event stays in the view until it is answered, but is shown only in the step that made it.
		switch {
		case p.before.Sides[e.Seat].Prompt == nil:
		case ringOf(p.after.Sides) != nil:
			// The ring stays on the screen with the choice highlighted, and the other seat may answer at once.
			p.add(Duel{View: p.after}, chirpHold, chirp)
		default:
			p.put(p.unfolded(), openHold, chirp)
		}
	case engine.Spoil:
		announce(crown, title, sumLines(e), criticalHold, chirp)
	case engine.Note:
		if title != "" {
			announce(nil, title, sumLines(e), announceHold, nil)
		}
	case engine.Correction:
		p.header.sides, p.moved = p.after.Sides, true
		announce(pencil, "GM: "+title, "", announceHold, chirp)
	case engine.Undo:
		p.header.sides, p.moved = p.after.Sides, true
		announce(rewind, title, "", announceHold, chirp)
	}
}

// addUp shows a contest's totals growing, a term at a time for as long as both
// sums have one, and lights the track that a term comes from. It returns the time taken.
func (p *performance) addUp(sums []engine.Sum) (took time.Duration) {
	for terms := 1; terms <= min(len(sums[0].Terms), len(sums[1].Terms), mostTerms); terms++ {
		scene := p.unfolded()
		for _, sum := range sums {
			own := &scene.outcomes[sum.Seat]
			own.terms, own.ahead = terms, false
			p.header.cited[sum.Seat] = sum.Terms[terms-1].Label
		}
		p.put(scene, termHold, nil)
		took += termHold
	}
	p.header.cited = [2]string{}
	return took
}

// deflect marks a deflection on the revealed pair. Two in a row share a keyframe.
func (p *performance) deflect() {
	if p.latest == engine.Deflection {
		p.keyframes = p.keyframes[:len(p.keyframes)-1]
	}
	p.put(p.unfolded(), deflectionHold, nil)
}

// needs joins a sum to its target.
const needs = ", needs "

// sumLines writes out an event's sums, a line each.
func sumLines(e engine.Event) string {
	var b strings.Builder
	for _, sum := range e.Sums {
		if len(sum.Terms) > 1 {
			b.WriteString(sentence(sum.Label) + ": ")
		}
		b.WriteString(equation(sum))
		if needed := target(sum); needed != "" {
			b.WriteString(needs + needed)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// shorten takes time from every keyframe in proportion, if together they are too long.
func (p *performance) shorten() {
	var length time.Duration
	for _, keyframe := range p.keyframes {
		length += keyframe.Hold
	}
	if length > stepTime {
		for i, keyframe := range p.keyframes {
			p.keyframes[i].Hold = keyframe.Hold * (stepTime / ms) / length * ms
		}
	}
}
