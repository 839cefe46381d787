// Package refereetest runs a referee with no box around it, for tests.
package refereetest

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"duelbox/engine"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/files/rosterfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// GM is a running referee, with the GM's commands in short forms that fail the test on an error.
type GM struct {
	*referee.Referee
	TB testing.TB
}

// Run runs a referee on an open store until stop is called or the test ends.
func Run(tb testing.TB, opts referee.Options) (gm GM, stop func()) {
	opts.Log = slog.New(slog.DiscardHandler)
	r := referee.New(opts)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	tb.Cleanup(stop)
	return GM{r, tb}, stop
}

// Brief runs the referee that a command would, which waits for no animation.
func Brief(tb testing.TB, st *store.Store) GM {
	gm, _ := Run(tb, referee.Options{Store: st, Seed: new(uint64(1)), Brief: true})
	return gm
}

func (g GM) must(err error) {
	g.TB.Helper()
	if err != nil {
		g.TB.Fatal(err)
	}
}

// Setup reads a duel file.
func Setup(tb testing.TB, text string) engine.Setup {
	tb.Helper()
	file, err := duelfile.Parse("duel.toml", text)
	GM{TB: tb}.must(err)
	return file.Setup
}

// Start opens a duel file on the box, and returns the duel's ID.
func (g GM) Start(text string) uint64 {
	g.TB.Helper()
	d, err := g.Open(context.Background(), referee.Opening{Setup: Setup(g.TB, text)})
	g.must(err)
	return d.Record.ID
}

// Try gives a duel a line of `duelbox play`, and waits for no animation.
func (g GM) Try(id uint64, line string) (*referee.Duel, error) {
	command, err := duel.Parse(line)
	if err != nil {
		return nil, err
	}
	return g.Play(context.Background(), referee.Request{At: referee.At{Duel: id}, By: referee.GM, Command: command, Hurry: true})
}

// Say is Try for lines that must be legal. It returns the duel as they leave it.
func (g GM) Say(id uint64, lines ...string) *referee.Duel {
	g.TB.Helper()
	d, err := g.Play(context.Background(), referee.Request{At: referee.At{Duel: id}, By: referee.GM, Hurry: true})
	g.must(err)
	for _, line := range lines {
		if d, err = g.Try(id, line); err != nil {
			g.TB.Fatalf("duel %d, %s: %v", id, line, err)
		}
	}
	return d
}

// Change makes a change to the roster.
func (g GM) Change(work func(*roster.Draft) error) error {
	_, err := g.ChangeRoster(context.Background(), referee.RosterChange{Work: work})
	return err
}

// Pass lets game time pass.
func (g GM) Pass(rounds int, activity engine.Activity, names ...string) error {
	return g.Change(func(d *roster.Draft) error { return d.Pass(rounds, activity, names...) })
}

// Enrol imports a roster file.
func (g GM) Enrol(text string) {
	g.TB.Helper()
	duelists, err := rosterfile.Read("roster.toml", strings.NewReader(text))
	g.must(err)
	g.must(g.Change(func(d *roster.Draft) error { return d.Import(duelists, false) }))
}

// Saved returns a saved duelist.
func (g GM) Saved(name string) engine.Duelist {
	g.TB.Helper()
	duelist, err := g.Store().Duelist(name)
	g.must(err)
	return duelist
}
