package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/files/export"
	"duelbox/internal/store"
)

// Convention is what the API can ask of a running box's convention mode.
type Convention interface {
	Turn(ctx context.Context, on bool)
	NewDay(ctx context.Context)
	Join(ctx context.Context, address, code string) error
	// Sit gives a phone a seat at the demo table, and returns the seat's token.
	Sit(ctx context.Context, key, initials string) (string, error)
}

var errNotRunning = Refusal(http.StatusConflict, "that needs a running box")

// Desk is the event as the organiser's page shows it, with the choices that its forms offer.
type Desk struct {
	event.Desk
	Rulesets []string `json:"rulesets"`
	Bots     []string `json:"bots"`
	// Shared is the address at which phones and tables reach this box, if they can.
	Shared string `json:"shared"`
}

// Result enters or corrects a match's result.
type Result struct {
	event.Consent
	Match  int    `json:"match"`
	Winner string `json:"winner"`
}

// EntrantChange is about one entrant. Each request reads only the field that it needs.
type EntrantChange struct {
	event.Consent
	Name  string `json:"name"`
	To    string `json:"to,omitempty"`
	Seed  int    `json:"seed,omitempty"`
	Phone bool   `json:"phone,omitempty"`
}

// eventRoutes adds the organiser's requests.
func (s server) eventRoutes(mux *http.ServeMux) {
	type (
		amendment struct {
			store.Alias
			Player engine.ID
		}
		names     struct{ Names []string }
		placement struct {
			Match int
			Table string
		}
		table   struct{ ID, Name string }
		joining struct{ Address, Code string }
	)
	e := s.Event
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /api/gm/event":               Answer(s.desk),
		"POST /api/gm/event/setup":        Action(e.SetSetup),
		"POST /api/gm/event/day":          Action(s.newDay),
		"POST /api/gm/event/streak":       Action(func(ctx context.Context, r amendment) error { return e.Amend(ctx, r.Player, r.Alias) }),
		"POST /api/gm/event/import":       Answer(s.importDay),
		"POST /api/gm/event/table":        Action(func(ctx context.Context, r table) error { return e.AddTable(ctx, r.Name) }),
		"POST /api/gm/event/table/remove": Action(func(ctx context.Context, r table) error { return e.RemoveTable(ctx, r.ID) }),
		"POST /api/gm/event/leave":        Action(func(ctx context.Context, _ Nothing) error { return e.Leave(ctx) }),
		"POST /api/gm/event/join": Action(func(ctx context.Context, r joining) error {
			if s.Convention == nil {
				return errNotRunning
			}
			return s.Convention.Join(ctx, r.Address, r.Code)
		}),

		"GET /api/gm/tournament":           download(s.exportTournament),
		"POST /api/gm/tournament":          Action(func(ctx context.Context, plan event.Plan) error { return s.thenTurnOn(ctx, e.NewTournament(ctx, plan)) }),
		"POST /api/gm/tournament/start":    Action(func(ctx context.Context, _ Nothing) error { return s.thenTurnOn(ctx, e.Start(ctx)) }),
		"POST /api/gm/tournament/enter":    Action(func(ctx context.Context, r names) error { return e.Enter(ctx, r.Names) }),
		"POST /api/gm/tournament/rename":   Action(func(ctx context.Context, r EntrantChange) error { return e.Rename(ctx, r.Name, r.To) }),
		"POST /api/gm/tournament/seed":     Action(func(ctx context.Context, r EntrantChange) error { return e.Reseed(ctx, r.Name, r.Seed) }),
		"POST /api/gm/tournament/withdraw": Action(func(ctx context.Context, r EntrantChange) error { return e.Withdraw(ctx, r.Name) }),
		"POST /api/gm/tournament/move":     Action(func(ctx context.Context, r placement) error { return e.Move(ctx, r.Match, r.Table) }),
		"POST /api/gm/tournament/phone": Command(func(r *http.Request, change EntrantChange) (Link, error) {
			token, err := e.SetPhone(r.Context(), change.Name, change.Phone)
			return s.withAddress(Link{Token: token, For: change.Name}), err
		}),
		"POST /api/gm/tournament/reinstate": Command(func(r *http.Request, change EntrantChange) (event.Undoing, error) {
			return e.Reinstate(r.Context(), change.Name, change.Consent)
		}),
		"POST /api/gm/tournament/result": Command(func(r *http.Request, result Result) (event.Undoing, error) {
			s.collect(r.Context())
			return e.Decide(r.Context(), result.Match, result.Winner, result.Consent)
		}),
	} {
		mux.Handle(pattern, handler)
	}
}

