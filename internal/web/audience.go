package web

import (
	"context"
	"math"
	"slices"
	"sync"

	"duelbox/engine/odds"
	"duelbox/internal/referee/duel"
)

// chance is each side's chance of winning after a step.
type chance struct {
	Step  int     `json:"step"`
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
}

// plot is the chances worked out so far in one duel, in that order. It never changes.
type plot struct {
	duel   string
	points []event
	// grown is closed when there is a newer plot.
	grown chan struct{}
}

// audience serves the audience pages, and works out chances while any is open.
type audience struct {
	feed *feed

	mu      sync.Mutex
	viewers int
	stop    context.CancelFunc
	plot    plot
}

func newAudience(public *feed) *audience {
	return &audience{feed: public, plot: plot{grown: make(chan struct{})}}
}

func (a *audience) follow(s *stream) {
	a.count(+1)
	defer a.count(-1)
	page := reader{feed: a.feed, stream: s}
	for sent, alive := (plot{}), true; alive; {
		moment, latest := page.catchUp(), a.latest()
		if sent.duel != page.duel {
			sent = plot{duel: page.duel}
		}
		if latest.duel == page.duel {
			s.write(slices.Concat(latest.points[len(sent.points):]...))
			sent = latest
		}
		_, alive = await(s, moment.Changed, latest.grown)
	}
}

func (a *audience) count(change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.viewers == 0 {
		var ctx context.Context
		ctx, a.stop = context.WithCancel(context.Background())
		a.plot.duel, a.plot.points = "", nil
		go a.work(ctx)
	}
	if a.viewers += change; a.viewers == 0 {
		a.stop()
	}
}

func (a *audience) latest() plot {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.plot
}

func (a *audience) add(ctx context.Context, name string, point chance) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if a.plot.duel != name {
		a.plot.points = nil
	}
	close(a.plot.grown)
	a.plot = plot{name, append(a.plot.points, newEvent("chance", point)), make(chan struct{})}
}

// work plots each turn until ctx ends. It takes the newest first, so that a
// slow box is late with the past and not with the present.
func (a *audience) work(ctx context.Context) {
	var (
		name    string
		oracle  *odds.Oracle
		seen    int
		waiting []int
	)
	for ctx.Err() == nil {
		moment := a.feed.table.Now()
		history := moment.History
		if duelOf(moment) != name {
			name, oracle, seen, waiting = duelOf(moment), odds.NewOracle(history.Record.Setup), 0, nil
		}
		// A chance would give away a hidden duelist's numbers.
		for ; seen < len(history.Steps) && !history.Record.Setup.Hidden().Any(); seen++ {
			if isPlotted(history, seen) {
				waiting = append(waiting, seen)
			}
		}
		if len(waiting) == 0 {
			select {
			case <-moment.Changed:
			case <-ctx.Done():
			}
			continue
		}
		step := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if chances, err := chancesAfter(ctx, oracle, history, step); err == nil {
			a.add(ctx, name, chance{step, permille(chances.Left), permille(chances.Right)})
		}
	}
}

// isPlotted reports whether a step is the start, the end of a turn, or a GM's command.
func isPlotted(history duel.History, i int) bool {
	step := history.Steps[i]
	return i == 0 || step.Command || step.Place.Turn != history.Steps[step.Follows].Place.Turn
}

func chancesAfter(ctx context.Context, oracle *odds.Oracle, history duel.History, step int) (odds.Chances, error) {
	state, err := history.State(step)
	if err != nil {
		return odds.Chances{}, err
	}
	return oracle.Chance(ctx, state)
}

func permille(share float64) float64 { return math.Round(share*1000) / 1000 }
