package web

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	qr "github.com/piglig/go-qr"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/network"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

// sit opens a link on a phone of its own.
func sit(t *testing.T, url string, holder *client, size screen) *tab {
	return openTab(t, url+"/seat#"+holder.token, size)
}

// checkSizes is check on each kind of screen that a player may hold.
func (p *tab) checkSizes(name string) {
	p.t.Helper()
	for _, size := range []screen{narrow, sideways, tablet, phone} {
		p.resize(size)
		p.check(fmt.Sprint(name, "-", size.width))
		p.until(`document.getElementById("controls").getBoundingClientRect().bottom <= innerHeight`)
	}
}

// phoneDuels has a short duel under each ruleset, with each seat's taps for each
// thing that it is asked. A real die is answered under "die".
var phoneDuels = map[string]struct {
	sides string
	taps  [2]map[string][]string
	moves string
}{
	"spirit": {
		"left = {willpower = 20, dice = 'table'}\nright = {willpower = 1, dice = 'table'}",
		[2]map[string][]string{{"die": {"10"}, "Spoils": {"Done", "Play: Done"}}, {"die": {"10"}}}, "done",
	},
	"clash": {
		"left = {name = '<b>Bold</b>', willpower = 30}\nright = {willpower = 1}",
		[2]map[string][]string{{"Choose a stance": {"Blasting Will"}, "Spoils": {"Done", "Play: Done"}}, {"Choose a stance": {"Open Mind"}}}, "blasting-will open-mind",
	},
	"stances": {
		"right = {psi = 0, hp = 1}",
		[2]map[string][]string{{"Choose a stance": {"Blasting Will"}}, {"Choose a stance": {"Open Mind"}}}, "blasting-will open-mind",
	},
	"mindscape": {
		"left = {name = 'Koreth', wisdom = 18, psp = 60}\nright = {name = 'Gith', wisdom = 12, psp = 12}",
		[2]map[string][]string{{"Attack, defense": {"Scorpion", "Void", "Play: Scorpion + Void"}}, {"Attack, defense": {"None", "None", "Play: None + None"}}},
		"scorpion void none none",
	},
	"wills": {"left = {level = 20}\nright = {level = 1, save = 18}", [2]map[string][]string{}, ""},
	"spiritworld": {
		"left = {preset = 'wraith', pow = 1, dodge = 0}\nright = {preset = 'ghost', pow = 50}",
		[2]map[string][]string{
			{"Act": {"Wait"}, "React": {"None"}},
			{"Act": {"Attack"}, "React": {"None"}},
		}, "attack",
	},
}

func TestBrowserPlaysEveryRulesetOnTwoPhones(t *testing.T) {
	onlyInFullRun(t)
	t.Parallel()
	for _, rules := range rulesets.All {
		t.Run(rules.Name, func(t *testing.T) {
			script := phoneDuels[rules.Name]
			c, url := site(t, tabletest.Duel(fmt.Sprintf("rules = %q\n%s", rules.Name, script.sides)))
			left, right := c.phones(1)
			phones := [2]*tab{sit(t, url, left, phone), sit(t, url, right, phone)}
			var moves []string
			checked := map[string]bool{}
			for d := c.box.Now(); !d.Record.Over; d = c.box.Now() {
				view := d.View(engine.Public)
				for _, seat := range engine.Seats {
					var asked string
					if prompt := view.Sides[seat].Prompt; prompt != nil {
						asked = prompt.Title
					} else if view.Die != nil && view.Die.Seat == seat {
						asked = map[bool]string{true: "die", false: "roll"}[view.Die.Real]
					} else {
						continue
					}
					phones[seat].reachesStep(d)
					if !checked[asked] && (*shots != "" || rules.Name == "mindscape") {
						checked[asked] = true
						phones[seat].checkSizes("seat-" + rules.Name + "-" + asked[:3])
					}
					taps := script.taps[seat][asked]
					if asked == "roll" {
						taps = []string{"Roll:"}
					} else if taps == nil {
						t.Fatalf("%s is asked %q", seat, asked)
					}
					phones[seat].tapAll(taps...)
				}
				c.rests(d.Record.Steps + 1)
				step, _ := c.box.Now().Step(d.Record.Steps)
				moves = append(moves, strings.TrimSpace(strings.Join(step.Moves[:], " ")))
			}
			if !slices.Contains(moves, script.moves) {
				t.Errorf("the moves were %q, want %q among them", moves, script.moves)
			}
			for _, page := range phones {
				page.sees("#stage", "wins")
			}
			phones[engine.Right].check("seat-" + rules.Name + "-over")
		})
	}
}

