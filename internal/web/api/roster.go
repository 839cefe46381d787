package api

import (
	"net/http"

	"duelbox/engine"
	"duelbox/internal/referee"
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
	return Command(func(r *http.Request, request T) (Changed, error) {
		return s.changed(s.Referee.ChangeRoster(r.Context(), referee.RosterChange{
			Revision: request.quoted(), Work: func(d *roster.Draft) error { return work(d, request) },
		}))
	})
}

func (s server) pass(r *http.Request, request Pass) (Changed, error) {
	return s.changed(s.Referee.ChangeRoster(r.Context(), referee.RosterChange{
		Revision: request.Revision, EndDuels: request.EndDuels,
		Work: func(d *roster.Draft) error { return d.Pass(request.Rounds, request.Activity, request.Names...) },
	}))
}

func (s server) undo(r *http.Request, request Quote) (Changed, error) {
	return s.changed(s.Referee.UndoRosterChange(r.Context(), request.Revision))
}

func (s server) changed(result referee.Changed, err error) (Changed, error) {
	if err != nil {
		return Changed{}, err
	}
	changed := Changed{Revision: result.Revision, Duelists: []Duelist{}, NotSaving: s.notSaving()}
	for _, c := range result.Changes {
		if c.After != nil {
			changed.Duelists = append(changed.Duelists, described(*c.After))
		}
		if c.Before != nil && (c.After == nil || c.After.Name != c.Before.Name) {
			changed.Removed = append(changed.Removed, c.Before.Name)
		}
	}
	return changed, nil
}
