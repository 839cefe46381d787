package api

import (
	"net/http"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
)

func described(d engine.Duelist) Duelist {
	return Duelist{Duelist: d, Set: roster.Settings(d), Lines: roster.Describe(d)}
}

func (s server) roster(r *http.Request) (Roster, error) {
	now := s.st.Snapshot()
	duelists, err := now.Duelists()
	if err != nil {
		return Roster{}, err
	}
	list := Roster{
		Revision: now.RosterRevision(), Duelists: []Duelist{}, Groups: roster.Groups(duelists), Boons: []Boon{},
		Keys: roster.Keys(), Rulesets: roster.KeysByRuleset(), Activities: roster.Activities, Notice: s.st.Notice(),
	}
	duelists, err = roster.InGroup(duelists, r.URL.Query().Get("group"))
	for _, d := range duelists {
		list.Duelists = append(list.Duelists, described(d))
	}
	for _, boon := range roster.Boons() {
		list.Boons = append(list.Boons, Boon{boon.Name, boon.Help})
	}
	return list, err
}

func (s server) duelist(r *http.Request) (Found, error) {
	// The revision is read first. At worst it is then too old, and a change that quotes it is refused.
	revision := s.st.RosterRevision()
	d, err := s.st.Duelist(r.URL.Query().Get("name"))
	return Found{described(d), revision}, err
}

func (q Quote) quoted() *uint64 { return q.Revision }

// MaxEdit is the size of the largest change to a duelist, in bytes. An edit
// carries all the effects that stay, and JSON may spell a character in six bytes.
const MaxEdit = 4 << 20

// change serves a JSON request that changes the roster.
func change[T interface{ quoted() *uint64 }](s server, work func(*roster.Draft, T) error) http.HandlerFunc {
	return withJSON(MaxEdit, func(r *http.Request, request T) (Changed, error) {
		return s.changed(s.Referee.ChangeRoster(r.Context(), referee.RosterChange{
			Revision: request.quoted(), Work: func(d *roster.Draft) error { return work(d, request) },
		}))
	})
}

func refill(d *roster.Draft, request Refill) error {
	var names []string
	if request.Name != "" {
		names = append(names, request.Name)
	}
	names, err := d.WithGroup(names, request.Group)
	if err != nil {
		return err
	}
	return d.Restore(names...)
}

func (s server) pass(r *http.Request, request Pass) (changed Changed, err error) {
	duration := roster.Duration{Rounds: request.Rounds}
	if request.Rounds == 0 && request.Time != "" {
		duration, err = roster.RollDuration(request.Time)
	} else if request.Time != "" {
		err = keys.Errorf("time", "it is given as rounds too; keep one")
	}
	if err != nil {
		return Changed{}, err
	}
	result, err := s.Referee.ChangeRoster(r.Context(), referee.RosterChange{
		Revision: request.Revision, EndDuels: request.EndDuels,
		Work: func(d *roster.Draft) error {
			names, err := d.WithGroup(request.Names, request.Group)
			if err != nil {
				return err
			}
			return d.Pass(duration.Rounds, request.Activity, names...)
		},
	})
	changed, err = s.changed(result, err)
	changed.Remarks = duration.Rolls
	for _, title := range result.Ended {
		changed.Remarks = append(changed.Remarks, "Ended "+title+".")
	}
	changed.Remarks = append(changed.Remarks, roster.Span(duration.Rounds)+" passed.")
	return changed, err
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
