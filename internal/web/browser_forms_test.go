package web

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/engine"
	"duelbox/internal/table/tabletest"
)

// upload picks a file for the roster that holds this text.
func (p *tab) upload(name, text string) {
	p.t.Helper()
	const selector = `#roster [type="file"]`
	file := filepath.Join(p.t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.settle()
	p.until(`document.querySelector(%q)`, selector)
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file}))
}

func TestBrowserImportAsksFirst(t *testing.T) {
	c, url := site(t)
	c.save("Ann", map[string]any{"willpower": 12})
	c.save("Cat", map[string]any{"willpower": 7})
	file := c.get("/api/roster/export").Body.String()
	wantStatus(t, c.post("/api/roster/remove", map[string]any{"name": "Cat"}), http.StatusOK)
	wantStatus(t, c.post("/api/roster/edit", map[string]any{"name": "Ann", "set": map[string]any{"willpower": 13}}), http.StatusOK)
	c.save("Bob", map[string]any{"willpower": 8})

	gm := c.openGM(t, url, phone)
	gm.use("#tabs", "Roster")
	gm.enter("#roster", "An import also removes", " ")
	gm.upload("party.toml", file)
	gm.sees(".sheet", "Removes 1 duelist Bob Replaces 1 duelist Ann Adds 1 duelist Cat")
	gm.check("gm-import")
	gm.use(".sheet", "Close")
	wantStatus(t, c.get("/api/roster/duelist?name=Cat"), http.StatusNotFound)

	gm.enter("#roster", "An import also removes", " ")
	gm.upload("party.toml", file)
	gm.sees(".sheet", "Close Replaces 1 duelist Ann Adds 1 duelist Cat")
	gm.use(".sheet", "Import")
	gm.sees("#roster", "Cat")
	wantStatus(t, c.get("/api/roster/duelist?name=Bob"), http.StatusOK)
}

func TestBrowserChangesATrackByAnAmount(t *testing.T) {
	c, url := site(t, tabletest.Duel(spiritDuel))
	gm := c.openGM(t, url, narrow)
	for _, step := range [][2]string{{"+5", "21"}, {"−3", "18"}, {"150", "150"}} {
		gm.enter("#left", "Aldric's Power", step[0]+kb.Enter)
		gm.holds("Aldric's Power", step[1])
	}
	gm.until(`document.activeElement.scrollWidth <= document.activeElement.clientWidth`)
	gm.check("gm-narrow")
	gm.use("#left", "Change Aldric's Power")
	gm.check("gm-amount")
	gm.use(".sheet", "−7")
	gm.holds("Aldric's Power", "143")
	gm.taps(3, 60*time.Millisecond, "#left", "Lower Aldric's Power")
	gm.holds("Aldric's Power", "140")
	gm.enter("#left", "Aldric's Power", "lots"+kb.Enter)
	gm.sees("#toast", "whole number")
	gm.holds("Aldric's Power", "140")
}

func TestBrowserSetupKeepsWhatWasMeant(t *testing.T) {
	c, url := site(t)
	gm := c.openGM(t, url, phone)
	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "spirit")
	gm.enter("#setup .right", "Name", "The Stranger")
	gm.enter("#setup .right", "Hidden", " ")
	gm.pick("#setup .right", "Preset", "imp")
	gm.use("#setup", "Start the duel")
	gm.sees("#right", "The Stranger")
	if side := c.box.View().Sides[engine.Right]; !side.Hidden {
		t.Errorf("picking a preset has shown %+v", side)
	}

	// No ticks is an empty list, and not the default.
	const harbingers = `[data-path="left.harbingers"]`
	gm.use("#tabs", "Set up")
	gm.pick("#setup", "Rules", "mindscape")
	gm.use("#setup .left", "More")
	gm.enter(harbingers, "All of them", " ")
	gm.sees(harbingers, "Scorpion")
	gm.use("#setup", "Start the duel")
	gm.sees("#progress", "Mindscape")
	if known := read[forms](t, c.get("/api/gm/forms").Body.String()).Last.Sides[engine.Left]; !known.Has("harbingers") || len(known["harbingers"].Strings()) > 0 {
		t.Errorf("the duel was set up with %v", known)
	}
}