// collect records the results of duels that have finished. A running box does that by itself.
func (s server) collect(ctx context.Context) {
	if s.Convention == nil {
		_ = s.Event.Collect(ctx, s.Referee.Now()) // it fails only once the referee has stopped
	}
}

// thenTurnOn switches convention mode on after a tournament has been made, since that is what calls its matches.
func (s server) thenTurnOn(ctx context.Context, err error) error {
	switch {
	case err != nil:
		return err
	case s.Convention == nil:
		return s.Event.SetMode(ctx, true)
	}
	s.Convention.Turn(ctx, true)
	return nil
}

// newDay starts a new day if it is still the day that the caller saw, so that two taps make one new day.
func (s server) newDay(ctx context.Context, seen struct{ Day int }) error {
	if s.Convention == nil {
		return errNotRunning
	}
	if seen.Day == s.Event.Day() {
		s.Convention.NewDay(ctx)
	}
	return nil
}

func (s server) desk(r *http.Request) (Desk, error) {
	round, err := number("round", r.URL.Query().Get("round"), 0)
	return Desk{s.Event.Desk(int(round)), event.Rulesets(), engine.BotChoices, s.shared()}, err
}

func (b Box) shared() string {
	if b.Network == nil {
		return ""
	}
	return b.Network.Status().Shared
}

func (s server) exportTournament(r *http.Request) (file, error) {
	format, errFormat := exportFormat(r)
	which, errNumber := number("number", r.URL.Query().Get("number"), 0)
	if err := cmp.Or(errFormat, errNumber); err != nil {
		return file{}, err
	}
	s.collect(r.Context())
	cup, err := s.Event.Tournament(int(which))
	if err != nil {
		return file{}, Refusal(http.StatusNotFound, "%v", err)
	}
	return exportFile(fmt.Sprint("tournament-", cup.Number), format, func(w io.Writer) error { return export.Tournament(w, format, cup) }), nil
}

func (s server) importDay(r *http.Request) (event.Imported, error) {
	results, err := export.ReadDay(cmp.Or(r.URL.Query().Get("file"), "the file"), r.Body)
	if err != nil {
		return event.Imported{}, Refusal(http.StatusBadRequest, "%v", err)
	}
	done, err := s.Event.Import(r.Context(), results)
	return done, illegal(err)
}

// Board is the event as a TV shows it, with the address at which a phone can take part.
type Board struct {
	*event.Board
	// Seating is set while visitors can sit down by phone.
	Seating bool     `json:"seating"`
	URL     string   `json:"url,omitempty"`
	QR      []string `json:"qr,omitempty"`
}

// EnterPath is the page at which a phone signs up or sits down.
const EnterPath = "/enter"

// PublicEventRoutes adds what needs no GM: the board, signing up, sitting down and a table's reports.
func PublicEventRoutes(mux *http.ServeMux, box Box) {
	// A visitor's phone makes up a key and sends it each time, so that a repeated request acts once.
	type phone struct{ Key, Name string }
	mux.Handle("GET /api/event", Answer(func(*http.Request) (Board, error) {
		board := Board{Board: box.Event.Board()}
		board.Seating = board.SitByPhone && box.Referee.Now().Demo.On
		if shared := box.shared(); shared != "" {
			board.URL = shared + EnterPath
			board.QR = qrRows(board.URL)
		}
		return board, nil
	}))
	mux.Handle("POST /api/event/sign-up", Command(func(r *http.Request, p phone) (Link, error) {
		token, err := box.Event.SignUp(r.Context(), p.Key, p.Name)
		return Link{Token: token}, err
	}))
	mux.Handle("POST /api/event/sit", Command(func(r *http.Request, p phone) (Link, error) {
		token, err := box.Convention.Sit(r.Context(), p.Key, p.Name)
		return Link{Token: token}, err
	}))
	mux.Handle("POST "+event.ReportPath, Command(func(r *http.Request, report event.Report) (event.Receipt, error) {
		receipt, err := box.Event.Receive(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), report)
		switch {
		case errors.Is(err, event.ErrWrongCode):
			err = Refusal(http.StatusUnauthorized, "%v", err)
		case errors.Is(err, event.ErrRemoved):
			err = Refusal(http.StatusGone, "%v", err)
		}
		return receipt, err
	}))
}
