package web

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

func TestBrowserPlaysADuelByKeyboard(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("left = {name = 'Aldric', willpower = 6}\nright = {name = 'Morwen', willpower = 6}"), tabletest.Seed(3))
	box := openTab(t, url, laptop)
	box.sees("#advice", "Both players")
	box.sees("#card", "Beats")
	box.check("box-start")
	box.until(`document.querySelector("canvas").getContext("2d").getImageData(0, 0, 128, 64).data.some(Boolean)`)

	// Whichever key it was, the page looks the same.
	var first string
	for n, key := range "qweasd" {
		box.keys(string(key))
		box.sees("#left", "Locked in")
		page := runIn(box, chromedp.Evaluate[string](`document.activeElement.tagName + document.querySelector("#left").outerHTML`))
		if n == 0 {
			first = page
		}
		wantSame(t, "the page after "+string(key), first, page)
	}
	box.check("box-locked")

	// Each round's keys, and the stances that they stand for.
	rounds := []struct{ keys, left, right string }{
		{"qi", "thrusting-inquiry", "whipping-voices"}, {"ej", "blasting-will", "mental-blockade"}, {"su", "crushing-intellect", "thrusting-inquiry"},
	}
	for n := 0; c.box.View().Winner == engine.Undecided; n++ {
		round := rounds[n%len(rounds)]
		box.keys(round.keys)
		c.rests(n + 2)
		if got := c.box.Last().Moves; got != [2]string{round.left, round.right} {
			t.Fatalf("%s played %q", round.keys, got)
		}
		if n == 0 {
			box.sees("#advice", "Both players")
			box.illustrate("box", chromedp.ScreenshotScale(chromedp.CSS("#stage"), 1))
		}
	}
	if view := c.box.View(); !view.Over {
		box.sees("#advice", "list")
		box.check("box-spoils")
		box.keys([]string{"dd", "ll"}[view.Winner.Seat()])
	}
	box.sees("#advice", "wins")
	box.check("box-over")

	c.box.Rest()
	box.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "ArrowLeft", Code: "ArrowLeft"})
		return err
	}))
	c.reaches("an undo from holding back", func(*referee.Duel) bool { return c.box.Last().Undo })
}

func TestBrowserBoxTakesMouseAndTouch(t *testing.T) {
	c, url := site(t)
	box := openTab(t, url, phone)
	box.sees("#advice", "Both players")
	box.check("box-phone")
	box.do(chromedp.Click(chromedp.CSS(`[data-button="2"]`)))
	box.do(chromedp.Tap(chromedp.CSS(`[data-button="9"]`)))
	c.rests(2)
	if got := c.box.Last().Moves; got != [2]string{"blasting-will", "mental-blockade"} {
		t.Errorf("the moves were %q", got)
	}
	box.until(`document.activeElement === document.body`)
	box.use("#right", "2")
	box.sees("#right", "Locked in")
}

func TestBrowserBoxGuidesAStrangerWhoIsAlone(t *testing.T) {
	onlyInFullRun(t)
	_, url := site(t)
	box := openTab(t, url, laptop)
	box.sees("#advice", "Both players")
	box.keys("u")
	box.sees("#right", "Locked in")
	box.do(chromedp.Click(chromedp.CSS("#alone")))
	box.sees("#left", "The box plays")
	box.sees("#told", "Power, leaving")
	box.check("box-alone")

	box.keys(kb.Enter)
	box.sees("#advice", "menu is open")
	box.keys(kb.Enter)
	box.sees("#left", "Mindscape")
	box.keys("q")
	box.sees("#right", "Next row")
	box.sees("#gm", "House rules")
	box.check("box-setup")
}

func TestBrowserNumberKeysLeaveAChoiceAlone(t *testing.T) {
	c, url := site(t)
	box := openTab(t, url, laptop)
	box.sees("#advice", "Both players")
	// The second player types the number on their button before the box has answered the first.
	box.keys("q3")
	box.sees("#toast", "either player's")
	box.keys("4j")
	c.rests(2)
	if got := c.box.Last().Moves; got != [2]string{"thrusting-inquiry", "mental-blockade"} {
		t.Errorf("the moves were %q", got)
	}

	// Against the box, a number can only be the one person's.
	c.box.Tell("gm bot left novice")
	box.sees("#left", "The box plays")
	box.sees("#advice", "cover your hand")
	box.keys("3")
	c.rests(4)
	if got := c.box.Last().Moves[engine.Right]; got != "blasting-will" {
		t.Errorf("the right seat played %q", got)
	}
}

func TestBrowserBoxFitsEveryScreen(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t)
	box := openTab(t, url, short)
	const okButton = `JSON.stringify(document.querySelector('[data-button="14"]').getBoundingClientRect())`
	box.sees("#advice", "Both players")
	before := runIn(box, chromedp.Evaluate[string](okButton))
	c.box.Tell("left blasting-will", "right mental-blockade")
	box.sees("#told", "+ 6 stance =")
	wantSame(t, "the buttons' place", before, runIn(box, chromedp.Evaluate[string](okButton)))
	box.until(`document.querySelector("#told").getBoundingClientRect().bottom <= innerHeight`)
	for name, size := range map[string]screen{"short": short, "narrow": narrow, "sideways": sideways, "tablet": tablet} {
		box.resize(size)
		box.until(`[...document.querySelectorAll("#plate button")].every((node) => node.getBoundingClientRect().bottom <= innerHeight) || innerWidth < 400`)
		box.check("box-" + name)
	}
}

func TestBrowserCountsTheDiceOfOneRoll(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("rules = 'stances'\nleft = {dice = 'table', damage = '2d6'}\nright.bot = 'novice'"))
	box := openTab(t, url, laptop)
	box.sees("#advice", "against the box")
	box.use("#seating", "The box plays Right.")
	box.sees("#advice", "Both players")
	c.box.Tell("left blasting-will", "right mental-blockade")
	box.sees("#advice", "roll a d6")
	box.keys("a")
	box.sees("#advice", "d6 number 2 (the last showed 4)")
	box.check("box-second-die")
}
