package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"duelbox/engine"
	"duelbox/hw"
	records "duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/network"
	"duelbox/internal/store/storetest"
	"duelbox/internal/table/tabletest"
)

// venue serves a box on loopback that gives out an address as if phones could reach it. Nothing connects to that.
func venue(t *testing.T) (*tabletest.Box, string) {
	table := tabletest.Start(t)
	box := boxOf(table)
	var err error
	box.Network, err = network.Listen(network.Config{Listen: anyPort, PublicURL: "http://192.0.2.20:8080"}, table.Store, silent)
	storetest.Must(t, err)
	t.Cleanup(func() { _ = box.Network.Close() })
	address, _ := serveOn(t, anyPort, Handler(box, Loopback))
	return table, "http://" + address
}

func (p *tab) checkAndIllustrate(name string) {
	p.t.Helper()
	p.check(name)
	p.illustrate(name, chromedp.CaptureScreenshot())
}

func TestBrowserRunsAKnockoutFromSignUpToChampion(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	box, url := venue(t)
	gm, screen := openTab(t, url+"/gm", phone), openTab(t, url+"/audience", tv)
	gm.use("#tabs", "Event")
	gm.use("#event", "Settings")
	gm.enter(".sheet", "Title", "Saturday Cup")
	gm.enter(".sheet", "Later choices", "2")
	gm.use(".sheet", "Save")
	gm.sees(".sheet .fault", "3 to 600 seconds")
	gm.enter(".sheet", "Later choices", "10")
	gm.enter(".sheet", "In a match", "0")
	// The left seat is the better seed in each match, and cannot lose.
	gm.enter(".sheet .left", "Willpower", "60")
	gm.enter(".sheet .right", "Willpower", "1")
	gm.check("event-settings")
	gm.use(".sheet", "Save")
	gm.sees("#event", "Saturday Cup")
	gm.use("#event", "New tournament")
	gm.check("event-new")
	gm.use(".sheet", "Open sign-up")
	screen.sees("#bracket", "Scan to sign up")

	phones := map[string]*tab{}
	for _, name := range []string{"Ann", "Bob", "Cy", "Dee"} {
		page := openTab(t, url+"/enter", phone)
		if name == "Dee" {
			page.enter("#enter", "Your name", "ann")
			page.checkAndIllustrate("event-enter")
			page.use("#enter", "Sign up")
			page.sees("#toast", `"Ann" is entered already`)
		}
		page.enter("#enter", "Your name", name)
		page.use("#enter", "Sign up")
		page.sees("#seat", "You are in no duel now")
		phones[name] = page
	}
	gm.use("#event", "Add entrants")
	gm.until(`(document.querySelector(".sheet textarea").focus(), true)`)
	gm.keys("Eve")
	gm.use(".sheet", "Add them")
	screen.sees("#bracket", "5 entrants")
	screen.checkAndIllustrate("event-sign-up")
	gm.check("event-entrants")
	gm.use("#event", "Start the tournament")
	gm.use(".sheet", "Start it")
	screen.sees("aside", "Dee v Eve Main table")
	screen.check("event-called")
	// The TV can list the match before the box has begun to call it, and a press during the call is dropped.
	for now, changed := box.Referee.Watch(); now.Demo.Match == ""; now, changed = box.Referee.Watch() {
		<-changed
	}
	box.Rest()
	box.Press(hw.Left1)
	screen.sees("#right", "Eve")
	screen.sees("#next", "Phones")
	screen.check("event-match")
	gm.sees("#event", "playing: Main table")
	gm.checkAndIllustrate("event-organiser")

	var places []string
	random := rand.New(rand.NewPCG(1, 1))
	for start := time.Now(); box.Event.Board().Tournament.Champion == nil; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 5*patience {
			t.Fatalf("no champion: %+v", box.Event.Board().Tournament)
		}
		now := box.Referee.Now()
		for _, d := range now.Open() {
			view := d.View(engine.Public)
			if place := fmt.Sprint(d.Record.Setup.Names(), d == now.OnBox); !slices.Contains(places, place) {
				places = append(places, place)
			}
			for _, side := range view.Sides {
				if d != now.OnBox && !d.Busy && !d.Pending && view.Winner == engine.Undecided && side.Prompt != nil && !side.Locked {
					phones[side.Name].reachesStep(d)
					phones[side.Name].tapAll(side.Prompt.Options[random.IntN(side.Prompt.Ring)].Symbol.Label)
				}
			}
			if d == now.OnBox && !d.Busy && view.Winner == engine.Undecided {
				box.Press(tabletest.Presses(view, random)...)
			}
		}
	}
	if slices.Sort(places); strings.Join(places, ", ") != "[Ann Bob] false, [Ann Dee] false, [Bob Cy] false, [Dee Eve] true" {
		t.Errorf("the matches, and whether each was on the box: %v", places)
	}
	screen.sees(".crowned", "Ann")
	screen.checkAndIllustrate("event-champion")
	phones["Cy"].sees("#controls", "Back to the event")

	gm.sees("#event", "Ann is the champion")
	gm.use("#event", "All matches")
	gm.pick("#event", "Round", "1")
	gm.use("#event", "Dee v Eve")
	gm.use(".sheet", "Eve won")
	gm.sees(".sheet", "This undoes match 2, Ann v Dee (Ann won); match 4, Ann v Bob (Ann won)")
	gm.check("event-correction")
	gm.use(".sheet", "Undo them")
	screen.sees("aside", "Ann v Eve")
	gm.use("#event", "Ann v Eve")
	gm.check("event-move")
}

