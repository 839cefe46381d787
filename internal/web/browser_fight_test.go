package web

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/store"
	"duelbox/internal/table/tabletest"
)

// exchange is a spirit duel's dice for a turn that the left seat wins.
var exchange = []string{"roll 19", "roll 2"}

func spiritOf(left, right string) string {
	return fmt.Sprintf("rules = 'spirit'\nleft = {%s, dice = 'table'}\nright = {%s, dice = 'table'}", left, right)
}

// levels returns a duel's first track for each seat.
func (c *client) levels(id uint64) [2]int {
	sides := c.box.GM.Say(id).View(engine.GM).Sides
	return [2]int{sides[engine.Left].Tracks[0].Value, sides[engine.Right].Tracks[0].Value}
}

func TestBrowserLeavesADuelAndComesBack(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel(mindscapeDuel))
	c.box.Tell("gm set left tangents 2")
	gm, audience := c.openGM(t, url, phone), openTab(t, url+"/audience", tv)
	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "wills")
	gm.use("#setup", "Start the duel")
	gm.sees("#progress", "Wills")
	gm.sees("#open", "Tangents 2")
	audience.sees("#others", "Tangents 2")
	gm.check("gm-two-duels")
	audience.check("audience-others")

	// The first duel goes on from the page alone, secret choices included.
	gm.use("#open", "Koreth")
	gm.sees("#aside", "not on the box")
	gm.use("#now", "Choose for Koreth")
	gm.check("gm-choose-code")
	gm.chooseCode("Scorpion", "Void")
	gm.sees("#left", "Locked in")
	gm.until(`!/scorpion/i.test(document.body.textContent)`)
	gm.use("#now", "Choose for Gith")
	gm.chooseCode("Dragon", "Denial")
	gm.sees("#log", "Scorpion")
	gm.resize(narrow)
	gm.check("gm-aside")
	if rules := c.box.View().Rules; rules != "wills" {
		t.Errorf("the box has gone on to %s", rules)
	}

	// Convention mode belongs to the box, whichever duel the page shows.
	gm.use("#tabs", "Event")
	gm.use("#event", "Start convention mode")
	gm.use(".sheet", "Start it")
	gm.use("#event", "Stop convention mode")
	gm.sees("#event", "Start convention mode")
	gm.use("#tabs", "Duel")

	gm.use("#open", "Put on the box: Koreth")
	audience.sees("#heading", "Mindscape")
	gm.until(`!document.querySelector("#aside")`)
}

// chooseCode makes a secret choice of several parts on the open sheet.
func (p *tab) chooseCode(attack, defense string) {
	p.t.Helper()
	for _, name := range []string{attack, defense, "Play:"} {
		p.use(".sheet", name)
	}
	p.until(`!document.querySelector(".sheet")`)
}

func TestBrowserTimeAsksBeforeItEndsADuel(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t)
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		c.save(name, map[string]any{"willpower": 3})
	}
	decided := c.box.GM.Start(spiritOf("duelist = 'Ann'", "duelist = 'Bob'"))
	c.box.GM.Say(decided, slices.Repeat(exchange, 3)...)
	undecided := c.box.GM.Start(spiritOf("name = 'Imp', willpower = 3", "duelist = 'Cat'"))
	c.box.GM.Say(undecided, exchange...)
	power := func(name string) keys.Value { return c.box.GM.Saved(name).Current()["power"] }
	beaten := power("Bob")

	gm := c.openGM(t, url, phone)
	gm.use("#tabs", "Roster")
	gm.enter("#roster", "How many", "8")
	gm.use("#roster", "Let time pass")
	gm.sees(".sheet", "Imp v Cat")
	gm.check("gm-time-question")
	if len(c.box.Referee.Now().Open()) != 2 {
		t.Error("a duel has ended before the GM has answered")
	}
	gm.use(".sheet", "End and let")
	gm.sees("#toast", "Ended duel 2 (Imp v Cat). 8 hours passed")
	if beaten.String() != "0" || power("Bob").String() == "0" || len(c.box.Referee.Now().Open()) != 0 {
		t.Errorf("Bob went from Power %v to %v, with %d duels open", beaten, power("Bob"), len(c.box.Referee.Now().Open()))
	}
	gm.use("#roster", "Undo the passing of 8 hours")
	gm.sees("#toast", "undone")
	if power("Bob").String() != "0" {
		t.Errorf("after the undo Bob has Power %v", power("Bob"))
	}

	// A closed duel's result can still be taken back.
	gm.use("#tabs", "Past")
	gm.use("#past", "Ann v Bob")
	gm.use(".sheet", "Show it")
	gm.sees("#now", "Ann wins")
	gm.use("#toolbar", "Undo")
	gm.sees("#open", "Ann")
}

