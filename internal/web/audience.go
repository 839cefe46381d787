package web

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"

	"duelbox/engine"
	"duelbox/engine/odds"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/web/api"
)

// chance is each side's chance of winning after a step.
type chance struct {
	Step  int     `json:"step"`
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
}

// plot is the chances that have been worked out so far for one duel. It is replaced, and never changed.
type plot struct {
	serial uint64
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
		changed, latest := page.catchUp(), a.latest()
		if sent.serial != page.serial {
			sent = plot{serial: page.serial}
		}
		if latest.serial == page.serial {
			s.write(slices.Concat(latest.points[len(sent.points):]...))
			sent = latest
		}
		alive = s.await(changed, latest.grown)
	}
}

// count adds or removes a viewer. The first starts the work on the chances, and the last stops it.
func (a *audience) count(change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.viewers == 0 {
		var ctx context.Context
		ctx, a.stop = context.WithCancel(context.Background())
		a.plot.serial, a.plot.points = 0, nil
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

func (a *audience) add(ctx context.Context, serial uint64, point chance) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if a.plot.serial != serial {
		a.plot.points = nil
	}
	close(a.plot.grown)
	a.plot = plot{serial, append(a.plot.points, newEvent("chance", point)), make(chan struct{})}
}

// work works out the chances after each turn, until ctx ends. It takes the newest turn
// first, so that even a slow box shows the present chances soon, and fills in the chart later.
func (a *audience) work(ctx context.Context) {
	var (
		serial  uint64
		setup   engine.Setup
		oracle  *odds.Oracle
		seen    int
		waiting []int
	)
	for ctx.Err() == nil {
		now, changed := a.feed.referee.Watch()
		d := now.OnBox
		if d.Serial != serial {
			serial, seen, waiting = d.Serial, max(0, d.Record.Steps-api.LogPage), nil
		}
		for ; seen < d.Record.Steps; seen++ {
			waiting = append(waiting, seen)
		}
		// A chance would give away a hidden duelist's numbers.
		if len(waiting) == 0 || d.Record.Setup.Hidden().Any() {
			waiting = nil
			select {
			case <-changed:
			case <-ctx.Done():
			}
			continue
		}
		if !reflect.DeepEqual(setup, d.Record.Setup) {
			setup, oracle = d.Record.Setup, odds.NewOracle(d.Record.Setup)
		}
		i := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if step, err := d.Step(i); err == nil && isPlotted(step) {
			_ = chancesAfter(ctx, oracle, setup, step, i == seen-1, func(left, right float64) { // on an error the chart lacks that point
				a.add(ctx, serial, chance{i, permille(left), permille(right)})
			})
		}
	}
}

// isPlotted reports whether a step is the start, the end of a turn, a GM's command or a change from outside.
func isPlotted(step duel.Step) bool {
	return !step.Undo && (step.Command || step.Outside || step.Turn <= step.Place.Turn)
}

// chancesAfter reports the chances after a step. If they are urgent, it first reports an estimate.
func chancesAfter(ctx context.Context, oracle *odds.Oracle, setup engine.Setup, step duel.Step, urgent bool, report func(left, right float64)) error {
	state, err := rulesets.Begin(setup)
	if err == nil {
		state, err = state.Load(step.Place.State)
	}
	if err != nil {
		return err
	}
	if urgent {
		estimate, err := odds.Estimate(ctx, setup, state)
		if err != nil {
			return err
		}
		if report(estimate.Left, estimate.Right); estimate.Exact {
			return nil
		}
	}
	chances, err := oracle.Chance(ctx, state)
	if err == nil {
		report(chances.Left, chances.Right)
	}
	return err
}

func permille(share float64) float64 { return math.Round(share*1000) / 1000 }