// reachesStep waits for a seat's page to offer its controls at a duel's present step.
func (p *tab) reachesStep(d *referee.Duel) {
	p.t.Helper()
	p.until(`document.querySelector('#controls[data-at="%d.%d"] button')`, d.Record.ID, d.Record.Steps)
}

func (p *tab) tapAll(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.use("#controls", name)
	}
}

func TestBrowserPhoneAgainstTheButtons(t *testing.T) {
	needsChromium(t)
	c := newClient(t, Loopback, tabletest.Duel("rules = 'stances'"))
	var serving atomic.Pointer[http.Handler]
	var posts atomic.Int32
	var silent atomic.Bool
	serving.Store(new(c.handler))
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && posts.Add(1) > 0 && silent.Load() {
			<-r.Context().Done()
			return
		}
		(*serving.Load()).ServeHTTP(w, r)
	})
	address, stop := serveOn(t, anyPort, handler)
	_, right := c.phones(1)
	page := sit(t, "http://"+address, right, phone)
	page.use("#controls", "Your name")
	page.enter("#controls", "Your name", "Ysolde")
	page.use("#controls", "Save")
	page.sees("#right", "Ysolde")

	posts.Store(0)
	page.taps(2, 120*time.Millisecond, "#controls", "Open Mind")
	page.sees("#controls", "Locked in")
	if posts.Load() != 1 {
		t.Errorf("a double tap made %d requests", posts.Load())
	}
	page.do(chromedp.Navigate("http://" + address + "/seat"))
	page.sees(`[aria-pressed="true"]`, "Open Mind")

	// A restart forgets the choice, and keeps the seat.
	stop()
	page.sees("#offline", "does not answer")
	c.box.Restart()
	c.handler = Handler(boxOf(c.box), Loopback)
	serving.Store(new(c.handler))
	serveOn(t, address, handler)
	page.sees("#controls", "Choose a stance")
	page.until(`!document.querySelector('[aria-pressed="true"]')`)

	silent.Store(true)
	page.use("#controls", "Mental Blockade")
	page.sees("#toast", "did not answer")
	silent.Store(false)
	page.use("#controls", "Open Mind")
	page.sees("#right", "Locked in")
	page.check("seat-locked")
	c.press(hw.Left1)
	page.sees("#stage", "Thrusting Inquiry")
	c.rests(3)
	page.sees("#controls", "is choosing")
	page.check("seat-waiting")
	if step, _ := c.box.Now().Step(2); step.Moves != [2]string{"thrusting-inquiry", "open-mind"} {
		t.Errorf("the moves were %q", step.Moves)
	}
}

