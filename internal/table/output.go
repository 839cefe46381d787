package table

import (
	"cmp"
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
)

// A still picture burns in, so an idle screen is nudged each minute, then
// dimmed, then switched off.
const (
	idleStep     = time.Minute
	dimAfter     = 2 // idle steps
	blankAfter   = 10
	hintDuration = 2 * time.Second
)

// screen is the state of the display, apart from its scene.
type screen struct {
	// idle counts the minutes since anyone did anything.
	idle int
	// atOnce is set until a reveal's first frame has been handed over.
	atOnce bool
	hint   string
}

// render brings the board and the pages up to date.
func (t *Table) render() {
	moment := t.moment()
	scene := t.scene(moment)
	moment.Legend = t.legend(scene)
	if t.screen.idle >= blankAfter {
		t.opts.Board.Show(hw.Screen{Off: true})
		t.opts.Board.Light(hw.Lights{})
	} else {
		t.opts.Board.Light(hw.Lights(display.Glow(scene, t.opts.Hardware.LEDs.Count)))
		frame := display.Draw(scene, t.opts.Layout).Shifted(t.screen.idle)
		t.opts.Board.Show(hw.Screen{Picture: hw.Picture(frame), AtOnce: t.screen.atOnce, Dim: t.screen.idle >= dimAfter})
	}
	t.screen.atOnce = false
	t.publish(moment)
}

func (t *Table) scene(moment *Moment) display.Scene {
	switch {
	case len(t.screens) > 0:
		return t.top().scene(t)
	case t.show.running():
		return t.show.beats[0].Scene
	}
	scene := display.Duel{View: moment.View(engine.Public), Seconds: moment.Seconds, Banner: cmp.Or(t.screen.hint, moment.Warning)}
	if t.paused {
		scene.Banner = "paused"
	}
	for _, seat := range engine.Seats {
		scene.Cursor[seat] = t.players[seat].list(scene.View.Sides[seat])
		scene.Rematch[seat] = t.players[seat].rematch
	}
	if die := scene.View.Die; die != nil && die.Real && die.Sides > 0 {
		scene.DieEntry = new(t.players[die.Seat].pad.labels(*die))
	}
	return scene
}

func (t *Table) warning() string {
	if !t.opts.Store.Saving() {
		return "not saving"
	}
	if i := slices.IndexFunc(t.stuck[:], func(name string) bool { return name != "" }); i >= 0 {
		return t.stuck[i] + " stuck"
	}
	return t.opts.Warning
}

// hint puts a few words on the screen for a moment.
func (t *Table) hint(words string) {
	t.screen.hint = words
	t.alarms.set(hintAlarm, hintDuration, func() { t.screen.hint = "" })
}

func (t *Table) soundOn() bool { return t.settings.Sound == nil || *t.settings.Sound }

func (t *Table) beep(sound display.Sound) {
	if t.soundOn() {
		t.opts.Board.Beep(sound)
	}
}

// wake lights the screen in full, and reports whether it was lit at all. A
// press on a dark box does nothing else, since nobody saw what it would do.
func (t *Table) wake() bool {
	lit := t.screen.idle < blankAfter
	t.screen.idle = 0
	t.alarms.set(idleAlarm, idleStep, t.doze)
	return lit
}

func (t *Table) doze() {
	if t.screen.idle++; t.screen.idle < blankAfter {
		t.alarms.set(idleAlarm, idleStep, t.doze)
	} else {
		t.backUp()
	}
}
