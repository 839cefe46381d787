package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// MaxRequest is the size of the largest JSON request, in bytes.
const MaxRequest = 256 << 10

// readTimeout is how long a JSON request may take to arrive.
const readTimeout = 10 * time.Second

// Problem is why a request failed.
type Problem struct {
	Message string `json:"error"`
	// Path is the key or field to blame, if one is: "willpower", "name",
	// "effects.0.rounds". Cause is then the message without it.
	Path  string `json:"path,omitempty"`
	Cause string `json:"cause,omitempty"`
	// Undecided names the duels that must be ended before time can pass.
	Undecided string `json:"undecided,omitempty"`
	// Status is the HTTP status.
	Status int `json:"-"`
}

func (p *Problem) Error() string { return p.Message }

// Refusal makes a Problem with a status.
func Refusal(status int, format string, args ...any) *Problem {
	return &Problem{Message: fmt.Sprintf(format, args...), Status: status}
}

// Nothing is the body of a request or an answer that has nothing to say. As an answer it is sent as status 204.
type Nothing struct{}

// Answer serves a function's result as JSON. An error of an unknown kind is the box's own fault.
func Answer[T any](work func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := work(r)
		Reply(w, result, err)
	}
}

// Command is Answer for a request that carries JSON. An error of an unknown kind
// is the rules' refusal of the command, and gets the status 422.
func Command[In, Out any](work func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return withJSON(MaxRequest, func(r *http.Request, request In) (Out, error) {
		result, err := work(r, request)
		return result, illegal(err)
	})
}

// Action is Command for work that has no result.
func Action[In any](work func(context.Context, In) error) http.HandlerFunc {
	return Command(func(r *http.Request, request In) (Nothing, error) { return Nothing{}, work(r.Context(), request) })
}

// withJSON is Answer for a request that carries up to maxSize bytes of JSON.
func withJSON[In, Out any](maxSize int64, work func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request In
		if err := decode(w, r, maxSize, &request); err != nil {
			Fail(w, err)
			return
		}
		result, err := work(r, request)
		Reply(w, result, err)
	}
}

func decode[T any](w http.ResponseWriter, r *http.Request, maxSize int64, request *T) error {
	if err := limit(r, maxSize); err != nil {
		return err
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(readTimeout))
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	switch wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case err == nil:
		// A deadline left in place would cancel work that takes longer.
		_ = control.SetReadDeadline(time.Time{})
		return nil
	case mistyped && wrong.Field != "":
		return keys.Errorf(wrong.Field, "it cannot take this %s", wrong.Value)
	}
	return problemOf(fmt.Errorf("the request cannot be read: %w", err), http.StatusBadRequest)
}

// Reply sends a result, or the error if there is one.
func Reply[T any](w http.ResponseWriter, result T, err error) {
	if _, nothing := any(result).(Nothing); err != nil {
		Fail(w, err)
	} else if nothing {
		w.WriteHeader(http.StatusNoContent)
	} else {
		send(w, http.StatusOK, result)
	}
}

func send[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // no page puts an answer into markup, and a "<" would take six bytes
	_ = encoder.Encode(body)     // this fails only if the caller has gone
}

// statuses has the status of each error that callers tell apart.
var statuses = map[int][]error{
	http.StatusUnauthorized:       {referee.ErrNoLink},
	http.StatusForbidden:          {referee.ErrForbidden},
	http.StatusNotFound:           {store.ErrNoDuelist, store.ErrNoDuel, referee.ErrNoEncounter},
	http.StatusServiceUnavailable: {referee.ErrStopped},
	http.StatusConflict: {
		referee.ErrStale, referee.ErrWait, referee.ErrFull, referee.ErrConvention,
		referee.ErrRosterStale, referee.ErrDuelling, roster.ErrCannotUndo, store.ErrRestoring, referee.ErrEncounterExists,
	},
}

// Fail sends an error as a Problem. An error of an unknown kind gets the status 500.
func Fail(w http.ResponseWriter, err error) {
	problem := problemOf(err, http.StatusInternalServerError)
	send(w, problem.Status, problem)
}

// illegal gives the status 422 to an error that has none of its own.
func illegal(err error) error {
	if err == nil {
		return nil
	}
	return problemOf(err, http.StatusUnprocessableEntity)
}

func problemOf(err error, unknown int) *Problem {
	problem := Refusal(unknown, "%v", err)
	var (
		fault     *keys.Error
		tooLarge  *http.MaxBytesError
		undecided *referee.UndecidedError
	)
	switch {
	case errors.As(err, &problem):
		return problem
	case errors.As(err, &tooLarge):
		problem.Status, problem.Message = http.StatusRequestEntityTooLarge, "that is larger than the limit of "+textfile.Size(tooLarge.Limit)
	case errors.As(err, &undecided):
		problem.Status, problem.Undecided = http.StatusConflict, undecided.Duels
	case errors.Is(err, store.ErrUnfit), errors.As(err, new(*textfile.Error)):
		problem.Status = http.StatusBadRequest
	case errors.As(err, &fault):
		problem.Status, problem.Path, problem.Cause = http.StatusBadRequest, fault.Path, fault.Message
	}
	for status, known := range statuses {
		if slices.ContainsFunc(known, func(target error) bool { return errors.Is(err, target) }) {
			problem.Status = status
		}
	}
	return problem
}

// limit refuses a body that says it is too large, and cuts off one that turns out so.
func limit(r *http.Request, bytes int64) error {
	if r.ContentLength > bytes {
		return &http.MaxBytesError{Limit: bytes}
	}
	r.Body = http.MaxBytesReader(nil, r.Body, bytes)
	return nil
}