func TestBrowserSavedDuelistBidsAndTheGMWithdrawsTheLink(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t)
	c.box.GM.Enrol("[[duelist]]\nname = 'Ysolde'\npreset = 'ghost'\npow = 60")
	page := sit(t, url, c.link(api.LinkTo{Duelist: "Ysolde"}), narrow)
	page.sees(".notice", "60")
	page.check("seat-between-duels")

	const duel = "rules = 'spiritworld'\nright = {duelist = 'Ysolde'}\n[left]\nkind = 'mortal'\nsees_spirits = true\n" +
		"int = 13\npow = 15\nstr = 13\ncon = 12\nsiz = 13\ndex = 14\nattack = 65\ndodge = 40\nparry = 55\npersistence = 60\n"
	c.box.GM.Start(duel + "name = 'Ann'")
	second := c.box.GM.Start(duel + "name = 'Bob'")
	for c.box.View().Sides[engine.Right].Prompt == nil {
		c.box.GM.Say(second, "left wait")
	}
	c.box.GM.Say(second, "right possess")
	page.use("#duels", "v Bob")
	page.enter("#controls", "Bid, in", "47")
	page.use("#controls", "One more")
	page.checkSizes("seat-bid")
	page.use("#controls", "Play: Bid 48")
	page.sees("#controls", "Locked in: Bid 48")
	d := c.box.GM.Say(second, "left bid 0")
	if step, _ := d.Step(d.Record.Steps - 1); step.Moves[engine.Right] != "bid 48" {
		t.Errorf("the moves were %q", step.Moves)
	}

	gm := c.openGM(t, url, narrow)
	gm.use("#tabs", "Box")
	gm.use("#box", "Phones and links")
	gm.check("gm-phones")
	gm.use(".sheet", "Withdraw Ysolde,")
	gm.use(".sheet", "Withdraw it")
	page.sees(".notice", "no longer opens a seat")
}

func TestBrowserInvitesPhonesWithCodesThatScan(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	c := newClient(t, Loopback, tabletest.Duel(mindscapeDuel))
	// Only the links have this address. Nothing connects to it.
	const shared = "http://192.0.2.20:8080"
	pages, err := network.Listen(network.Config{Listen: anyPort, PublicURL: shared}, c.box.Referee.Store(), silent)
	if err != nil {
		t.Fatal(err)
	}
	defer pages.Close()
	box := boxOf(c.box)
	box.Network = pages
	address, _ := serveOn(t, anyPort, Handler(box, Loopback))
	url := "http://" + address
	scan := func(page *tab, selector string) string {
		page.until(`document.querySelector(%q)`, selector)
		page.awaitPaint()
		picture, err := png.Decode(bytes.NewReader(runIn(page, chromedp.ScreenshotScale(chromedp.CSS(selector), 1))))
		if err != nil {
			t.Fatal(err)
		}
		link, err := qr.Decode(picture)
		if err != nil || !strings.HasPrefix(link, shared+"/seat#") {
			t.Fatalf("%s reads as %q: %v", selector, link, err)
		}
		return url + strings.TrimPrefix(link, shared)
	}

	page := openTab(t, url+"/", laptop)
	page.use("nav", "Invite phones")
	left := scan(page, ".left .qr")
	page.check("phones")
	page.resize(phone)
	page.do(chromedp.Navigate(url + "/gm"))
	page.use("#duel", "Challengers,")
	page.use("#seats", "Phone link for Gith")
	right := scan(page, ".sheet .qr")
	page.check("gm-link")

	page.do(chromedp.Navigate(right))
	page.sees(`[aria-label="You"]`, "Gith")
	page.resize(screen{390, 700})
	page.do(chromedp.Navigate("about:blank"))
	page.do(chromedp.Navigate(left))
	page.sees(`[aria-label="You"]`, "Koreth")
	page.tapAll("Scorpion", "Forest")
	page.until(`(document.activeElement.blur(), true)`)
	page.illustrate("seat", chromedp.CaptureScreenshot())
}

func TestBrowserBehindATunnelThePrintedLinkOpensTheVirtualBox(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	c := newClient(t, Loopback)
	box := boxOf(c.box)
	box.PublicURL = "https://duel.example.org"
	address, _ := serveOn(t, anyPort, Handler(box, Loopback))
	page := openTab(t, "http://"+address+"/", laptop)
	page.sees("main", "The audience page")
	page.do(chromedp.Navigate("about:blank"))
	page.do(chromedp.Navigate("http://" + address + "/#" + c.box.Referee.Token()))
	page.sees("#advice", "Both players")
}
