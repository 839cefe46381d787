package web

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/engine"
)

func TestBrowserPreparesACampaign(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	c := newClient(t, Loopback)
	address, stop := serveOn(t, anyPort, c.handler)
	gm := c.openGM(t, "http://"+address, narrow)
	gm.use("#tabs", "Roster")
	gm.use("#roster", "Paste rows")
	gm.paste("Rows", "Name\tWillpower\tGroup\nAnn\t16\tParty\nBob\t14\tParty\nCat\t11\tParty\nCultist\t9\t\n")
	gm.use(".sheet", "Check these rows")
	gm.use(".sheet", "Import")
	gm.sees("#roster li", "Cultist")

	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "spirit")
	gm.pick("#setup .right", "Preset", "Cultist")
	gm.use(`[aria-label="House rules"]`, "More")
	gm.pick(`[aria-label="House rules"]`, "Miss die", "100")
	gm.use("#setup", "Keep for the campaign")
	gm.sees("#setup", "These are the campaign's")
	gm.use("#setup .left", "Compare a group")
	gm.sees(".matchups", "Ann")
	gm.check("gm-compare")
	gm.use(".sheet", "Close")

	// Ann and Bob face one cultist, and Cat another.
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		gm.pick("#setup .left", "Saved duelist", name)
		gm.use("#setup", "Save for later")
		gm.enter(".sheet", "Encounter", "Temple")
		if name == "Bob" {
			gm.enter(".sheet", "Same right-hand foe", " ")
			gm.check("gm-save-encounter")
		}
		gm.use(".sheet", "Save")
		gm.sees("#encounters", map[string]string{"Ann": "Ann v Cultist", "Bob": "2 duels", "Cat": "3 duels"}[name])
	}

	stop()
	c.box.Restart()
	c.handler = Handler(boxOf(c.box), Loopback)
	serveOn(t, address, c.handler)
	gm = c.openGM(t, "http://"+address, phone)
	gm.use("#tabs", "Set up")
	gm.sees("#encounters", "Temple")
	gm.check("gm-encounters")
	gm.illustrate("encounters", chromedp.CaptureScreenshot())
	gm.use("#encounters", "Start Temple")
	gm.sees("#open", "Cultist 2")
	open := c.box.Referee.Now().Open()
	for i, foe := range []string{"Cultist 1", "Cultist 1", "Cultist 2"} {
		if setup := open[i].Record.Setup; setup.Names()[engine.Right] != foe || setup.House["miss_die"].Int() != 100 {
			t.Errorf("duel %d is %v", i+1, setup)
		}
	}

	gm.enter("#left", "Ann's Power", "3"+kb.Enter)
	gm.sees("#log", "to 3")
	gm.use("#tabs", "Roster")
	gm.pick("#roster", "Group", "Party")
	gm.use("#roster", "Sleep for 8 hours")
	gm.use(".sheet", "End")
	gm.use("#tabs", "Duel")
	gm.sees("#open", "None")
	if ann := c.box.GM.Saved("Ann"); len(ann.Now) > 0 {
		t.Errorf("Ann has not recovered: %v", ann.Now)
	}
}
