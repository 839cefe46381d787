package api

import (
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
func Refusal(status int, err error) *Problem { return &Problem{Message: err.Error(), Status: status} }

// Nothing is the answer to a command that only succeeds. It is sent as status 204.
type Nothing struct{}

// Answer serves a function's result as JSON.
func Answer[T any](work func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := work(r)
		Reply(w, result, err)
	}
}

// Command is Answer for a request that carries JSON.
func Command[In, Out any](work func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, err := Decode[In](w, r)
		if err != nil {
			Fail(w, err)
			return
		}
		result, err := work(r, request)
		Reply(w, result, err)
	}
}

// Decode reads a request's JSON.
func Decode[T any](w http.ResponseWriter, r *http.Request) (T, error) {
	return decodeUpTo[T](w, r, MaxRequest)
}

func decodeUpTo[T any](w http.ResponseWriter, r *http.Request, bytes int64) (request T, err error) {
	if err := limit(r, bytes); err != nil {
		return request, err
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(readTimeout))
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	switch err = decoder.Decode(&request); {
	case err == nil:
		// A deadline left in place would cancel work that takes longer.
		_ = control.SetReadDeadline(time.Time{})
	case errors.As(err, new(*http.MaxBytesError)), errors.Is(err, referee.ErrStale):
	default:
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return request, keys.Errorf(wrong.Field, "it cannot take this %s", wrong.Value)
		}
		err = Refusal(http.StatusBadRequest, fmt.Errorf("the request cannot be read: %w", err))
	}
	return request, err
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
	label(w, "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // only a caller who has gone can fail it
}

func label(w http.ResponseWriter, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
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

// Fail sends an error as a Problem. One that it does not know is the box's own fault.
func Fail(w http.ResponseWriter, err error) {
	problem := problemOf(err, http.StatusInternalServerError)
	send(w, problem.Status, problem)
}

// Illegal marks an error from a duel as the asker's fault, unless it is known as something else.
func Illegal(err error) error {
	if err == nil {
		return nil
	}
	return problemOf(err, http.StatusUnprocessableEntity)
}

func problemOf(err error, unknown int) *Problem {
	problem := Refusal(unknown, err)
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
