package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// Say gives one line of `duelbox play` to a duel, as the GM.
type Say struct {
	At   referee.At `json:"at"`
	Line string     `json:"line"`
}

// Play is Say for a terminal, which waits for no animation. Without a line it changes nothing, and returns the view.
type Play struct {
	At   referee.At `json:"at"`
	Line *string    `json:"line,omitempty"`
}

// Played answers a Play with the public view, and with why the line was refused, if it was.
type Played struct {
	View    engine.View `json:"view"`
	Steps   int         `json:"steps"`
	Refused string      `json:"refused,omitempty"`
}

// Start opens a duel.
type Start struct {
	referee.Opening
	// EndConvention switches convention mode off first.
	EndConvention bool `json:"end_convention,omitempty"`
}

// Opened answers a request that opens a duel.
type Opened struct {
	ID uint64 `json:"id"`
	// NotSaving says why the duel is only in memory, if it is.
	NotSaving string `json:"not_saving,omitempty"`
}

// About is a request about one duel.
type About struct {
	At referee.At `json:"at"`
}

// Switch sets one of the referee's switches, or ConventionSwitch.
type Switch struct {
	// Duel is the ID of the duel to pause or auto-run.
	Duel   uint64         `json:"duel"`
	Switch referee.Switch `json:"switch"`
	On     bool           `json:"on"`
}

// ConventionSwitch turns convention mode on or off.
const ConventionSwitch referee.Switch = "convention"

func (s server) say(ctx context.Context, request Say) error {
	command, err := duel.Parse(request.Line)
	if err == nil {
		_, err = s.Referee.Play(ctx, referee.Request{At: request.At, By: referee.GM, Command: command})
	}
	return err
}

func (s server) play(r *http.Request, request Play) (Played, error) {
	var command duel.Command
	var parseErr error
	if request.At.Duel == 0 {
		return Played{}, Refusal(http.StatusNotFound, "no such duel: 0")
	}
	if request.Line != nil {
		if command, parseErr = duel.Parse(*request.Line); parseErr != nil {
			command = duel.Command{}
		}
	}
	d, err := s.Referee.Play(r.Context(), referee.Request{At: request.At, By: referee.GM, Command: command, Hurry: true})
	if d == nil {
		return Played{}, cmp.Or(err, errors.New("that duel could not be resumed, and is now closed"))
	}
	played := Played{View: d.View(engine.Public), Steps: d.Record.Steps}
	if err := cmp.Or(parseErr, err); err != nil {
		played.Refused = err.Error()
	}
	return played, nil
}

func (s server) start(r *http.Request, request Start) (Opened, error) {
	if request.EndConvention {
		s.turnConvention(r.Context(), false)
	}
	return s.opened(s.Referee.Open(r.Context(), request.Opening))
}

func (s server) rematch(r *http.Request, request About) (Opened, error) {
	return s.opened(s.Referee.Rematch(r.Context(), request.At))
}

func (s server) opened(d *referee.Duel, err error) (Opened, error) {
	if err != nil {
		return Opened{}, err
	}
	return Opened{d.Record.ID, s.notSaving()}, nil
}

func (s server) turn(ctx context.Context, request Switch) error {
	if request.Switch == ConventionSwitch {
		s.turnConvention(ctx, request.On)
		return nil
	}
	return s.Referee.Turn(ctx, request.Duel, request.Switch, request.On)
}

func (s server) turnConvention(ctx context.Context, on bool) {
	if s.Convention != nil {
		s.Convention.Turn(ctx, on)
	}
}

// OpenDuel is an open duel's public view.
type OpenDuel struct {
	ID    uint64      `json:"id"`
	OnBox bool        `json:"on_box"`
	View  engine.View `json:"view"`
}

// OpenDuels is the open duels, and those that could not be resumed.
type OpenDuels struct {
	Duels []OpenDuel     `json:"duels"`
	Lost  []referee.Lost `json:"lost,omitempty"`
}

func (s server) openDuels(*http.Request) (OpenDuels, error) {
	now := s.Referee.Now()
	list := OpenDuels{Duels: []OpenDuel{}, Lost: now.Lost}
	for _, d := range now.Open() {
		list.Duels = append(list.Duels, OpenDuel{d.Record.ID, d == now.OnBox, d.View(engine.Public)})
	}
	return list, nil
}

// LogPage is how many entries of a log are sent at a time.
const LogPage = 64

// log returns the entries before a step, oldest first.
func (s server) log(r *http.Request) ([]duel.Entry, error) {
	record, err := s.find(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	before, err := number("before", r.URL.Query().Get("before"), uint64(record.Steps))
	to, steps, entries := int(min(before, uint64(record.Steps))), s.st.Log(record.ID), []duel.Entry{}
	for i := max(0, to-LogPage); i < to && err == nil; i++ {
		var step duel.Step
		step, err = steps(i)
		entries = append(entries, record.Entry(i, step, engine.GM))
	}
	return entries, err
}
