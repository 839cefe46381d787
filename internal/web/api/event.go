package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

var errNotRunning = Refusal(http.StatusConflict, errors.New("that needs a running box"))

// Desk is the organiser's view, with all that its forms need.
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

// PhoneSeat is an entrant's link, if they have one.
type PhoneSeat struct {
	Token string   `json:"token,omitempty"`
	URL   string   `json:"url,omitempty"`
	QR    []string `json:"qr,omitempty"`
}

// order serves a change to the event that has no answer.
func order[T any](work func(context.Context, T) error) http.HandlerFunc {
	return Command(func(r *http.Request, request T) (Nothing, error) {
		return Nothing{}, Illegal(work(r.Context(), request))
	})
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
		"POST /api/gm/event/setup":        order(e.SetSetup),
		"POST /api/gm/event/day":          order(s.newDay),
		"POST /api/gm/event/streak":       order(func(ctx context.Context, r amendment) error { return e.Amend(ctx, r.Player, r.Alias) }),
		"POST /api/gm/event/import":       Answer(s.importDay),
		"POST /api/gm/event/table":        order(func(ctx context.Context, r table) error { return e.AddTable(ctx, r.Name) }),
		"POST /api/gm/event/table/remove": order(func(ctx context.Context, r table) error { return e.RemoveTable(ctx, r.ID) }),
		"POST /api/gm/event/leave":        order(func(ctx context.Context, _ Nothing) error { return e.Leave(ctx) }),
		"POST /api/gm/event/join": order(func(ctx context.Context, r joining) error {
			if s.Convention == nil {
				return errNotRunning
			}
			return s.Convention.Join(ctx, r.Address, r.Code)
		}),

		"GET /api/gm/tournament":           download(s.exportTournament),
		"POST /api/gm/tournament":          order(func(ctx context.Context, plan event.Plan) error { return s.thenPlay(ctx, e.NewTournament(ctx, plan)) }),
		"POST /api/gm/tournament/start":    order(func(ctx context.Context, _ Nothing) error { return s.thenPlay(ctx, e.Start(ctx)) }),
		"POST /api/gm/tournament/enter":    order(func(ctx context.Context, r names) error { return e.Enter(ctx, r.Names) }),
		"POST /api/gm/tournament/rename":   order(func(ctx context.Context, r EntrantChange) error { return e.Rename(ctx, r.Name, r.To) }),
		"POST /api/gm/tournament/seed":     order(func(ctx context.Context, r EntrantChange) error { return e.Reseed(ctx, r.Name, r.Seed) }),
		"POST /api/gm/tournament/withdraw": order(func(ctx context.Context, r EntrantChange) error { return e.Withdraw(ctx, r.Name) }),
		"POST /api/gm/tournament/move":     order(func(ctx context.Context, r placement) error { return e.Move(ctx, r.Match, r.Table) }),
		"POST /api/gm/tournament/phone": Command(func(r *http.Request, change EntrantChange) (PhoneSeat, error) {
			return s.phoneSeat(e.SetPhone(r.Context(), change.Name, change.Phone))
		}),
		"POST /api/gm/tournament/reinstate": Command(func(r *http.Request, change EntrantChange) (event.Undoing, error) {
			undoing, err := e.Reinstate(r.Context(), change.Name, change.Consent)
			return undoing, Illegal(err)
		}),
		"POST /api/gm/tournament/result": Command(func(r *http.Request, result Result) (event.Undoing, error) {
			s.collect(r.Context())
			undoing, err := e.Decide(r.Context(), result.Match, result.Winner, result.Consent)
			return undoing, Illegal(err)
		}),
	} {
		mux.Handle(pattern, handler)
	}
}

// collect brings the results up to date, which a running box does by itself.
func (s server) collect(ctx context.Context) {
	if s.Convention == nil {
		_ = s.Event.Collect(ctx, s.Referee.Now()) // it fails only once the referee has stopped
	}
}

// thenPlay switches convention mode on after a tournament has been made, since that is what calls its matches.
func (s server) thenPlay(ctx context.Context, err error) error {
	switch {
	case err != nil:
		return err
	case s.Convention == nil:
		return s.Event.SetMode(ctx, true)
	}
	s.Convention.Turn(ctx, true)
	return nil
}

// newDay takes the day that the asker saw, so that two taps make one new day.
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

func (b Box) phoneSeat(token string, err error) (PhoneSeat, error) {
	seat := PhoneSeat{Token: token}
	if token != "" && b.Network != nil {
		seat.URL = b.Network.Status().SeatURL(token)
		seat.QR = QR(seat.URL)
	}
	return seat, Illegal(err)
}

func (s server) exportTournament(r *http.Request) (file, error) {
	format, errFormat := export.ParseFormat(cmp.Or(r.URL.Query().Get("format"), string(export.Text)))
	which, errNumber := number("number", r.URL.Query().Get("number"), 0)
	if err := cmp.Or(errFormat, errNumber); err != nil {
		return file{}, err
	}
	s.collect(r.Context())
	cup, err := s.Event.Tournament(int(which))
	if err != nil {
		return file{}, Refusal(http.StatusNotFound, err)
	}
	name := fmt.Sprintf("tournament-%d.%s", cup.Number, fileTypes[format].ending)
	return file{name, fileTypes[format].contentType, func(w http.ResponseWriter) error { return export.Tournament(w, format, cup) }}, nil
}

func (s server) importDay(r *http.Request) (event.Imported, error) {
	results, err := export.ReadDay(cmp.Or(r.URL.Query().Get("file"), "the file"), r.Body)
	if err != nil {
		return event.Imported{}, Refusal(http.StatusBadRequest, err)
	}
	done, err := s.Event.Import(r.Context(), results)
	return done, Illegal(err)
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
	// phone is a visitor's. It makes up its own key, so that a request that is sent twice acts once.
	type phone struct{ Key, Name string }
	mux.Handle("GET /api/event", Answer(func(*http.Request) (Board, error) {
		board := Board{Board: box.Event.Board()}
		board.Seating = board.SitByPhone && box.Referee.Now().Demo.On
		if shared := box.shared(); shared != "" {
			board.URL = shared + EnterPath
			board.QR = QR(board.URL)
		}
		return board, nil
	}))
	mux.Handle("POST /api/event/sign-up", Command(func(r *http.Request, p phone) (PhoneSeat, error) {
		token, err := box.Event.SignUp(r.Context(), p.Key, p.Name)
		return PhoneSeat{Token: token}, Illegal(err)
	}))
	mux.Handle("POST /api/event/sit", Command(func(r *http.Request, p phone) (PhoneSeat, error) {
		token, err := box.Convention.Sit(r.Context(), p.Key, p.Name)
		return PhoneSeat{Token: token}, Illegal(err)
	}))
	mux.Handle("POST "+event.ReportPath, Command(func(r *http.Request, report event.Report) (event.Receipt, error) {
		receipt, err := box.Event.Receive(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), report)
		switch {
		case errors.Is(err, event.ErrWrongCode):
			err = Refusal(http.StatusUnauthorized, err)
		case errors.Is(err, event.ErrRemoved):
			err = Refusal(http.StatusGone, err)
		}
		return receipt, Illegal(err)
	}))
}
