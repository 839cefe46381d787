package records

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"

	"duelbox/engine"
	"duelbox/internal/referee/roster"
)

func described(d engine.Duelist) Duelist {
	return Duelist{Duelist: d, Set: roster.Settings(d), Lines: roster.Describe(d)}
}

func (s server) roster(*http.Request) (Roster, error) {
	now := s.st.Snapshot()
	duelists, err := now.Duelists()
	list := Roster{
		Revision: now.RosterRevision(), Duelists: make([]Duelist, len(duelists)), Boons: []Boon{},
		Keys: roster.Keys(), Groups: roster.Groups(), Activities: roster.Activities, Notice: s.st.Notice(),
	}
	for i, d := range duelists {
		list.Duelists[i] = described(d)
	}
	for _, boon := range roster.Boons() {
		list.Boons = append(list.Boons, Boon{boon.Name, boon.Help})
	}
	return list, err
}

func (s server) duelist(r *http.Request) (Found, error) {
	// Read first, the revision can only be too old, which is safe.
	revision := s.st.RosterRevision()
	d, err := s.st.Duelist(r.URL.Query().Get("name"))
	return Found{described(d), revision}, err
}

func (q Quote) quoted() *uint64 { return q.Revision }

// change serves a JSON request that changes the roster.
func change[T interface{ quoted() *uint64 }](s server, work func(*roster.Draft, T) error) http.HandlerFunc {
	return answer(func(r *http.Request) (Changed, error) {
		if err := limit(r, MaxRequest); err != nil {
			return Changed{}, err
		}
		var request T
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); errors.As(err, new(*http.MaxBytesError)) {
			return Changed{}, err
		} else if err != nil {
			return Changed{}, &Problem{Message: "the request cannot be read: " + err.Error(), Status: http.StatusBadRequest}
		}
		return s.change(request.quoted(), func(d *roster.Draft) error { return work(d, request) })
	})
}

func (s server) change(quoted *uint64, work func(*roster.Draft) error) (Changed, error) {
	result, err := roster.Change(s.st, quoted, work)
	if err != nil {
		return Changed{}, err
	}
	changed := Changed{Revision: result.Revision, Duelists: []Duelist{}}
	for _, c := range result.Changes {
		if c.After != nil {
			changed.Duelists = append(changed.Duelists, described(*c.After))
		}
		if c.Before != nil && (c.After == nil || c.After.Name != c.Before.Name) {
			changed.Removed = append(changed.Removed, c.Before.Name)
		}
	}
	s.backUp()
	if err := s.st.Failure(); err != nil {
		changed.NotSaving = err.Error()
	}
	return changed, nil
}

// backUp keeps the box's own backup in step with a change that no duel will follow.
func (s server) backUp() {
	if err := s.st.Backup(); err != nil && s.st.Saving() {
		slog.Warn("the backup is out of date", "cause", err)
	}
}
