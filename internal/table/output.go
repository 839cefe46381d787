package table

import (
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/internal/referee"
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
	// legend is the one that was last published.
	legend display.Legend
}

// render brings the board up to date.
func (t *Table) render() {
	if t.menuNext && !t.duel.Busy {
		t.menuNext = false
		t.push(t.mainMenu())
	}
	if done := t.opts.AfterSelfTest; done != nil && t.selfTest() == nil {
		t.opts.AfterSelfTest = nil
		done()
	}
	t.usePads()
	scene := t.scene()
	if t.screen.idle >= blankAfter {
		t.opts.Board.Show(hw.Screen{Off: true})
		t.opts.Board.Light(output.Lights{})
		t.opts.Board.ShowOnTV(nil)
	} else {
		t.draw(scene)
	}
	t.screen.atOnce = false
	if legend := t.legendOf(scene); legend != t.screen.legend {
		t.screen.legend = legend
		t.legend.Set(legend, referee.HeadStart)
	}
}

func (t *Table) draw(scene display.Scene) {
	lights, dim := display.Glow(scene, t.opts.Hardware.LEDs.Count), t.screen.idle >= dimAfter
	t.opts.Board.Light(lights)
	frame := display.Shifted(display.Draw(scene, t.opts.Layout), t.screen.idle)
	t.opts.Board.Show(hw.Screen{Picture: frame, AtOnce: t.screen.atOnce, Dim: dim})
	if !t.opts.Board.HasTV() {
		return
	}
	if t.opts.Layout != display.SideBySide { // a TV stands upright
		frame = display.Shifted(display.Draw(scene, display.SideBySide), t.screen.idle)
	}
	t.opts.Board.ShowOnTV(display.TV{Picture: frame, Strip: lights.Strip, Words: t.tvWords(), Dim: dim})
}

func (t *Table) scene() display.Scene {
	switch {
	case len(t.overlays) > 0:
		return t.top().scene(t)
	case t.duel.Busy:
		return t.duel.Keyframe.Scene
	}
	scene := display.Duel{View: t.duel.View(engine.Public), Seconds: t.now.Demo.Seconds, NoRematch: t.now.Demo.On, Banner: t.banner()}
	for _, seat := range engine.Seats {
		scene.Cursor[seat] = t.players[seat].list(scene.View.Sides[seat])
		scene.View.Sides[seat].Entered = len(t.players[seat].presses)
		scene.Rematch[seat] = t.players[seat].rematch
	}
	if die := scene.View.Die; die != nil && die.Real && die.Sides > 0 {
		scene.DieEntry = new(t.players[die.Seat].dieEntry.labels(*die))
	}
	return scene
}

func (t *Table) banner() string {
	switch {
	case t.duel.Paused:
		return "paused"
	case t.screen.hint != "":
		return t.screen.hint
	case !t.now.Saving || !t.opts.Referee.Store().Saving():
		return "not saving"
	case t.duel.View(engine.Public).Held:
		return "GM: next round"
	}
	return t.fault()
}

// fault is a few words about what is wrong with the box, or "".
func (t *Table) fault() string {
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
		t.opts.Referee.BackUp()
	}
}
