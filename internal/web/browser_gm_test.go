package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/engine/rulesets"
	"duelbox/internal/table/tabletest"
)

func TestBrowserSignsInAndKeepsRecords(t *testing.T) {
	needsChromium(t)
	c := newClient(t, Networked, tabletest.Duel(spiritDuel))
	address, stop := serveOn(t, anyPort, c.handler)
	gm, other := openTab(t, "http://"+address+"/gm#"+c.box.Referee.Token(), phone), openTab(t, "http://"+address+"/gm", phone)
	gm.sees("#left", "Aldric")
	gm.until(`location.hash === ""`)
	other.sees("#login", "In convention mode, hold back and OK together")
	other.enter("#login", "Code", "wrong"+kb.Enter)
	other.sees("#login", "not the code")
	other.check("gm-login")
	other.enter("#login", "Code", strings.ToLower(c.box.Referee.Token())+kb.Enter)
	other.sees("#left", "Aldric")

	// The phones catch up by themselves with a server that has forgotten their sessions.
	stop()
	gm.sees("#offline", "does not answer")
	c.box.Tell("gm set left power 7")
	c.handler = Handler(boxOf(c.box), Networked)
	_, stop = serveOn(t, address, c.handler)
	gm.sees("#log", "Power to 7")
	other.sees("#log", "Power to 7")

	gm.use("#tabs", "Roster")
	gm.use("#roster", "Add a duelist")
	gm.enter(".sheet", "Name", "<b>Bold</b>")
	gm.enter(".sheet", "Willpower", "0")
	gm.use(".sheet", "Save")
	gm.sees(".sheet .fault", "1 to 99")
	gm.enter(".sheet", "Willpower", "16")
	gm.use(".sheet", "Add an effect")
	gm.enter(".sheet", "Effect", "dazed")
	gm.enter(".sheet", "Rounds left", "90")
	gm.check("gm-roster-edit")
	gm.use(".sheet", "Save")
	gm.sees("#roster li", "dazed")
	gm.use("#roster", "Let time pass")
	gm.sees("#toast", "1 hour passed")
	gm.check("gm-roster")
	if saved, err := c.box.Store.Duelist("<b>Bold</b>"); err != nil || saved.Effects[0].Rounds != 30 {
		t.Errorf("the roster has %+v, %v", saved, err)
	}

	c.signIn(c.box.Referee.Token())
	backup, file := c.get("/api/backup"), filepath.Join(t.TempDir(), "backup")
	wantStatus(t, backup, http.StatusOK)
	if err := os.WriteFile(file, backup.Body.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	gm.use("#roster", "<b>Bold</b>")
	gm.use(".sheet", "Remove")
	gm.use(".sheet", "Remove the record")
	gm.sees("#roster", "Nobody is saved")
	gm.use("#tabs", "Box")
	gm.check("gm-box")
	gm.do(chromedp.SetUploadFiles(chromedp.CSS("#box input"), []string{file}))
	gm.use(".sheet", "Restore it")
	gm.sees("#toast", "Restored 1 duelist")

	gm.use("#box", "Renew the code")
	gm.use(".sheet", "Renew it")
	other.sees("#login", "code")
	other.until(`!document.documentElement.outerHTML.includes("Hamatula")`)

	// The phone that renewed the code signs in with the new one, and loads a tab that it opened meanwhile.
	gm.sees("#toast", "renewed")
	stop()
	gm.sees("#offline", "does not answer")
	gm.use("#tabs", "Past")
	serveOn(t, address, Handler(boxOf(c.box), Networked))
	gm.sees("#past", "Aldric v Hamatula")
	gm.use("#tabs", "Set up")
	gm.pick("#setup .left", "Saved duelist", "<b>Bold</b>")
	gm.use("#setup", "Start the duel")
	gm.sees("#left", "<b>Bold</b>")
}

func TestBrowserShowsEveryRuleset(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t)
	gm, audience, box := c.openGM(t, url, phone), openTab(t, url+"/audience", tv), openTab(t, url, laptop)
	for _, rules := range rulesets.All {
		gm.use("#tabs", "Set up")
		gm.pick("#setup", "Rules", rules.Name)
		gm.sees("#setup", rules.Summary)
		gm.until(`document.querySelector(".odds")`)
		gm.check("setup-" + rules.Name)
		gm.use("#setup", "Start the duel")
		gm.sees("#progress", rules.Name)
		audience.sees("#heading", rules.Name)
		box.sees("#card", rules.Summary)
		for name, page := range map[string]*tab{"gm-": gm, "audience-": audience, "box-": box} {
			page.check(name + rules.Name + "-start")
		}
	}
	gm.resize(laptop)
	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "clash")
	gm.sees("#setup", "Best opening mix")
	gm.check("setup-laptop")
	gm.use("#tabs", "Event")
	gm.use("#event", "Start convention mode")
	gm.use(".sheet", "Start it")
	audience.sees("#leaders", "Nobody has won yet")
	audience.check("audience-convention")
	if !c.box.Referee.Now().Demo.On {
		t.Error("convention mode is off")
	}
}
