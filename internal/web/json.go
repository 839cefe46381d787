package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"duelbox/engine/keys"
	"duelbox/internal/records"
	"duelbox/internal/table"
)

const jsonType = "application/json"

func encode[T any](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // every type that is sent has a JSON form
	}
	return text
}

func send[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_, _ = w.Write(encode(value))
}

func refuse(w http.ResponseWriter, status int, err error) {
	body := records.Problem{Message: err.Error()}
	if fault, ok := errors.AsType[*keys.Error](err); ok {
		body = records.Problem{Message: fault.Message, Path: fault.Path}
	}
	send(w, status, body)
}

// answer reports how the table took a request.
func answer(w http.ResponseWriter, err error) {
	switch {
	case err == nil:
		w.WriteHeader(http.StatusNoContent)
	case errors.Is(err, table.ErrStale):
		refuse(w, http.StatusConflict, err)
	default:
		refuse(w, http.StatusUnprocessableEntity, err)
	}
}

// decode reads a request's JSON, or refuses the request.
func decode[T any](w http.ResponseWriter, r *http.Request) (request T, ok bool) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(headerTimeout))
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&request)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Errorf("a request may be up to %d KiB", maxRequest>>10))
	} else if err != nil {
		refuse(w, http.StatusBadRequest, fmt.Errorf("the request cannot be read: %w", err))
	} else {
		// A deadline left in place would cancel work that takes longer.
		_ = control.SetReadDeadline(time.Time{})
	}
	return request, err == nil
}
