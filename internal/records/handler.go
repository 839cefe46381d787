package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"mime"
	"net/http"
	"strconv"

	"duelbox/engine/keys"
	"duelbox/internal/files/tomlfile"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// MaxRequest is the size of the largest JSON request, in bytes.
const MaxRequest = 256 << 10

type server struct{ st *store.Store }

// Handler serves the routes in this package's comment.
func Handler(st *store.Store) http.Handler {
	s, mux := server{st}, http.NewServeMux()
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /api/roster":          answer(s.roster),
		"GET /api/roster/duelist":  answer(s.duelist),
		"POST /api/roster":         change(s, func(d *roster.Draft, r Add) error { return d.Add(r.Name, r.Set, r.Effects) }),
		"POST /api/roster/edit":    change(s, func(d *roster.Draft, r Edit) error { return d.Edit(r.Name, r.Set, r.Effects) }),
		"POST /api/roster/remove":  change(s, func(d *roster.Draft, r Named) error { return d.Remove(r.Name) }),
		"POST /api/roster/restore": change(s, func(d *roster.Draft, r Named) error { return d.Restore(r.Name) }),
		"POST /api/roster/boon":    change(s, func(d *roster.Draft, r Grant) error { return d.Grant(r.Name, r.Boon) }),
		"POST /api/roster/pass":    change(s, func(d *roster.Draft, r Pass) error { return d.Pass(r.Rounds, r.Activity, r.Names...) }),
		"POST /api/roster/import":  s.importRoster,
		"GET /api/roster/export":   download(s.exportRoster),
		"GET /api/duels":           answer(s.duels),
		"GET /api/duels/{id}":      answer(s.duel),
		"GET /api/export":          download(s.export),
		"GET /api/backup":          download(s.backup),
		"POST /api/restore":        answer(s.restore),
		"/": answer(func(*http.Request) (Problem, error) {
			return Problem{}, &Problem{Message: "there is no such request", Status: http.StatusNotFound}
		}),
	} {
		mux.Handle(pattern, handler)
	}
	return mux
}

// answer serves a function's result as JSON.
func answer[T any](work func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := work(r)
		if err != nil {
			fail(w, err)
			return
		}
		reply(w, http.StatusOK, result)
	}
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	label(w, "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // only a caller who has gone can fail it
}

func label(w http.ResponseWriter, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
}

func fail(w http.ResponseWriter, err error) {
	problem := &Problem{Message: err.Error(), Status: http.StatusInternalServerError}
	var fault *keys.Error
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &problem):
	case errors.As(err, &tooLarge):
		problem.Status, problem.Message = http.StatusRequestEntityTooLarge, "that is larger than the limit of "+size(tooLarge.Limit)
	case errors.Is(err, store.ErrUnfit), errors.As(err, new(*tomlfile.Error)):
		problem.Status = http.StatusBadRequest
	case errors.As(err, &fault):
		problem.Status, problem.Path = http.StatusBadRequest, fault.Path
	case errors.Is(err, store.ErrNoDuelist), errors.Is(err, store.ErrNoDuel):
		problem.Status = http.StatusNotFound
	case errors.Is(err, roster.ErrStale), errors.Is(err, roster.ErrDuelling), errors.Is(err, store.ErrRestoring):
		problem.Status = http.StatusConflict
	}
	reply(w, problem.Status, problem)
}

func size(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprint(bytes>>20, " MiB")
	}
	return fmt.Sprint(bytes>>10, " KiB")
}

// limit refuses a body that says it is too large, and cuts off one that turns out so.
func limit(r *http.Request, bytes int64) error {
	if r.ContentLength > bytes {
		return &http.MaxBytesError{Limit: bytes}
	}
	r.Body = http.MaxBytesReader(nil, r.Body, bytes)
	return nil
}

// file is something to download.
type file struct {
	name, contentType string
	write             func(http.ResponseWriter) error
}

// download streams a file.
func download(work func(*http.Request) (file, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f, err := work(r)
		if err != nil {
			fail(w, err)
			return
		}
		label(w, f.contentType)
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
		if err := f.write(w); err != nil {
			slog.Warn("a download stopped", "file", f.name, "cause", err)
			// Breaking the connection is the only way left to say that the file is not whole.
			panic(http.ErrAbortHandler)
		}
	}
}

// number reads a whole number from a request, or returns absent for "".
func number(name, text string, absent uint64) (uint64, error) {
	if text == "" {
		return absent, nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, keys.Errorf(name, "%s will not do; it takes a whole number", keys.Quote(text))
	}
	return n, nil
}

// flag reads a query's flag, which is false if it is absent.
func flag(r *http.Request, name string) (bool, error) {
	if !r.URL.Query().Has(name) {
		return false, nil
	}
	values, err := keys.Set{{Name: name, Kind: keys.Flag}}.Check("", keys.Values{name: keys.String(r.URL.Query().Get(name))})
	return values[name].Bool(), err
}