func TestBrowserThreeAgainstOne(t *testing.T) {
	c, url := site(t, tabletest.Duel(spiritOf("name = 'Ann', willpower = 12", "name = 'Fiend', willpower = 12")))
	gm := c.openGM(t, url, phone)
	gm.use("#duel", "Challengers,")
	for _, name := range []string{"Bob", "Cat"} {
		gm.use("#seats", "Another challenger for Fiend")
		gm.enter("#setup .left", "Name", name)
		gm.check("gm-challenger")
		gm.use("#setup", "Start the duel")
		gm.sees("#left", name)
	}
	for n, name := range []string{"Ann", "Bob", "Cat"} {
		gm.use("#open", name)
		gm.roll(name, "19")
		gm.roll("Fiend", "2")
		gm.holds("Fiend's Power", fmt.Sprint(11-n))
	}
	for id := range uint64(3) {
		if got := c.levels(id + 1); got != [2]int{12, 9} {
			t.Errorf("duel %d stands at %v", id+1, got)
		}
	}
	gm.resize(laptop)
	gm.check("gm-three-duels")

	// Someone else's change of duel leaves the one that is being typed into on the page.
	gm.enter("#left", "Cat's Power", "1")
	c.box.Open(spiritDuel)
	gm.sees("#aside", "not on the box")
	gm.keys("0" + kb.Enter)
	gm.sees("#log", "Cat's Power to 10")
}

func TestBrowserHoldsEachRound(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("rules = 'stances'"))
	gm := c.openGM(t, url, sideways)
	gm.enter("#open", "Hold each round", " ")
	gm.sees("#open", "Next round")
	for _, choice := range [][2]string{{"Left", "Blasting Will"}, {"Right", "Mental Blockade"}} {
		gm.use("#now", "Choose for "+choice[0])
		gm.check("gm-choose")
		gm.use(".sheet", choice[1])
	}
	gm.sees("#now", "The game round is over")
	gm.sees("#open", "the next round")
	gm.check("gm-held")
	gm.use("#now", "Next round")
	gm.sees("#now", "Waiting for Left and Right")
	if turns := c.box.GM.Say(1).Record.Released; turns != 1 {
		t.Errorf("%d turns have been let go on", turns)
	}
}

func TestBrowserPagesALongLogAndNamesALostDuel(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	c := newClient(t, Loopback)
	lost, long := c.box.GM.Start(spiritDuel), c.box.GM.Start(spiritDuel)
	for n := range 70 {
		c.box.GM.Say(long, fmt.Sprint("gm set left power ", 101+n))
	}
	c.box.Stop()
	saved, err := store.Open(c.box.Dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	record, err := saved.Record(lost)
	if err != nil {
		t.Fatal(err)
	}
	record.Version = 99
	saved.Commit(store.Batch{Duels: []store.DuelChange{{Record: record}}})
	if err := saved.Close(); err != nil {
		t.Fatal(err)
	}
	c.box.Restart()
	address, _ := serveOn(t, anyPort, Handler(boxOf(c.box), Loopback))

	gm := c.openGM(t, "http://"+address, tablet)
	gm.sees("#log", "Power to 170")
	gm.until(`!document.querySelector("#log").textContent.includes("to 101")`)
	gm.use("#log", "Show earlier steps")
	gm.sees("#log", "Power to 101")
	gm.sees("#open", "Duel 1 cannot be resumed")
	gm.check("gm-lost")
	gm.use("#open", "Close it:")
	gm.use(".sheet", "Close the duel")
	gm.until(`!document.querySelector("#open .fault")`)
}

func TestBrowserReachesIntoADuel(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel(spiritOf("name = 'Ann', willpower = 12", "name = 'Imp', willpower = 12")))
	gm := c.openGM(t, url, narrow)
	gm.use("#outside", "Damage or bonus for Ann")
	gm.enter(".sheet", "Damage", "11")
	gm.enter(".sheet", "Cause,", "Fireball")
	gm.check("gm-interfere")
	gm.keys(kb.Enter)
	gm.sees("#log", "Fireball")
	gm.holds("Ann's Power", "1")
	gm.use("#outside", "Damage or bonus for Imp")
	gm.use(".sheet", "+3")
	gm.sees("#right .badges", "+3")
	c.box.Tell("gm bot right novice", "roll 2", "roll 10")
	gm.sees("#log", "10 d20 + 12 Power + 3")

	// The box has won, and its spoils are the GM's to choose.
	gm.use("#now", "Done")
	gm.sees("#now", "Rematch")
}