func TestBrowserShowsLargeTournamentsAPageAtATime(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	box, url := venue(t)
	screen := openTab(t, url+"/audience?bracket", tv)
	screen.sees("#bracket", "no tournament yet")
	long := strings.TrimSpace(strings.Repeat("Æthelflæd ", 6))
	plan := records.Plan{BestOf: 3, Names: []string{"<b>Bold</b>", long}}
	for len(plan.Names) < tournament.MaxEntrants {
		plan.Names = append(plan.Names, fmt.Sprint("Player ", len(plan.Names)+1))
	}
	box.Convention.Turn(t.Context(), true)
	for _, c := range []struct {
		name, heading string
		format        tournament.Format
		signUp        bool
		second        string
	}{
		{"list", "128 entrants", tournament.League, true, long},
		{"league", "Table", tournament.League, false, long},
		{"long-names", "of 16", tournament.Knockout, false, long},
		{"bracket", "of 8", tournament.Knockout, false, "Æthelflæd"},
	} {
		plan.Format, plan.SignUp, plan.Names[1] = c.format, c.signUp, c.second
		storetest.Must(t, box.Event.NewTournament(t.Context(), plan))
		for id := 1; id < 70 && !c.signUp; id += 1 + id%3/2 {
			cup, _ := box.Event.Tournament(0)
			if m := cup.Matches[id-1]; m.Left != nil && m.Right != nil {
				_, err := box.Event.Decide(t.Context(), id, *m.Left, records.Consent{})
				storetest.Must(t, err)
			}
		}
		screen.sees(".draw h2", c.heading)
		screen.check("event-" + c.name + "-128")
		// Every name is on the screen, and at least a fortieth of its height.
		screen.until(`[...document.querySelectorAll(".match span, .entrants li, .draw td, aside .calls span")].every((node) =>
			node.getBoundingClientRect().bottom <= innerHeight && parseFloat(getComputedStyle(node).fontSize) >= innerHeight / 40)`)
	}
	screen.illustrate("event-bracket", chromedp.CaptureScreenshot())
	screen.resize(phone)
	screen.check("event-bracket-phone")
}

func TestBrowserSeatsAVisitorAndJoinsATable(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	host, hostURL := venue(t)
	table, tableURL := venue(t)
	organiser, helper := openTab(t, hostURL+"/gm", narrow), openTab(t, tableURL+"/gm", phone)
	organiser.use("#tabs", "Event")
	organiser.use("#event", "Add a table")
	organiser.use(".sheet", "Add it")
	organiser.sees("#event", "Has not joined yet")
	helper.use("#tabs", "Event")
	helper.use("#event", "Join another box")
	helper.enter(".sheet", "The host's address", hostURL+"/gm")
	helper.enter(".sheet", "The table's code", runIn(organiser, chromedp.Evaluate[string](`document.querySelector("#event code").textContent`)))
	helper.use(".sheet", "Join")
	helper.sees("#event", "This box is Table 2")
	helper.check("event-joined")

	screen, visitor := openTab(t, tableURL+"/audience", tv), openTab(t, tableURL+"/enter", narrow)
	screen.sees("#scan", "Scan to play")
	screen.checkAndIllustrate("event-attract")
	visitor.enter("#enter", "Your initials", "ass")
	visitor.use("#enter", "Sit down")
	visitor.sees("#controls", "Choose a stance")
	table.GM.Say(0, "right yield")
	organiser.use("#event", "ASS")
	organiser.enter(".sheet", "Initials", "abe")
	organiser.use(".sheet", "Rename")
	screen.sees("#leaders", "ABE 1 win")
	organiser.sees("#event", "In touch")
	organiser.check("event-tables")
	if results := host.Event.Results(1); len(results) != 1 || results[0].Table != "Table 2" {
		t.Errorf("the host has %+v", results)
	}
	organiser.use("#event", "New day")
	organiser.use(".sheet", "Start it")
	screen.sees("#leaders", "Nobody has won yet")
	organiser.until(`document.querySelector('#event [aria-label="Day 1"] a[href="/api/export?day=1&format=csv"]') && document.querySelector('[aria-label="Day 2"]')`)
	visitor.sees("#seat", "Thanks for playing")

	// An entrant's phone says where to go when the match is called to the other box.
	setup := host.Event.Setup()
	setup.HostPlays = false
	storetest.Must(t, host.Event.SetSetup(t.Context(), setup))
	storetest.Must(t, host.Event.NewTournament(t.Context(), records.Plan{Format: tournament.Knockout, BestOf: 1, Names: []string{"Ann", "Bob"}, SignUp: true}))
	token, err := host.Event.SetPhone(t.Context(), "Ann", true)
	storetest.Must(t, err)
	visitor.do(chromedp.Navigate(hostURL + "/seat#" + token))
	visitor.sees("#seat", "You are in no duel now")
	storetest.Must(t, host.Event.Rename(t.Context(), "Ann", "Anna"))
	storetest.Must(t, host.Event.Start(t.Context()))
	visitor.sees("#seat", "Go to: Table 2 Anna, your match")
	visitor.check("event-go-to-table")
}
