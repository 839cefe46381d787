package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"duelbox/engine"
	"duelbox/internal/table/tabletest"
)

// fakeGamepads stands in for the browser's gamepads. plug(i) connects one with its third button
// down, as a press does, and tap(i, key) holds a button for a few frames.
const fakeGamepads = `
const pads = [null, null];
navigator.getGamepads = () => pads;
const frames = async () => { for (let n = 0; n < 5; n++) await new Promise(requestAnimationFrame); };
window.plug = async (index) => {
  pads[index] = { index, buttons: Array.from({ length: 16 }, (_, key) => ({ pressed: key === 2 })) };
  dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pads[index] }));
  await frames();
  pads[index].buttons[2].pressed = false;
  await frames();
};
window.tap = async (index, key) => {
  for (const pressed of [true, false]) {
    pads[index].buttons[key].pressed = pressed;
    await frames();
  }
};`

func TestBrowserBoxTakesGamepads(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("rules = 'stances'"))
	box := openTab(t, url, laptop)
	box.sees("#advice", "Both players")
	run := func(script string) {
		runIn(box, chromedp.Evaluate[bool](`window.done = false; (async () => { `+script+`; window.done = true; })(); true`))
		box.until("window.done")
	}
	run(fakeGamepads + "await plug(1)")
	box.sees("#toast", "plays left")
	run("await plug(0); await tap(0, 1)")
	box.sees("#right", "Locked in")
	if c.box.View().Sides[engine.Left].Locked {
		t.Error("the press that found a gamepad was taken for a choice")
	}
	run("await tap(1, 0)")
	c.rests(2)
	wantSame(t, "the moves", "[thrusting-inquiry whipping-voices]", fmt.Sprint(c.box.Last().Moves))
	run("await tap(0, 9)")
	box.sees("#advice", "menu is open")
}
