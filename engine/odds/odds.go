// Package odds works out each side's chances, and how best to play, by running
// the rulesets themselves. Where a duel is small enough it is solved exactly,
// with both sides maximising their chance of winning less their chance of
// losing. Any other is simulated between opponents who play each choice's
// equilibrium under the ruleset's own estimate of what moves are worth.
//
// Results use every number in a duel, hidden or not: show them only to an
// audience that may see those.
package odds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// The limits of a calculation.
const (
	// defaultSize is the largest duel that is solved exactly unless Options say
	// otherwise, which takes a few megabytes. A duel's size is the total of one
	// side's tracks times the other's: 40 v 40 here. One without choices may be
	// 16 times the size.
	defaultSize = 1600
	// defaultDuels gives a margin of at most one point in a hundred.
	defaultDuels = 10_000
	// MaxDuels is the most duels that can be asked for.
	MaxDuels = 10_000_000
)

// Options tunes Of. The zero value suits the box.
type Options struct {
	// Seed decides a simulation's result, whatever the number of workers.
	Seed uint64
	// Duels is how many to simulate, or 0 for 10,000. If duels last
	// hundreds of turns, fewer are played and the margin is wider.
	Duels int
	// Every plays all of Duels, however long they last.
	Every bool
	// Workers is how many goroutines simulate, or 0 for one a core.
	Workers int
	// Size is the largest duel to solve exactly, or 0 for 40 x 40: see defaultSize.
	Size int
	// Progress, if set, is called on Of's goroutine as simulated duels finish.
	Progress func(done, total int)
}

// Chances is how likely each outcome is.
type Chances struct {
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
	Draw  float64 `json:"draw"`
	Exact bool    `json:"exact"`
}

// Win returns a seat's chance of winning.
func (c Chances) Win(seat engine.Seat) float64 { return [2]float64{c.Left, c.Right}[seat] }

// Result is the outlook of a whole duel.
type Result struct {
	Chances
	// Margin is half the width of a 95% interval around each simulated chance.
	Margin float64 `json:"margin,omitempty"`
	// Duels is how many were simulated.
	Duels int `json:"duels,omitempty"`
	// Turns is the duel's expected length.
	Turns float64 `json:"turns"`
	Sides [2]Side `json:"sides"`
}

// Side is one seat's part of a Result.
type Side struct {
	Name string `json:"name"`
	// Track is the label of the seat's first track.
	Track string `json:"track"`
	// Remaining is where that track ends when this side wins, from the lowest
	// value up. The chances add up to 1, unless it never wins.
	Remaining []Level `json:"remaining,omitempty"`
	// Spoils is how likely each is to be affordable when this side wins.
	Spoils []Share `json:"spoils,omitempty"`
	// Opening is the best mix of first moves, if the duel opens with a choice.
	Opening []Share `json:"opening,omitempty"`
}

// Level is a track's value and its chance.
type Level struct {
	Value  int     `json:"value"`
	Chance float64 `json:"chance"`
}

// Share is a move with a chance, or with its part in a mix.
type Share struct {
	// Words is the move as it is typed.
	Words string  `json:"words"`
	Label string  `json:"label"`
	Share float64 `json:"share"`
}

// Of returns the outlook of a resolved set-up.
func Of(ctx context.Context, setup engine.Setup, options Options) (Result, error) {
	if options.Duels < 0 || options.Duels > MaxDuels {
		return Result{}, fmt.Errorf("%d duels will not do; a simulation takes 1 to %d", options.Duels, MaxDuels)
	}
	start, err := rulesets.Begin(setup)
	if err != nil {
		return Result{}, err
	}
	result, err := newOracle(setup, cmp.Or(options.Size, defaultSize)).outlook(ctx, start, options)
	for seat, name := range setup.Names() {
		result.Sides[seat].Name = name
	}
	return result, err
}

func (o *Oracle) outlook(ctx context.Context, start engine.State, options Options) (Result, error) {
	result, err := o.exactResult(ctx, start)
	if errors.Is(err, errTooLarge) {
		options.Duels = cmp.Or(options.Duels, defaultDuels)
		options.Workers = cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0))
		var ends endings
		ends, err = o.tactics.simulate(ctx, start, options)
		result = ends.simulated(start)
	}
	if err != nil {
		return Result{}, err
	}
	if wait := start.Wait(); wait.Chooses() {
		plan, err := o.Plan(ctx, start)
		if err != nil {
			return Result{}, err
		}
		for seat, chooses := range wait.Choice {
			if chooses {
				result.Sides[seat].Opening = opening(start, engine.Seat(seat), plan)
			}
		}
	}
	return result, nil
}

// exactResult returns a Result with no names or opening, or else errTooLarge.
func (o *Oracle) exactResult(ctx context.Context, start engine.State) (result Result, err error) {
	err = o.exactly(start, func(s *solver, start engine.State) error {
		if _, err := s.solve(ctx, start); err != nil {
			return err
		}
		ends, err := s.endings(ctx, start)
		result = ends.result(start)
		result.Exact = true
		return err
	})
	return result, err
}
