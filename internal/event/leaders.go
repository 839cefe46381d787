package event

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

const (
	mostLeaders = 10
	// Nameless stands for initials that were never given, or have been struck out.
	Nameless = "???"
)

// Streak is one visitor's wins in a row.
type Streak struct {
	Player   engine.ID `json:"player"`
	Initials string    `json:"initials"`
	Wins     int       `json:"wins"`
	Table    string    `json:"table,omitempty"`
	Struck   bool      `json:"struck,omitempty"`
}

// streaks returns the day's, with the one that grew last first.
func (e *Event) streaks() []Streak {
	var streaks []Streak
	places := make(map[engine.ID]int, len(e.results)/2)
	for i := range slices.Backward(e.results) {
		result := &e.results[i]
		if result.Day != e.day || !isCredited(result) {
			continue
		}
		player := result.Players[result.Winner.Seat()]
		if place, seen := places[player]; seen {
			streaks[place].Wins = max(streaks[place].Wins, result.Streak)
			continue
		}
		places[player] = len(streaks)
		alias := e.alias(player)
		streaks = append(streaks, Streak{player, cmp.Or(alias.Initials, result.Initials), result.Streak, result.Table, alias.Struck})
	}
	return streaks
}

// best returns the longest streaks. Among equals the newest is first, so that a new winner is seen.
func best(streaks []Streak) []Streak {
	top := make([]Streak, 0, mostLeaders+1)
	for _, streak := range streaks {
		place := len(top)
		for place > 0 && top[place-1].Wins < streak.Wins {
			place--
		}
		if !streak.Struck && place < mostLeaders {
			top = slices.Insert(top, place, streak)[:min(len(top)+1, mostLeaders)]
		}
	}
	return top
}

// leaders is the leaderboard. A table shows its host's for as long as that has all its results.
func (e *Event) leaders() []duel.Leader {
	if e.isGuest() && e.contact.leaders != nil && len(e.unsent()) == 0 {
		return e.contact.leaders
	}
	leaders := []duel.Leader{}
	for _, streak := range best(e.streaks()) {
		leaders = append(leaders, duel.Leader{Initials: streak.Initials, Streak: streak.Wins})
	}
	return leaders
}

func (e *Event) alias(player engine.ID) store.Alias {
	if alias, found := e.host.Briefing.Aliases[player]; found {
		return alias
	}
	return e.aliases[player]
}

// initials returns what is shown for a player who gave these.
func (e *Event) initials(player engine.ID, given string) string {
	alias := e.alias(player)
	if alias.Struck {
		return Nameless
	}
	return cmp.Or(alias.Initials, given)
}

// CheckInitials returns up to three characters in capitals.
func CheckInitials(typed string) (string, error) {
	initials, err := checkText("initials", strings.ToUpper(typed), len(Nameless))
	if err == nil && keys.Slug(initials) == "" {
		err = keys.Errorf("initials", "they cannot be empty")
	}
	return initials, err
}

// Amend renames one line of the day's leaderboard, or strikes it out, or brings it back.
func (e *Event) Amend(ctx context.Context, player engine.ID, alias store.Alias) (err error) {
	if alias.Initials, err = CheckInitials(alias.Initials); err != nil {
		return err
	}
	return e.changeAsHost(ctx, func() error {
		if !slices.ContainsFunc(e.streaks(), func(s Streak) bool { return s.Player == player }) {
			return errors.New("that streak is not on today's leaderboard")
		}
		e.aliases[player] = alias
		e.put(store.Aliases.Put(string(player), alias))
		return nil
	})
}

// Champion returns the winner who stays on at this box. With none, its streak is 0.
func (e *Event) Champion() store.Champion {
	defer e.lock()()
	champion := e.champion
	champion.Initials = e.initials(champion.Player, champion.Initials)
	return champion
}

// Credit gives the winner of a visitors' duel one more win in a row, and makes
// that player the champion. The initials are for a player who was not.
func (e *Event) Credit(ctx context.Context, record duel.Record, initials string) error {
	return e.change(ctx, func() error {
		seat, champion := record.Winner.Seat(), e.champion
		if champion.Player != record.Minds[seat] {
			champion = store.Champion{Player: record.Minds[seat], Seat: seat, Initials: initials}
		}
		champion.Streak++
		visit := *record.Visit
		visit.Initials, visit.Streak = champion.Initials, champion.Streak
		record.Visit = &visit
		e.batch.Duels = []store.DuelChange{{Record: record}}
		e.crown(champion)
		return nil
	})
}

// StepDown ends the champion's streak, if there is one.
func (e *Event) StepDown(ctx context.Context) error {
	return e.change(ctx, func() error {
		e.crown(store.Champion{})
		return nil
	})
}

func (e *Event) crown(champion store.Champion) {
	if champion != e.champion {
		e.champion = champion
		e.put(store.Champions.Put(store.Only, champion))
	}
}
