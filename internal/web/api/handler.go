package api

import (
	"context"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"strconv"

	"duelbox/engine/keys"
	"duelbox/internal/event"
	"duelbox/internal/network"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// Box is what the API commands.
type Box struct {
	Referee *referee.Referee
	// Network is nil unless a box is serving its pages.
	Network *network.Network
	// Convention is nil unless a box is running.
	Convention Convention
	Event      *event.Event
}

type server struct {
	Box
	st *store.Store
}

// Handler serves the routes in this package's comment.
func Handler(box Box) *http.ServeMux {
	s, mux := server{box, box.Referee.Store()}, http.NewServeMux()
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /api/roster":                Answer(s.roster),
		"GET /api/roster/duelist":        Answer(s.duelist),
		"POST /api/roster":               change(s, func(d *roster.Draft, r Edit) error { return d.Add(r.Name, r.Set, r.Effects) }),
		"POST /api/roster/edit":          change(s, func(d *roster.Draft, r Edit) error { return d.Edit(r.Name, r.Set, r.Effects) }),
		"POST /api/roster/remove":        change(s, func(d *roster.Draft, r Named) error { return d.Remove(r.Name) }),
		"POST /api/roster/restore":       change(s, refill),
		"POST /api/roster/boon":          change(s, func(d *roster.Draft, r Grant) error { return d.Grant(r.Name, r.Boon) }),
		"POST /api/roster/pass":          withJSON(MaxRequest, s.pass),
		"POST /api/roster/undo":          withJSON(MaxRequest, s.undo),
		"POST /api/roster/import":        s.importRoster,
		"GET /api/roster/export":         download(s.exportRoster),
		"GET /api/duels":                 Answer(s.duels),
		"GET /api/duels/open":            Answer(s.openDuels),
		"GET /api/duels/{id}":            download(s.duel),
		"GET /api/duels/{id}/log":        Answer(s.log),
		"GET /api/export":                download(s.export),
		"GET /api/backup":                download(s.backup),
		"POST /api/restore":              Answer(s.restore),
		"POST /api/gm/say":               Action(s.say),
		"POST /api/gm/play":              Command(s.play),
		"POST /api/gm/start":             Command(s.start),
		"POST /api/gm/rematch":           Command(s.rematch),
		"POST /api/gm/box":               Action(func(ctx context.Context, r About) error { return s.Referee.PutOnBox(ctx, r.At.Duel) }),
		"POST /api/gm/switch":            Action(s.turn),
		"POST /api/gm/round":             Answer(func(r *http.Request) (Nothing, error) { return Nothing{}, s.Referee.NextRound(r.Context()) }),
		"GET /api/gm/running":            Answer(func(*http.Request) (bool, error) { return box.Convention != nil, nil }),
		"GET /api/gm/campaign":           Answer(s.campaign),
		"POST /api/gm/house":             Action(func(ctx context.Context, r House) error { return s.Referee.SaveHouse(ctx, r.Rules, r.House) }),
		"POST /api/gm/encounters":        Action(s.prepare),
		"POST /api/gm/encounters/start":  Command(s.startEncounter),
		"POST /api/gm/encounters/remove": Action(func(ctx context.Context, r AboutEncounter) error { return s.Referee.RemoveEncounter(ctx, r.Name) }),
		"POST /api/gm/encounters/import": Answer(s.importEncounters),
		"GET /api/gm/encounters/export":  download(s.exportEncounters),
		"GET /api/gm/phones":             Answer(s.Phones),
		"POST /api/gm/phones":            Command(s.Invite),
		"GET /api/gm/links":              Answer(s.links),
		"POST /api/gm/links":             Command(s.Link),
		"POST /api/gm/links/withdraw":    Action(s.withdraw),
		"/": Answer(func(*http.Request) (Nothing, error) {
			return Nothing{}, Refusal(http.StatusNotFound, "there is no such request")
		}),
	} {
		mux.Handle(pattern, handler)
	}
	s.eventRoutes(mux)
	return mux
}

// notSaving says why changes are only in memory, or is "".
func (s server) notSaving() string {
	if err := s.st.Failure(); err != nil {
		return err.Error()
	}
	return ""
}

// file is an answer that is written as it is made. With a name, a browser saves it.
type file struct {
	name, contentType string
	write             func(io.Writer) error
}

// download serves a file.
func download(work func(*http.Request) (file, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f, err := work(r)
		if err != nil {
			Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", f.contentType)
		if f.name != "" {
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
		}
		if err := f.write(w); err != nil {
			slog.Warn("a download stopped", "path", r.URL.Path, "cause", err)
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
