// Package event keeps a convention's records: the organiser's settings, every
// result, the tournament, and the other boxes. Standings are worked out from those.
//
// The convention and the API share one Event. It plays no duel and opens no
// connection, so it serves a command just as well when no box is running.
//
// One box is the host, and each other box that joins it is a table. To call a
// match is to give it to a table, or to two phones, to be played. Each call has
// a new ticket, and a game counts only if it has the ticket of its match's latest
// call. So a late result from a table that has lost the match changes nothing.
package event

import (
	"context"
	"maps"
	"sync"
	"time"

	"duelbox/engine"
	"duelbox/internal/event/tournament"
	"duelbox/internal/referee"
	"duelbox/internal/store"
)

// Event is a convention's records. Its methods may be called from any goroutine.
type Event struct {
	// ReadOnly keeps every change in memory, for a store that is open only to read.
	ReadOnly bool

	referee *referee.Referee
	st      *store.Store

	mu sync.Mutex
	// records is nil until it is first needed.
	*records
}

// records is what the store holds, with what follows from it.
type records struct {
	// restores is how many backups had been restored when it was read.
	restores int
	// batch is the changes that are still to be committed.
	batch store.Batch

	day      int
	setup    store.EventSetup
	champion store.Champion
	aliases  map[engine.ID]store.Alias
	cursor   store.Cursor
	// savedNext is the stored cursor's Next.
	savedNext uint64

	results []store.Result
	// known has each result's index by its ID. gamesWon counts each seat's wins under each ticket, and
	// perDay the results of each day.
	known    map[string]int
	gamesWon map[string][2]int
	perDay   map[int]int
	// streaks has each day's streaks, in the order in which they began.
	streaks  map[int][]*Streak
	streakOf map[streakKey]*Streak
	// hasOldLeaders is set while the first release's leaderboard is still to be added to the streaks.
	hasOldLeaders bool

	// current is the latest tournament, if there is one, and number is its number. During a change,
	// unedited is the tournament as it is stored.
	number            int
	current, unedited *tournament.Tournament

	tables    []store.Table
	lastHeard map[string]time.Time

	// host has an address while this box is a table of another.
	host    store.Host
	outbox  map[string]store.Unsent
	contact contact

	cached
}

// cached is what has been worked out since the last change, which clears it.
type cached struct {
	board *Board
	calls map[string][]store.Call
	// idle has the tables for which there is no match.
	idle map[string]bool
}

// New returns the event in a referee's store.
func New(r *referee.Referee) *Event { return &Event{referee: r, st: r.Store()} }

// lock locks the records, which it reads from the store at the first use and after a restore.
func (e *Event) lock() (unlock func()) {
	e.mu.Lock()
	if restores := e.referee.Now().Restores; e.records == nil || e.restores != restores {
		e.load(restores)
	}
	return e.mu.Unlock
}

func (e *Event) load(restores int) {
	e.records = &records{
		restores: restores, day: e.st.Settings().Day, setup: defaultSetup(), aliases: map[engine.ID]store.Alias{},
		known: map[string]int{}, gamesWon: map[string][2]int{}, perDay: map[int]int{}, streaks: map[int][]*Streak{}, streakOf: map[streakKey]*Streak{},
		lastHeard: map[string]time.Time{}, outbox: maps.Collect(store.Outbox.All(e.st)),
	}
	if stored, found := store.EventSetups.Get(e.st, store.Only); found {
		if setup, err := checkSetup(stored); err == nil {
			e.setup = setup
		}
	}
	if champion, _ := store.Champions.Get(e.st, store.Only); champion.Seat != engine.Nobody {
		e.champion = champion
	}
	e.cursor, _ = store.Cursors.Get(e.st, store.Only)
	e.savedNext = e.cursor.Next
	e.host, _ = store.Hosts.Get(e.st, store.Only)
	for player, alias := range store.Aliases.All(e.st) {
		e.aliases[engine.ID(player)] = alias
	}
	for _, result := range store.Results.All(e.st) {
		e.index(result)
	}
	for _, leader := range store.OldLeaders.All(e.st) {
		if leader.Player != "" {
			e.addOldLeader(leader)
		} else {
			e.hasOldLeaders = true
		}
	}
	for _, table := range store.Tables.All(e.st) {
		e.tables = append(e.tables, table)
	}
	for range store.Tournaments.All(e.st) {
		e.number++
	}
	e.current = e.loadTournament(e.number)
}

// change does some work on the records, and returns once all of it is saved. If it fails, none of it is.
func (e *Event) change(ctx context.Context, work func() error) error {
	defer e.lock()()
	err := work()
	if e.unedited != nil && err != nil {
		e.current, e.unedited = e.unedited, nil
	}
	if e.unedited != nil {
		e.callPhones()
		e.saveTournament()
	}
	batch := e.batch
	if len(batch.Items) == 0 && batch.Settings == nil {
		return err
	}
	e.batch, e.cached = store.Batch{}, cached{}
	if err == nil && !e.ReadOnly {
		err = e.referee.SaveEvent(context.WithoutCancel(ctx), e.restores, batch)
	}
	if err != nil {
		e.records = nil
	}
	return err
}

func (e *Event) put(items ...store.Item) { e.batch.Items = append(e.batch.Items, items...) }

// Day returns the number of the convention day, or 0 if there has been none.
func (e *Event) Day() int {
	defer e.lock()()
	return e.day
}

// SetMode remembers whether convention mode is on.
func (e *Event) SetMode(ctx context.Context, on bool) error {
	return e.change(ctx, func() error {
		if on {
			e.beginFirstDay()
		}
		day := e.day
		e.batch.Settings = func(s *store.Settings) { s.Convention, s.Day = on, day }
		return nil
	})
}

// beginFirstDay starts the first day, unless that has been done.
func (e *Event) beginFirstDay() {
	if e.day == 0 {
		e.cursor.Next = e.st.NextID()
		e.saveCursor()
		e.newDay()
	}
}

// NewDay starts an empty leaderboard. The days before it are kept.
func (e *Event) NewDay(ctx context.Context) error {
	return e.change(ctx, func() error {
		e.newDay()
		return nil
	})
}

func (e *Event) newDay() {
	day := e.day + 1
	e.day, e.batch.Settings = day, func(s *store.Settings) { s.Day = day }
	e.setChampion(store.Champion{})
}
