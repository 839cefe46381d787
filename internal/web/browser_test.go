package web

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee"
	"duelbox/internal/store"
	"duelbox/internal/table/tabletest"
)

// site serves a box on loopback, and returns its address.
func site(t *testing.T, options ...tabletest.Option) (*client, string) {
	needsChromium(t)
	c := newClient(t, Loopback, options...)
	address, _ := serveOn(t, anyPort, c.handler)
	return c, "http://" + address
}

// reaches waits for the table to come to a moment.
func (c *client) reaches(what string, is func(*referee.Duel) bool) {
	c.tb.Helper()
	timeout := time.After(patience)
	for now, changed := c.box.Referee.Watch(); !is(now.OnBox); now, changed = c.box.Referee.Watch() {
		select {
		case <-changed:
		case <-timeout:
			c.tb.Fatalf("the table never got to %s: %+v", what, now.OnBox.View(engine.GM))
		}
	}
}

// rests waits until the duel has so many steps, and the screen has shown them.
func (c *client) rests(steps int) {
	c.tb.Helper()
	c.reaches(fmt.Sprint("step ", steps), func(m *referee.Duel) bool { return m.Record.Steps >= steps && !m.Busy })
}

// roll enters real dice on the GM's page, each once it is asked for.
func (p *tab) roll(name string, faces ...string) {
	p.t.Helper()
	p.sees("#now", name+" rolls")
	for _, face := range faces {
		p.use("#now", face)
	}
}

func TestBrowserSpiritWithRealDice(t *testing.T) {
	c, url := site(t)
	gm, audience := c.openGM(t, url, phone), openTab(t, url+"/audience", tv)
	audience.sees("#stage", "Choose a stance")
	audience.check("audience-start")

	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "spirit")
	gm.enter("#setup .left", "Name", "<b>Bold</b>")
	gm.enter("#setup .left", "Willpower", "160")
	gm.sees(`[data-path="left.willpower"] .fault`, "1 to 99")
	gm.check("gm-setup-fault")
	gm.enter("#setup .left", "Willpower", "16")
	gm.enter("#setup .right", "Willpower", "18")
	gm.enter("#setup .left", "Dice", "t")
	gm.enter("#setup .right", "Dice", "t")
	gm.sees(".outlook", "<b>Bold</b> 25% Hamatula 75%")
	gm.check("gm-setup")
	gm.use("#setup", "Start the duel")

	// A slip: the left die showed 20, and not 2.
	gm.roll("<b>Bold</b>", "2")
	gm.check("gm-d20")
	gm.roll("Hamatula", "9")
	gm.sees("#log", "9 d20 + 18 Power = 27")
	audience.sees("#left", "15")
	gm.use("#toolbar", "Undo")
	gm.sees(".undone", "9 d20 + 18 Power = 27")
	audience.sees("#left", "16")

	// 00 and 0 is 100, which is 6 more on top of the exchange's 1.
	gm.roll("<b>Bold</b>", "20")
	gm.roll("Hamatula", "9")
	gm.sees("#now", "d100")
	gm.use(`[aria-label="Tens"]`, "00")
	gm.check("gm-d100")
	gm.use(`[aria-label="Units"]`, "0")
	audience.sees("#stage", "Critical hit")
	audience.sees("#right", "11")
	audience.sees("#chances", "<b>Bold</b> 9")
	audience.check("audience-critical")

	gm.use("#right", "Lower Hamatula's Power")
	audience.sees("#right", "10")
	gm.enter("#right", "Hamatula's Power", "1"+kb.Enter)
	gm.sees("#log", "Power to 1.")
	gm.roll("<b>Bold</b>", "10")
	gm.roll("Hamatula", "10")
	gm.sees("#now", "<b>Bold</b> wins")
	gm.check("gm-spoils")
	gm.use("#now", "Command")
	audience.sees("#left", "12")
	gm.use("#now", "Done")
	gm.sees("#now", "Rematch")
	audience.sees("#stage", "<b>Bold</b> wins")
	gm.check("gm-over")
	audience.check("audience-over")
	if view := c.box.View(); !view.Over || view.Winner != engine.LeftWins || view.Turn != 2 {
		t.Errorf("the duel stands at %+v", view)
	}

	gm.use("#tabs", "Past")
	gm.check("gm-past")
	gm.use("#past", "<b>Bold</b> v Hamatula")
	gm.sees(".sheet .undone", "27")
	gm.check("gm-past-duel")
}

func TestBrowserMindscapeWithADisruption(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel(mindscapeDuel))
	gm, audience := c.openGM(t, url, phone), openTab(t, url+"/audience", tv)
	c.press(hw.Left3, hw.Left2, hw.Left1, hw.Left1)
	gm.sees("#left", "Locked in")
	audience.sees("#left", "Locked in")
	gm.until(`!/scorpion/i.test(document.body.textContent)`)
	audience.until(`new MutationObserver(() => (window.counted ||= document.querySelector(".countdown")))
		.observe(document.body, {childList: true, subtree: true}) ?? true`)
	c.press(hw.Right2, hw.Right4, hw.Right3, hw.Right4)
	audience.until(`window.counted`)
	for _, image := range []string{"Scorpion", "Void", "Dragon", "Denial"} {
		audience.sees("#stage", image)
		gm.sees("#log", image)
	}
	gm.sees("#aloud", "Koreth")
	gm.check("gm-mindscape")
	audience.check("audience-mindscape")

	gm.use("#commands", "Disrupt: Koreth")
	gm.sees("#log", "disrupt")
	gm.use("#toolbar", "Auto-run")
	c.reaches("the round's end", func(m *referee.Duel) bool { return m.View(engine.GM).Turn == 1 && !m.Busy })
	// Koreth made no attack, and so paid only the first half of its 5 PSPs.
	audience.sees("#left", "57")
	audience.check("audience-mindscape-round")
	for _, track := range c.box.View().Sides[engine.Left].Tracks {
		if track.Name == "tangents" && track.Value > 0 {
			t.Error("a disrupted duelist gained a tangent")
		}
	}
}

