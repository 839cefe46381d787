package table

import (
	"context"
	"time"

	"duelbox/display"
)

// tokenShown is how long the GM's token stays on the screen.
const tokenShown = time.Minute

// showToken shows how to reach the GM's page. Only the GM's buttons lead here.
func (t *Table) showToken() {
	address := ""
	if t.opts.Address != nil {
		address = t.opts.Address()
	}
	if address == "" {
		t.tell("No network", `A phone cannot reach the box. Join a network, and put listen = "0.0.0.0:8080" in the config.`)
		return
	}
	token := t.opts.Referee.Token()
	shown := &picture{display.Access{
		URL: "http://" + address + "/gm#" + token, Address: address,
		Code: token[:len(token)/2] + "-" + token[len(token)/2:],
	}}
	t.pushFor(tokenShown, shown)
	// A code that has been renewed from the page must not stay up.
	context.AfterFunc(t.opts.Referee.TokenLife(), func() {
		_ = t.post(t.ctx, func() {
			if len(t.overlays) > 0 && t.top() == shown {
				t.overlays = nil
			}
		})
	})
}
