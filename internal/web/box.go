package web

import (
	"context"
	"fmt"
	"net/http"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/table"
)

// look is a virtual.Look as the page gets it.
type look struct {
	// Screen is in the controller's order: pages from the top, with bit 0 on top.
	Screen []byte   `json:"screen"`
	Dim    bool     `json:"dim"`
	Strip  []string `json:"strip"`
	Lamps  [4]bool  `json:"lamps"`
	Buzzer bool     `json:"buzzer"`
}

func lookEvent(l *virtual.Look) event {
	sent := look{Screen: make([]byte, 0, hw.Pages*hw.Width), Dim: l.Dim, Strip: []string{}, Lamps: l.Lamps, Buzzer: l.Buzzer}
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

func boxRoutes(box Box, door *door, public *feed) http.Handler {
	hands := newHands(box.Virtual)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/box/buttons", hands.press)
	// This is no more than the GM's buttons beside it can do.
	mux.Handle("POST /api/box/opponent", command(func(ctx context.Context, r struct{ Seat engine.Seat }) error {
		return box.Table.Say(ctx, box.Table.Now().Name, fmt.Sprint("gm bot ", r.Seat, " ", engine.Reader))
	}))
	mux.Handle("GET /api/box/events", streams(maxBoxStreams, door.admitsPlayer, func(s *stream) {
		defer hands.watch(s.request.URL.Query().Get("hand"))()
		looks := box.Virtual.Watch(s.request.Context())
		page := reader{feed: public, stream: s}
		var legend table.Legend
		s.write(newEvent("legend", legend))
		for {
			frame := public.now()
			if legend != frame.moment.Legend {
				legend = frame.moment.Legend
				s.write(newEvent("legend", legend))
			}
			page.show(frame)
			news, alive := await(s, frame.moment.Changed, looks)
			if !alive {
				return
			}
			if news != nil {
				s.write(lookEvent(news))
			}
		}
	}))
	mux.HandleFunc("GET /api/box/cards/{rules}", func(w http.ResponseWriter, r *http.Request) {
		rules, err := rulesets.Find(r.PathValue("rules"))
		if err != nil {
			refuse(w, http.StatusNotFound, err)
			return
		}
		sent := card{Summary: rules.Summary, Sections: []section{}}
		for _, part := range rules.Card(nil) {
			sent.Sections = append(sent.Sections, section(part))
		}
		send(w, http.StatusOK, sent)
	})
	return mux
}
