package event

import (
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/internal/store"
)

// maxListed is how many of the latest streaks, and of the uncounted games, the organiser sees.
const maxListed = 20

// Desk is what the organiser sees on the GM's page.
type Desk struct {
	*Board
	Setup store.EventSetup `json:"setup"`
	// Duels counts the day's results.
	Duels int `json:"duels"`
	// Streaks has the leaders, and then the latest of the rest.
	Streaks []Streak `json:"streaks"`
	// Round is the matches of round number RoundNumber.
	Round       []Match        `json:"round"`
	RoundNumber int            `json:"round_number"`
	Uncounted   []store.Result `json:"uncounted"`
	Places      []Place        `json:"places"`
	// Joined is set on a table of another box.
	Joined *Joined `json:"joined,omitempty"`
}

// Place is where a match can be played.
type Place struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Code is set for another box, and Joined once one has used it.
	Code   string `json:"code,omitempty"`
	Joined bool   `json:"joined,omitempty"`
	// Silent is the seconds since it was last heard from, if it has been since the host started.
	Silent *int `json:"silent,omitempty"`
}

// Joined is how a table stands with its host.
type Joined struct {
	Address string `json:"address"`
	Table   string `json:"table"`
	Unsent  int    `json:"unsent"`
	Silent  *int   `json:"silent,omitempty"`
	Fault   string `json:"fault,omitempty"`
	Refused string `json:"refused,omitempty"`
}

func secondsSince(then time.Time) *int {
	if then.IsZero() {
		return nil
	}
	return new(int(time.Since(then).Seconds()))
}

func (e *Event) places() []Place {
	places := []Place{{ID: Buttons, Name: e.placeName(Buttons)}, {ID: Phones, Name: e.placeName(Phones)}}
	for _, table := range e.liveTables() {
		places = append(places, Place{table.ID, table.Name, table.Code, table.Box != "", secondsSince(e.lastHeard[table.ID])})
	}
	return places
}

// Desk returns the organiser's view, with the matches of a round, or for 0, of the first that is unfinished.
func (e *Event) Desk(round int) Desk {
	defer e.lock()()
	desk := Desk{Board: e.boardNow(), Setup: e.currentSetup(), Duels: e.perDay[e.day],
		Streaks: []Streak{}, Round: []Match{}, Uncounted: []store.Result{}, Places: e.places()}
	listed := e.topStreaks()
	for i, streak := range slices.SortedFunc(slices.Values(e.streaks[e.day]), newestFirst) {
		if (i < maxListed || e.alias(streak.Player).Struck) && !slices.Contains(listed, streak) {
			listed = append(listed, streak)
		}
	}
	for _, streak := range listed {
		desk.Streaks = append(desk.Streaks, e.amended(streak))
	}
	for _, result := range slices.Backward(e.results) {
		if number, _ := MatchOf(result.Ticket); result.Uncounted != "" && result.Winner != engine.Undecided && number == e.number && len(desk.Uncounted) < maxListed {
			desk.Uncounted = append(desk.Uncounted, result)
		}
	}
	if e.isGuest() {
		desk.Joined = &Joined{e.host.Address, e.host.Briefing.Table, len(e.unsent()), secondsSince(e.contact.at), e.contact.fault, e.contact.refused}
	}
	if desk.Tournament == nil {
		return desk
	}
	for i := range e.current.Matches {
		if m := &e.current.Matches[i]; round == 0 && (m.Winner == 0 || m.ID == len(e.current.Matches)) {
			round = m.Round
		}
	}
	for i := range e.current.Matches {
		if m := &e.current.Matches[i]; m.Round == round {
			desk.Round = append(desk.Round, e.matchOf(e.current, m))
		}
	}
	desk.RoundNumber = round
	return desk
}
