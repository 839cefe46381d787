package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/web/api"
)

// seats serves the holders of seat links. What each may do is up to the referee.
type seats struct {
	Box
	public *feed
}

func seatRoutes(mux *http.ServeMux, box Box, public *feed) {
	s := &seats{Box: box, public: public}
	mux.Handle("GET /seat", page("seat.html"))
	mux.Handle("GET /api/seat", s.linked(http.HandlerFunc(s.view)))
	mux.Handle("POST /api/seat", s.linked(api.Command(s.play)))
	mux.Handle("GET /api/seat/events", s.linked(new(linkStreams).limit(streams(maxSeatStreams, anyone, s.follow))))
}

// tokenOf returns a request's token. An EventSource can send no header, so a stream may have it in the query.
func tokenOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	if strings.HasSuffix(r.URL.Path, "/events") {
		return r.URL.Query().Get("token")
	}
	return ""
}

// linked refuses a request without a link before it can use up a stream or the referee's time.
func (s *seats) linked(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, found := s.Referee.Now().Link(tokenOf(r)); !found {
			w.Header().Set("WWW-Authenticate", "Bearer")
			api.Fail(w, referee.ErrNoLink)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// duelOf returns the ID in a request's query, or 0 if it names no duel.
func duelOf(r *http.Request) uint64 {
	id, _ := strconv.ParseUint(r.URL.Query().Get("duel"), 10, 64)
	return id
}

// seatRequest returns a request with the caller's token, and with the duel that the query names, if any.
func seatRequest(r *http.Request) referee.SeatRequest {
	request := referee.SeatRequest{Token: tokenOf(r)}
	if id := duelOf(r); id != 0 {
		request.At = &referee.At{Duel: id}
	}
	return request
}

func (s *seats) view(w http.ResponseWriter, r *http.Request) {
	seated, err := s.Referee.PlaySeat(r.Context(), seatRequest(r))
	if err != nil {
		api.Fail(w, err)
		return
	}
	w.Header().Set("Duelbox-Seat", seated.Seat.String())
	sendPublic(w, seated.Record.ID, seated.Duel)
}

// sendPublic sends a duel in the form of `duelbox play --json`.
func sendPublic(w http.ResponseWriter, id uint64, d *referee.Duel) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Duelbox-Busy", strconv.FormatBool(d.Busy))
	_, _ = w.Write(duel.PublicJSON(id, d.View(engine.Public), nil))
}

// seatPlay is a request from a seat. It has exactly one of Move, Roll, Next and Name, and may have At.
type seatPlay struct {
	At   *referee.At `json:"at,omitempty"`
	Move *string     `json:"move,omitempty"`
	// Roll is the face of a real die, or the two faces of percentile dice as they lie.
	Roll []int `json:"roll,omitempty"`
	// Next has the box roll the dice that it is waiting to roll.
	Next bool    `json:"next,omitempty"`
	Name *string `json:"name,omitempty"`
}

func (p seatPlay) command() (duel.Command, error) {
	var lines []string
	if p.Move != nil {
		lines = append(lines, "left "+*p.Move) // the referee replaces "left" with the link's seat
	}
	if p.Roll != nil {
		line := string(duel.Roll)
		for _, face := range p.Roll {
			line += " " + strconv.Itoa(face)
		}
		lines = append(lines, line)
	}
	if p.Next {
		lines = append(lines, "gm "+string(duel.Next))
	}
	switch {
	case p.Name != nil && lines == nil:
		return duel.Command{}, nil
	case p.Name != nil || len(lines) != 1:
		return duel.Command{}, api.Refusal(http.StatusBadRequest, `send one of move, roll, next and name, as in: {"move": "blasting-will"}`)
	}
	return duel.Parse(lines[0])
}

// play answers with no body, so that nothing in the answer can depend on a choice.
func (s *seats) play(r *http.Request, play seatPlay) (api.Nothing, error) {
	command, err := play.command()
	if err != nil {
		return api.Nothing{}, err
	}
	request, now := seatRequest(r), s.Referee.Now()
	request.Command, request.Name, request.At = command, play.Name, cmp.Or(play.At, request.At)
	if link, found := now.Link(request.Token); found && link.IsBox() && now.Demo.On && s.Press != nil && !s.Press(r.Context(), link.Seat) {
		return api.Nothing{}, nil // it has only woken the table, as a button would
	}
	_, err = s.Referee.PlaySeat(r.Context(), request)
	return api.Nothing{}, err
}
