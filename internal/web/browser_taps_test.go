package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/internal/table/tabletest"
)

const realDiceDuel = "rules = 'spirit'\nleft = {name = 'Aldric', willpower = 16, dice = 'table'}\nright = {name = 'Imp', willpower = 9, dice = 'table'}"

// taps taps the place where a control is, so many times. The page has its answer to each tap
// before the next, and is told that they were a gap apart, however slow this machine is.
func (p *tab) taps(times int, gap time.Duration, within, name string) {
	p.t.Helper()
	time.Sleep(time.Until(p.tapped.Add(deliberate)))
	p.focus(within, name)
	at := runIn(p, chromedp.Evaluate[[2]float64](`{
		document.activeElement.scrollIntoView({block: "center"});
		const {x, y, width, height} = document.activeElement.getBoundingClientRect();
		[x + width / 2, y + height / 2]
	}`))
	first := time.Now()
	for n := range times {
		time.Sleep(time.Until(first.Add(time.Duration(n) * gap)))
		when := input.TimeSinceEpoch(float64(first.Add(time.Duration(n)*gap).UnixMicro()) / 1e6)
		for _, edge := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			p.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
				_, err := chromedp.Call(ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
					Type: edge, X: at[0] + float64(3*n), Y: at[1], Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: when,
				})
				return err
			}))
		}
		p.tapped = time.Now()
		p.settle()
	}
	evaluate[bool](p, `Boolean(window.entered = document.activeElement.form ?? document.activeElement)`)
}

// save adds a duelist to the roster, as another phone would.
func (c *client) save(name string, set map[string]any) {
	c.tb.Helper()
	wantStatus(c.tb, c.post("/api/roster", map[string]any{"name": name, "set": set}), http.StatusOK)
}

func TestBrowserDoubleTapActsOnce(t *testing.T) {
	t.Parallel()
	for _, gap := range []time.Duration{60 * time.Millisecond, 200 * time.Millisecond} {
		t.Run(fmt.Sprint(gap), func(t *testing.T) {
			if gap > 60*time.Millisecond {
				onlyInFullRun(t)
			}
			c, url := site(t, tabletest.Duel(realDiceDuel))
			gm := c.openGM(t, url, phone)
			gm.sees("#now", "Aldric rolls")
			gm.taps(2, gap, "#now", "12")
			gm.roll("Imp", "3")
			gm.sees("#log", "12 d20 + 16 Power = 28")
			gm.sees("#log", "3 d20 + 9 Power = 12")

			c.box.Tell("gm set left power 15", "gm set left power 14")
			gm.sees("#log", "Power to 14")
			gm.taps(2, gap, "#toolbar", "Undo")
			gm.holds("Aldric's Power", "15")

			c.box.Tell("gm set right power 1", "roll 10", "roll 2")
			gm.sees("#now", "Aldric wins")
			gm.taps(2, gap, "#now", "Command")
			gm.holds("Aldric's Power", "11")
			gm.taps(2, gap, "#now", "Done")
			gm.sees("#now", "Rematch")
			if view := c.box.View(); !view.Over || view.Sides[0].Tracks[0].Value != 11 {
				t.Errorf("one Command costs 4 of 15, and Done ends the duel, but it stands at %+v", view)
			}

			wantStatus(t, c.post("/api/roster", map[string]any{"name": "Ann", "effects": []map[string]any{{"name": "dazed", "rounds": 200}}}), http.StatusOK)
			gm.use("#tabs", "Roster")
			gm.taps(2, gap, "#roster", "Let time pass")
			gm.sees("#toast", "1 hour passed")
			if ann, err := c.box.Store.Duelist("Ann"); err != nil || ann.Effects[0].Rounds != 140 {
				t.Errorf("an hour is 60 of 200 rounds, but the roster has %+v, %v", ann, err)
			}
		})
	}
}

// holds waits for a field to show a value.
func (p *tab) holds(name, value string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll("input, select")].some((node) =>
		(node.getAttribute("aria-label") ?? node.labels[0]?.firstChild.textContent) === %q && node.value === %q)`, name, value)
}

func TestBrowserSaysWhenARequestIsNeverAnswered(t *testing.T) {
	onlyInFullRun(t)
	needsChromium(t)
	c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
	var silence atomic.Bool
	address, _ := serveOn(t, anyPort, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if silence.Load() {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
			return
		}
		c.handler.ServeHTTP(w, r)
	}))
	gm := c.openGM(t, "http://"+address, phone)
	gm.sees("#left", "Aldric")
	silence.Store(true)
	gm.use("#left", "Lower Aldric's Power")
	gm.sees("#toast", "Waiting for the box")
	gm.sees("#toast", "did not answer")
	silence.Store(false)
	gm.use("#left", "Raise Aldric's Power")
	gm.holds("Aldric's Power", "17")
}

func TestBrowserKeepsTypingThroughUpdates(t *testing.T) {
	c, url := site(t, tabletest.Duel(spiritDuel))
	c.save("Ann", map[string]any{"willpower": 12})
	gm := c.openGM(t, url, phone)

	// Even a change to the very track leaves the typing alone.
	gm.enter("#left", "Aldric's Power", "1")
	c.box.Tell("gm set left power 5")
	gm.sees("#log", "Power to 5")
	gm.keys("3" + kb.Enter)
	gm.sees("#log", "Power to 13")

	gm.use("#tabs", "Roster")
	gm.use("#roster", "Ann")
	gm.enter(".sheet", "Willpower", "1")
	wantStatus(t, c.post("/api/roster/edit", map[string]any{"name": "Ann", "set": map[string]any{"psi": 30}}), http.StatusOK)
	c.save("Bob", map[string]any{"willpower": 8})
	gm.sees("#roster", "Bob")
	gm.keys("4")
	gm.use(".sheet", "Save")
	gm.sees("#toast", "Saved")
	if ann := read[struct{ Set map[string]any }](t, c.get("/api/roster/duelist?name=Ann").Body.String()); ann.Set["willpower"] != 14.0 || ann.Set["psi"] != 30.0 {
		t.Errorf("both phones' changes should stand, but Ann has %v", ann.Set)
	}

	// Back closes a sheet, and stays on the page.
	gm.use("#roster", "Bob")
	gm.sees(".sheet", "Bob")
	gm.until(`history.back() ?? true`)
	gm.until(`!document.querySelector(".sheet") && location.pathname === "/gm"`)
}
