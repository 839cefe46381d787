package web

import (
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/odds"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

func TestARepeatedTapActsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		at := c.box.Now().At()
		wantStatus(t, c.post("/api/gm/say", api.Say{At: at, Line: "gm next"}), http.StatusNoContent)
		wantStatus(t, c.post("/api/gm/say", api.Say{At: at, Line: "gm next"}), http.StatusConflict)
		wantStatus(t, c.post("/api/gm/say", api.Say{Line: "gm next"}), http.StatusConflict)
		wantStatus(t, c.post("/api/gm/rematch", api.About{At: at}), http.StatusConflict)
		if turn := c.box.View().Turn; turn != 1 {
			t.Errorf("%d exchanges were rolled", turn)
		}
		for _, status := range []int{http.StatusOK, http.StatusConflict} {
			wantStatus(t, c.post("/api/gm/start", api.Start{Opening: referee.Opening{At: &at}}), status)
		}
	})
}

func TestBadRequestsSayWhatIsWrong(t *testing.T) {
	c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
	at := `{"at":"1.1",`
	for _, test := range []struct {
		path, body string
		status     int
		key, words string
	}{
		{"/api/gm/say", `{"line":`, http.StatusBadRequest, "", "cannot be read"},
		{"/api/gm/say", `{"lien":"gm next"}`, http.StatusBadRequest, "", "lien"},
		{"/api/gm/say", `{"line":"` + strings.Repeat("x", api.MaxRequest), http.StatusRequestEntityTooLarge, "", "256 KiB"},
		{"/api/gm/say", at + `"line":"gm set left powre 3"}`, http.StatusUnprocessableEntity, "", "power"},
		{"/api/gm/switch", `{"switch":"lights"}`, http.StatusUnprocessableEntity, "", "pause"},
		{"/api/gm/check", `{"rules":"spirt"}`, http.StatusBadRequest, "rules", "spirit"},
		{"/api/gm/odds", `{"sides":[{"duelist":"Nobody"},{}]}`, http.StatusBadRequest, "left.duelist", "Nobody"},
		{"/api/gm/start", at + `"setup":{"sides":[{},{"willpower":"100"}]}}`, http.StatusBadRequest, "right.willpower", "1 to 99"},
		{"/api/box/buttons", `{"edges":[{"button":15}]}`, http.StatusBadRequest, "", "0 to 14"},
		{"/api/box/buttons", `{"edges":[{}` + strings.Repeat(",{}", maxEdges) + `]}`, http.StatusBadRequest, "", "64 edges"},
	} {
		w := c.do(c.request(t.Context(), http.MethodPost, test.path, []byte(test.body)))
		if got := read[api.Problem](t, w.Body.String()); w.Code != test.status || got.Path != test.key || !strings.Contains(got.Message, test.words) {
			t.Errorf("%s %.60s: %d %+v", test.path, test.body, w.Code, got)
		}
	}
	if steps := c.box.Now().Record.Steps; steps != 1 {
		t.Errorf("the duel has %d steps", steps)
	}
}

func TestEveryFormsExampleIsSound(t *testing.T) {
	c := newClient(t, Loopback)
	all := read[struct {
		Rulesets []struct{ Example engine.Setup }
	}](t, c.get("/api/gm/forms").Body.String())
	if len(all.Rulesets) != len(rulesets.All) {
		t.Fatalf("%d forms", len(all.Rulesets))
	}
	for _, form := range all.Rulesets {
		wantStatus(t, c.post("/api/gm/check", form.Example), http.StatusOK)
	}
}

func TestNewerOddsReplaceOlder(t *testing.T) {
	c := newClient(t, Loopback)
	endless := keys.Values{"psi": keys.Int(999), "hp": keys.Int(999), "damage": keys.String("1d2")}
	older := make(chan *httptest.ResponseRecorder)
	go func() {
		older <- c.from(thisMachine).post("/api/gm/odds", engine.Setup{Rules: "stances", Sides: [2]keys.Values{endless, endless}})
	}()

	newer := refereetest.Setup(t, "rules = 'spirit'\nleft.willpower = 2\nright.willpower = 1")
	for replaced := false; !replaced; {
		select {
		case w := <-older:
			wantStatus(t, w, http.StatusServiceUnavailable)
			replaced = true
		case <-time.After(20 * time.Millisecond):
			c.post("/api/gm/odds", newer)
		}
	}
	if got := read[odds.Result](t, c.post("/api/gm/odds", newer).Body.String()); math.Abs(got.Left-.7278875) > 1e-7 {
		t.Errorf("2 v 1 has the chances %+v", got.Chances)
	}
}

func TestInstantTapsArriveInOrderAndOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(mindscapeDuel))
		// A mode, its image, and the same again for the defense.
		c.press(hw.Left3, hw.Left2, hw.Left1)
		c.edges -= 4
		c.press(hw.Left2, hw.Left1, hw.Left1)
		c.press(hw.Right2, hw.Right4, hw.Right3, hw.Right4)
		c.box.Rest()
		if got := c.box.Last().Moves; got != [2]string{"scorpion void", "dragon denial"} {
			t.Errorf("the moves were %q", got)
		}
	})
}

func TestAHoldLastsOnlyWhileItsPageIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		c.box.Tell("gm next", "gm next")
		holdBack := func(page string, meanwhile func(), turn int) {
			t.Helper()
			wantStatus(t, c.post("/api/box/buttons", presses{Page: page, Edges: []edge{{hw.Back, true}}}), http.StatusNoContent)
			meanwhile()
			time.Sleep(3 * time.Second)
			if got := c.box.View().Turn; got != turn {
				t.Errorf("a hold by the %s page left %d turns, want %d", page, got, turn)
			}
		}
		holdBack("closing", c.listen("/api/box/events?page=closing").close, 2)
		holdBack("closed", func() {}, 2)
		c.listen("/api/box/events?page=open")
		holdBack("open", func() {}, 1)
	})
}
