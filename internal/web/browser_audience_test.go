package web

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/internal/table/tabletest"
)

func TestBrowserAudienceExplains(t *testing.T) {
	onlyInFullRun(t)
	c, url := site(t, tabletest.Duel("rules = 'stances'\nleft = {name = 'Aldric', dice = 'table', damage = '1d8'}\nright = {name = 'Wamwammumwam', psi = 12}"))
	audience := openTab(t, url+"/audience", tv)
	audience.sees("#ring", "Blasting Will beats")
	audience.until(`document.querySelector("#right h2 span").offsetHeight < 1.5 * parseFloat(getComputedStyle(document.querySelector("#right h2 span")).fontSize)`)
	c.box.Tell("gm damage left psi 1 Fireball")
	audience.sees("#stage", "Fireball")
	c.box.Tell("left blasting-will", "right mental-blockade")
	audience.sees("#stage", "Blasting Will beats Wamwammumwam's Mental Blockade")
	audience.until(`!document.querySelector("#stage").textContent.includes("Fireball")`)
	audience.sees("#ring", "Blasting Will beats")
	c.box.Tell("roll 5")
	audience.sees("#stage", "Wamwammumwam takes 5 damage")
	for name, size := range map[string]screen{"narrow": narrow, "sideways": sideways, "tablet": tablet} {
		audience.resize(size)
		audience.check("audience-" + name)
	}

	audience.resize(tv)
	c.box.Open("rules = 'spirit'\nleft.willpower = 20\nright.willpower = 2")
	audience.sees("#chances", "Left >99% Right <1%")
	c.box.Convention.Turn(t.Context(), true)
	audience.sees("#lesson", "How to play")
	audience.check("audience-lesson")
}

// The page is given the stream as it stood during the last step, as a reload would get it.
func TestBrowserAudienceNeverShowsTheWinnerEarly(t *testing.T) {
	needsChromium(t)
	var early, whole string
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritOf("name = 'Ann', willpower = 9", "name = 'Imp', willpower = 1")))
		c.box.Tell("roll 19")
		c.say("roll 2")
		reload := func() string {
			stream := c.listen("/api/audience/events")
			defer stream.close()
			return stream.take()
		}
		early = reload()
		c.box.Rest()
		whole = reload()
	})
	if !strings.Contains(early, `"winner":"left"`) || !strings.Contains(early, `"tracks":true`) {
		t.Fatalf("the first stream is not from the middle of the last step: %s", early)
	}
	c, rest := newClient(t, Loopback), make(chan struct{})
	address, _ := serveOn(t, anyPort, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/audience/events" {
			c.handler.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, part := range []struct {
			events string
			until  <-chan struct{}
		}{{early, rest}, {whole, nil}} {
			_, _ = io.WriteString(w, part.events)
			_ = http.NewResponseController(w).Flush()
			select {
			case <-part.until:
			case <-r.Context().Done():
				return
			}
		}
	}))
	audience := openTab(t, "http://"+address+"/audience", tv)
	audience.sees("#right", "Imp")
	if page := evaluate[string](audience, "document.body.innerText"); regexp.MustCompile(`Winner|wins|100%|leaving 0`).MatchString(page) {
		t.Errorf("the page gives the end away:\n%s", page)
	}
	audience.until(`document.querySelector("#right b").textContent === "1"`)
	close(rest)
	audience.sees("#left", "Winner")
}
