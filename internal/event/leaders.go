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
	maxLeaders = 10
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
	// latest is the number of its last result.
	latest int
}

// streakFor returns a player's streak on a day, which it starts if there is none.
func (e *Event) streakFor(day int, player engine.ID) *Streak {
	key := streakKey{day, player}
	if e.streakOf[key] == nil {
		e.streakOf[key] = &Streak{Player: player}
		e.streaks[day] = append(e.streaks[day], e.streakOf[key])
	}
	return e.streakOf[key]
}

// extendStreak counts a visitor's win, which is the latest result.
func (e *Event) extendStreak(result store.Result) {
	streak := e.streakFor(result.Day, result.Players[result.Winner.Seat()])
	streak.Initials, streak.Table, streak.Wins, streak.latest = result.Initials, result.Table, max(streak.Wins, result.Streak), len(e.results)
}

// addOldLeaders puts the first release's leaderboard among the streaks, once its
// duels have been collected. Each line stands for the longest streak under its
// initials that is no longer than it, or if there is none, for a new player.
func (e *Event) addOldLeaders() {
	e.hasOldLeaders = false
	taken := map[engine.ID]bool{}
	for rank, leader := range store.OldLeaders.All(e.st) {
		if leader.Player == "" {
			match := &Streak{Player: duel.NewID()}
			for _, streak := range e.streaks[leader.Day] {
				if streak.Initials == leader.Initials && !taken[streak.Player] && streak.Wins > match.Wins && streak.Wins <= leader.Streak {
					match = streak
				}
			}
			leader.Player, taken[match.Player] = match.Player, true
			e.put(store.OldLeaders.Put(rank, leader))
			e.addOldLeader(leader)
		}
	}
}

func (e *Event) addOldLeader(leader store.OldLeader) {
	streak := e.streakFor(leader.Day, leader.Player)
	streak.Initials, streak.Wins = leader.Initials, max(streak.Wins, leader.Streak)
}

// streakKey names a player's streak on one day.
type streakKey struct {
	day    int
	player engine.ID
}

func newestFirst(a, b *Streak) int { return cmp.Compare(b.latest, a.latest) }

// topStreaks returns the day's longest streaks. Among equals the newest is first, so that a new winner is seen.
func (e *Event) topStreaks() []*Streak {
	var top []*Streak
	for _, streak := range slices.Backward(e.streaks[e.day]) {
		place, _ := slices.BinarySearchFunc(top, streak, func(a, b *Streak) int { return cmp.Or(cmp.Compare(b.Wins, a.Wins), newestFirst(a, b)) })
		if place < maxLeaders && !e.alias(streak.Player).Struck {
			top = slices.Insert(top, place, streak)[:min(len(top)+1, maxLeaders)]
		}
	}
	return top
}

// amended returns a streak with the organiser's change.
func (e *Event) amended(streak *Streak) Streak {
	shown, alias := *streak, e.alias(streak.Player)
	shown.Initials, shown.Struck = cmp.Or(alias.Initials, shown.Initials), alias.Struck
	return shown
}

// leaders returns the leaderboard. A table shows its host's, unless it has results that the host
// lacks.
func (e *Event) leaders() []duel.Leader {
	if e.isGuest() && e.contact.leaders != nil && len(e.unsent()) == 0 {
		return e.contact.leaders
	}
	leaders := []duel.Leader{}
	for _, streak := range e.topStreaks() {
		leaders = append(leaders, duel.Leader{Initials: e.amended(streak).Initials, Streak: streak.Wins})
	}
	return leaders
}

func (e *Event) alias(player engine.ID) store.Alias {
	if alias, found := e.host.Briefing.Aliases[player]; found {
		return alias
	}
	return e.aliases[player]
}

// initials returns a player's initials as they are shown, after any change by the organiser.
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
		if e.streakOf[streakKey{e.day, player}] == nil {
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

// Credit gives the winner of a visitors' duel one more win in a row, and makes that player the
// champion. The initials are used only if the winner is a new champion.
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
		e.setChampion(champion)
		return nil
	})
}

// StepDown ends the champion's streak, if there is one.
func (e *Event) StepDown(ctx context.Context) error {
	return e.change(ctx, func() error {
		e.setChampion(store.Champion{})
		return nil
	})
}

func (e *Event) setChampion(champion store.Champion) {
	if champion != e.champion {
		e.champion = champion
		e.put(store.Champions.Put(store.Only, champion))
	}
}
