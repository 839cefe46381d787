package web

import (
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// paste puts text in place of a field's, tabs and line ends included.
func (p *tab) paste(name, text string) {
	p.t.Helper()
	p.focus(".sheet", name)
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

func TestBrowserPreparesAndRestsAPartyFromASheet(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t)
	gm := c.openGM(t, url, phone)
	gm.use("#tabs", "Roster")
	gm.use("#roster", "Paste rows")
	const rows = "Name\tClass\tWillpower\tPSPs\tGroup\tNotes\nAnn\tPsionicist\t16,5\t10/200\tParty\t<b>Bold</b> and tall\nImp\t\t12\t10/200\tTemple\t\nBob\tFighter\t"
	gm.paste("Rows", rows+"lots\t\tparty\t\n")
	gm.use(".sheet", "Check these rows")
	gm.sees(".sheet .fault", `row 4, column C ("Willpower"): "lots" will not do`)
	gm.check("gm-paste-fault")
	wantStatus(t, c.get("/api/roster/duelist?name=Ann"), http.StatusNotFound)

	gm.paste("Rows", rows+"12\t\tparty\t\n")
	gm.use(".sheet", "Check these rows")
	gm.sees(".sheet", `Adds 3 duelists Ann, Imp, Bob Skipped column B ("Class").`)
	gm.check("gm-paste-preview")
	gm.use(".sheet", "Import")
	gm.sees("#roster li", "notes: <b>Bold</b> and tall")
	gm.until(`!document.querySelector(".sheet")`)

	// Asleep, 12 PSPs come back in an hour.
	gm.pick("#roster", "Group", "Party")
	gm.use("#roster", "Sleep for 8 hours")
	gm.sees("#roster li", "PSPs 106 of 200")
	gm.until(`document.querySelectorAll("#roster li").length === 2`)
	gm.check("gm-group")
	if psp := c.box.GM.Saved("Imp").Now["psp"]; psp != 10 {
		t.Errorf("the party's rest left Imp with %d PSPs", psp)
	}

	gm.upload("party.csv", "Name;PSPs\r\nAnn;Zo\xeb\r\n")
	gm.sees(".sheet", `save the sheet as "CSV UTF-8"`)
	gm.use(".sheet", "Close")
	gm.upload("party.csv", "\ufeffName;PSPs\r\nAnn;220\r\n")
	gm.sees(".sheet", "Updates 1 duelist Ann")
	gm.use(".sheet", "Import")
	gm.sees("#roster li", "PSPs 106 of 220")

	gm.use("#roster", "Bob")
	gm.paste("Notes", "Owes Ann\n5 gp")
	gm.paste("Groups", "Party, Temple")
	gm.check("gm-notes")
	gm.use(".sheet", "Save")
	gm.sees("#roster li", "groups: Party, Temple notes: Owes Ann 5 gp")

	gm.pick("#roster", "By", "group:Temple")
	gm.enter("#roster", "How many", "1d4")
	gm.use("#roster", "Let time pass")
	gm.sees("#toast", "Rolled 1d4 hours:")
	if imp, ann := c.box.GM.Saved("Imp").Now["psp"], c.box.GM.Saved("Ann").Now["psp"]; imp < 16 || imp > 34 || ann != 106 {
		t.Errorf("1d4 hours at 6 PSPs an hour left Imp with %d, and Ann with %d", imp, ann)
	}
	gm.use("#roster", "Back to full")
	gm.use(".sheet", "Bring them back")
	gm.sees("#roster li", "PSPs 220")

	// Another tab opens at its top.
	gm.until(`(scrollTo(0, 1e4), scrollY > 0)`)
	gm.use("#tabs", "Set up")
	gm.sees(".outlook", "%")
	gm.until(`scrollY === 0`)
}
