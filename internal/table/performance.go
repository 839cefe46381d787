package table

import (
	"duelbox/display"
	"duelbox/engine"
)

// performance is the beats that the screen is playing. Presses meanwhile are dropped.
type performance struct {
	beats []display.Keyframe
	// countdown is how many of the beats are left of a countdown. Until then
	// the pages stay at the held moment.
	countdown int
	held      *Moment
	// thenMenu is set when the GM has asked for the menu.
	thenMenu bool
}

func (p *performance) running() bool      { return len(p.beats) > 0 }
func (p *performance) countingDown() bool { return p.countdown > 0 }

// countDown starts the countdown from the moment before a reveal.
func (t *Table) countDown(before *Moment) {
	for audience := range before.views {
		for _, seat := range engine.Seats {
			side := &before.views[audience].Sides[seat]
			side.Locked, side.Entered, side.Again = side.Prompt != nil, 0, false
		}
	}
	before.Commands, before.CanUndo = nil, false
	beats := display.Countdown(before.View(engine.Public))
	t.show.countdown, t.show.held = len(beats), before
	t.play(beats...)
}

// play adds beats to the performance, or starts one.
func (t *Table) play(beats ...display.Keyframe) {
	idle := !t.show.running()
	t.show.beats = append(t.show.beats, beats...)
	if idle {
		t.beginBeat()
	}
}

func (t *Table) beginBeat() {
	if !t.show.running() {
		menu := t.show.thenMenu
		t.endShow()
		if menu {
			t.push(t.mainMenu())
		}
		return
	}
	beat := t.show.beats[0]
	t.screen.atOnce = beat.AtOnce
	if len(beat.Sound) > 0 && !t.visit.attract {
		t.beep(beat.Sound)
	}
	t.alarms.set(beatAlarm, beat.Hold, func() {
		t.show.beats, t.show.countdown = t.show.beats[1:], max(t.show.countdown-1, 0)
		t.beginBeat()
	})
}

func (t *Table) endShow() {
	t.show = performance{}
	t.alarms.clear(beatAlarm)
}
