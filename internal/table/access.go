package table

import (
	"context"
	"strings"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/network"
	"duelbox/internal/referee"
)

// tokenShown is how long a QR code that holds a token stays on the screen.
const tokenShown = time.Minute

// Network is where the pages are served.
type Network interface {
	Status() network.Status
	Invite(on bool) error
}

// withPhones does something once a phone can reach the pages, and first offers to invite phones if none can.
func (t *Table) withPhones(do func(network.Status)) {
	if t.opts.Network == nil {
		t.tell("No pages", "The box could not serve its pages. Run duelbox doctor.")
		return
	}
	switch status := t.opts.Network.Status(); {
	case status.Shared != "":
		do(status)
	case status.Invited:
		t.tell("No network", "Phones are invited, but the box is on no network. Join one, or set up the hotspot.")
	default:
		t.confirm("Invite phones", "Open the pages to the local network?", func() { t.invite(true, func() { t.withPhones(do) }) })
	}
}

func (t *Table) invite(on bool, then func()) {
	t.aside("Phones", func() error { return t.opts.Network.Invite(on) }, func(err error) {
		if err != nil {
			t.tell("Not changed", err.Error())
		} else {
			then()
		}
	})
}

// invitePhones shows the address, and offers each seat's QR code.
func (t *Table) invitePhones() {
	t.withPhones(func(status network.Status) {
		items := []item{
			{label: "Left seat", do: func() { t.showSeat(status, engine.Left) }},
			{label: "Right seat", do: func() { t.showSeat(status, engine.Right) }},
			{label: "Audience page", do: func() {
				t.push(&picture{display.Access{Title: "Audience", URL: status.Base() + "/audience", Address: hostOf(status) + "\n/audience"}})
			}},
			{label: "New seat links", do: func() {
				t.confirm("New links", "Phones in the box's two seats must scan again.", func() {
					t.refuse(t.opts.Referee.Withdraw(t.ctx, referee.Link.IsBox))
				})
			}},
		}
		if status.Invited && !status.Fixed {
			items = append(items, item{label: "Switch phones off", do: func() {
				t.invite(false, func() { t.tell("Phones off", "No other device can reach the pages now.") })
			}})
		}
		t.push(fixedMenu(hostOf(status), items...))
	})
}

func hostOf(status network.Status) string {
	_, host, _ := strings.Cut(status.Base(), "://")
	return host
}

// showSeat shows the link to a seat of whichever duel is on the box.
func (t *Table) showSeat(status network.Status, seat engine.Seat) {
	token, err := t.opts.Referee.Link(t.ctx, referee.ToBox(seat))
	if t.refuse(err); err == nil {
		t.pushFor(tokenShown, &picture{display.Access{
			Title: "Scan to play", URL: status.SeatURL(token), Address: hostOf(status), Code: keys.Title(seat.String()),
		}})
	}
}

// showToken shows how to reach the GM's page. Only the GM's buttons lead here.
func (t *Table) showToken() {
	t.withPhones(func(status network.Status) {
		token := t.opts.Referee.Token()
		shown := &picture{display.Access{
			Title: "GM's page", URL: status.SignInURL(token), Address: hostOf(status),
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
	})
}
