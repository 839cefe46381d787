package web

import (
	"context"
	"fmt"
	"net/http"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/web/api"
)

// look is the virtual board's screen, LEDs and buzzer, as the page gets them.
type look struct {
	// Screen is laid out as in the OLED's memory: bands of eight rows from the top, a byte for each column, with bit 0 on top.
	Screen []byte   `json:"screen"`
	Dim    bool     `json:"dim"`
	Strip  []string `json:"strip"`
	Lamps  [4]bool  `json:"lamps"`
	Buzzer bool     `json:"buzzer"`
}

func lookEvent(l *virtual.Look) event {
	sent := look{Screen: make([]byte, 0, output.Pages*output.Width), Dim: l.Dim, Strip: []string{}, Lamps: l.Lamps, Buzzer: l.Buzzer}
	for _, page := range l.Screen {
		sent.Screen = append(sent.Screen, page[:]...)
	}
	for _, led := range l.Strip {
		sent.Strip = append(sent.Strip, fmt.Sprintf("#%02x%02x%02x", led.R, led.G, led.B))
	}
	return newEvent("look", sent)
}

// card is a ruleset's printed reference.
type card struct {
	Summary  string    `json:"summary"`
	Sections []section `json:"sections"`
}

type section struct {
	Heading string            `json:"heading"`
	Text    string            `json:"text,omitempty"`
	Rows    [][]engine.Symbol `json:"rows,omitempty"`
	Grid    bool              `json:"grid,omitempty"`
}

// seating gives a seat to the box, or back to a person.
type seating struct {
	Seat   engine.Seat
	Person bool
}

func boxRoutes(box Box, auth *auth, public *feed) http.Handler {
	buttons := newRemoteButtons(box.Virtual)
	mux := http.NewServeMux()
	mux.Handle("POST /api/box/buttons", api.Action(buttons.press))
	// Whoever has the virtual box has its GM's buttons too, so this may act as the GM.
	mux.Handle("POST /api/box/opponent", api.Action(func(ctx context.Context, request seating) error {
		player := string(engine.Reader)
		if request.Person {
			player = duel.NoBot
		}
		_, err := box.Referee.Play(ctx, referee.Request{
			At: box.Referee.Now().OnBox.At(), By: referee.GM, Command: duel.Command{Verb: duel.Bot, Seat: request.Seat, Words: player},
		})
		return err
	}))
	mux.Handle("GET /api/box/phones", api.Answer(box.Phones))
	mux.Handle("POST /api/box/phones", api.Command(box.Invite))
	mux.Handle("POST /api/box/links", api.Command(func(r *http.Request, request struct{ Seat engine.Seat }) (api.Link, error) {
		return box.Link(r, api.LinkTo{Seat: &request.Seat})
	}))
	mux.Handle("GET /api/box/events", streams(maxBoxStreams, auth.admitsPlayer, func(s *stream) {
		defer buttons.watch(s.request.URL.Query().Get("page"))()
		looks := box.Virtual.Watch(s.request.Context())
		var sentLegend, sentState event
		for !s.failed {
			legend, relabelled := box.Legend()
			now, changed := box.Referee.Watch()
			s.update(&sentLegend, newEvent("legend", legend))
			s.update(&sentState, public.state(now, now.OnBox))
			s.flush()
			select {
			case <-changed:
			case <-relabelled:
			case look, ok := <-looks:
				if ok {
					s.write(lookEvent(&look))
				}
			case <-s.heartbeats:
				s.write(ping)
			case <-s.done:
				return
			}
		}
	}))
	mux.Handle("GET /api/box/cards/{rules}", api.Answer(func(r *http.Request) (card, error) {
		rules, err := rulesets.Find(r.PathValue("rules"))
		if err != nil {
			return card{}, api.Refusal(http.StatusNotFound, "%v", err)
		}
		sent := card{Summary: rules.Summary, Sections: []section{}}
		// The card is for the duel on the box, under its house rules.
		var house keys.Values
		if setup := box.Referee.Now().OnBox.Record.Setup; setup.Rules == rules.Name {
			house = setup.House
		}
		for _, part := range rules.Card(house) {
			sent.Sections = append(sent.Sections, section(part))
		}
		return sent, nil
	}))
	return mux
}
