package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/encounterfile"
	"duelbox/internal/referee"
	"duelbox/internal/store"
)

// Campaign is what the GM has prepared.
type Campaign struct {
	Encounters []Encounter `json:"encounters"`
	// Houses holds the house rules of each ruleset that has any saved.
	Houses map[string]keys.Values `json:"houses"`
}

// Encounter is a line in the list of prepared encounters.
type Encounter struct {
	Name string `json:"name"`
	// Duels describes each of its duels.
	Duels []string `json:"duels"`
	// Problem says why it cannot start, if a duelist has been removed.
	Problem string `json:"problem,omitempty"`
}

// House saves a ruleset's house rules. If it has none, the saved ones are removed.
type House struct {
	Rules string      `json:"rules"`
	House keys.Values `json:"house"`
}

// Prepare saves an encounter.
type Prepare struct {
	Name string `json:"name"`
	// Setups are its duels. Without any, it takes the open duels.
	Setups []engine.Setup `json:"setups,omitempty"`
	// FromForm is set by the set-up form, which fills in the campaign's house rules. They are
	// left out of what is saved, so that the encounter follows later changes to them.
	FromForm bool `json:"from_form,omitempty"`
	// Add puts the duels after those of a saved encounter with this name, and
	// Replace in place of them. With neither, that name gets the status 409.
	Add     bool `json:"add,omitempty"`
	Replace bool `json:"replace,omitempty"`
	// SameFoe gives an added duel the right seat's duelist from the duel before it.
	SameFoe bool `json:"same_foe,omitempty"`
}

// AboutEncounter starts or removes an encounter.
type AboutEncounter struct {
	Name string `json:"name"`
	// At, if set, is the step of the box's duel that the caller saw, so that two taps start the encounter once.
	At *referee.At `json:"at,omitempty"`
}

func (s server) campaign(*http.Request) (Campaign, error) {
	all := Campaign{Encounters: []Encounter{}, Houses: map[string]keys.Values{}}
	for _, rules := range rulesets.All {
		if house, saved := s.st.House(rules.Name); saved {
			all.Houses[rules.Name] = house
		}
	}
	for _, saved := range s.st.Encounters() {
		e, err := s.Referee.Encounter(saved.Name)
		line := Encounter{Name: e.Name, Duels: referee.Describe(e)}
		if err != nil {
			line.Problem = err.Error()
		}
		all.Encounters = append(all.Encounters, line)
	}
	return all, nil
}

func (s server) prepare(ctx context.Context, request Prepare) (err error) {
	e := store.Encounter{Name: request.Name}
	if saved, err := s.Referee.Encounter(request.Name); request.Add && !errors.Is(err, referee.ErrNoEncounter) {
		e = saved
	}
	for _, setup := range request.Setups {
		prepared := store.Prepared{Setup: setup}
		if request.FromForm {
			prepared = s.Referee.AsPrepared(setup)
		}
		if request.SameFoe && len(e.Duels) > 0 {
			prepared.SameAs[engine.Right], prepared.Setup.Sides[engine.Right] = len(e.Duels), nil
		}
		e.Duels = append(e.Duels, prepared)
	}
	if len(request.Setups) == 0 {
		if e.Duels, err = s.Referee.OpenFight(ctx); len(e.Duels) == 0 {
			return cmp.Or(err, errors.New("no duel is open, so there is no fight to save"))
		}
		request.Add = false
	}
	return s.Referee.SaveEncounters(ctx, []store.Encounter{e}, request.Add || request.Replace)
}

func (s server) startEncounter(r *http.Request, request AboutEncounter) ([]uint64, error) {
	return s.Referee.StartEncounter(r.Context(), request.Name, request.At)
}

// importEncounters answers with the names of those that it saved.
func (s server) importEncounters(r *http.Request) (names []string, err error) {
	replace, err := flag(r, "replace")
	if err := cmp.Or(err, limit(r, encounterfile.MaxSize)); err != nil {
		return nil, err
	}
	file, err := encounterfile.Read(cmp.Or(r.URL.Query().Get("file"), "encounters.toml"), r.Body)
	if err != nil {
		return nil, err
	}
	for _, e := range file.Encounters {
		names = append(names, e.Name)
	}
	return names, file.Locate(s.Referee.SaveEncounters(r.Context(), file.Encounters, replace))
}

func (s server) exportEncounters(*http.Request) (file, error) {
	all := s.st.Encounters()
	for i, e := range all {
		all[i], _ = s.Referee.Encounter(e.Name) // a removed duelist keeps the name that it had
	}
	return file{"encounters.toml", "application/toml", func(w io.Writer) error { return encounterfile.Write(w, all) }}, nil
}