func TestBrowserShowsHiddenDuelistsAndLeaders(t *testing.T) {
	onlyInFullRun(t)
	name := strings.TrimSpace(strings.Repeat("Æthelflæd ", 6))
	c, url := site(t, tabletest.Duel("rules = 'stances'\nleft.name = '"+name+"'\nright = {psi = 77, hidden = true}"))
	gm, audience := c.openGM(t, url, phone), openTab(t, url+"/audience", tv)
	c.press(hw.Left6, hw.Right1)
	c.rests(2)
	c.press(hw.Right2)
	audience.sees("#stage", "chose in the open")
	audience.sees("#right", "?")
	audience.until(`!document.body.textContent.includes("77") && !document.querySelector("#chances svg")`)
	audience.check("audience-hidden")
	gm.sees("#right", "of 77")
	gm.check("gm-hidden")

	c.box.Stop()
	saved, err := store.Open(c.box.Dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	batch := store.Batch{Settings: func(s *store.Settings) { s.Convention, s.Day = true, 1 }}
	for n := range 10 {
		id := fmt.Sprint(n)
		batch.Items = append(batch.Items, store.Results.Put(id, store.Result{
			ID: id, Day: 1, Players: [2]engine.ID{engine.ID(id)}, Winner: engine.LeftWins, Initials: "WWW", Streak: 12,
		}))
	}
	saved.Commit(batch)
	if err := errors.Join(saved.Flush(), saved.Close()); err != nil {
		t.Fatal(err)
	}
	c.box.Restart()
	address, _ := serveOn(t, anyPort, Handler(boxOf(c.box), Loopback))
	audience.do(chromedp.Navigate("http://" + address + "/audience"))
	audience.sees("#leaders", "WWW 12 wins")
	audience.check("audience-leaders")
}

func TestBrowserFollowsAClash(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("left = {name = 'Aldric', willpower = 11}\nright = {preset = 'imp'}"), tabletest.Seed(2))
	stances := c.box.View().Sides[engine.Left].Prompt.Options
	for _, turn := range [][2]int{{0, 3}, {1, 0}, {2, 3}, {4, 1}, {2, 3}} {
		c.box.GM.Say(c.box.Now().Record.ID, "left "+stances[turn[engine.Left]].Words, "right "+stances[turn[engine.Right]].Words)
	}
	c.box.Rest()
	c.press(hw.Right1)
	gm, audience, overlay := c.openGM(t, url, phone), openTab(t, url+"/audience", tv), openTab(t, url+"/audience?transparent", tv)
	audience.sees("#stage", "Blasting Will")
	audience.sees("#right", "Locked in")
	audience.until(`document.querySelector("#chances polyline")?.points.length === 6`)
	audience.check("audience-clash")
	audience.illustrate("audience", chromedp.CaptureScreenshot())
	audience.resize(phone)
	audience.check("audience-phone")
	overlay.sees("#stage", "Blasting Will")
	overlay.until(`[document.documentElement, document.body].every((node) => getComputedStyle(node).backgroundColor === "rgba(0, 0, 0, 0)")`)
	overlay.check("audience-overlay")

	gm.sees("#now", "Waiting for Aldric")
	gm.illustrate("gm", chromedp.CaptureScreenshot())
	gm.use("#duel", "Challengers,")
	gm.check("gm-clash")
	gm.resize(laptop)
	gm.check("gm-laptop")
	gm.pick("#seats", "Aldric is played by", "novice")
	c.rests(8)
	gm.use("#seats", "Yield: Imp")
	audience.sees("#stage", "Aldric wins")
}

func TestBrowserSpiritworldWithACovertPossession(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel(`rules = "spiritworld"
left = {preset = "ghost", possession = "covert", hidden = true, int = 50, cha = 50, pow = 90}
right = {kind = "mortal", str = 9, con = 9, siz = 9, dex = 9, int = 9, pow = 9, cha = 9, attack = 9, dodge = 9, parry = 9, persistence = 1}`))
	gm, audience := c.openGM(t, url, phone), openTab(t, url+"/audience", tv)
	c.box.Tell("left possess", "left bid 30", "right bid 0")
	gm.sees("#aloud", "do not read aloud")
	audience.sees("#stage", "The duel has ended")
	audience.check("audience-covert")

	// The form offers only the keys of a duelist's kind, and forgets the others.
	gm.use("#tabs", "Set up")
	gm.until(`!document.querySelector('[data-path="left.str"]') && document.querySelector('[data-path="right.str"]')`)
	gm.pick("#setup .right", "Kind", "spirit")
	gm.until(`!document.querySelector('[data-path="right.str"]')`)
	gm.sees(".outlook", "%")
}
