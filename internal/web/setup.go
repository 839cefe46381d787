package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/odds"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee"
	"duelbox/internal/web/api"
)

const (
	// formDuels is how many duels the form simulates, for a margin of about two points.
	formDuels = 2500
	// oddsTimeout is how long the box works on one set-up's odds.
	oddsTimeout = 2 * time.Minute
)

var (
	errReplaced = errors.New("another set-up's odds were asked for since")
	errTooSlow  = errors.New("these odds take the box too long; try duelbox odds on a faster computer")
)

// form describes a ruleset's set-up form.
type form struct {
	*engine.Ruleset
	Keys    [2]keys.Set  `json:"keys"`
	House   keys.Set     `json:"house"`
	Example engine.Setup `json:"example"`
}

// forms is every form, and the set-up of the duel that was named, or else of the one on the box.
type forms struct {
	Rulesets []form       `json:"rulesets"`
	Last     engine.Setup `json:"last"`
}

// checked is a valid set-up with everything filled in, and the rules' advice on it.
type checked struct {
	Setup engine.Setup  `json:"setup"`
	Notes []engine.Text `json:"notes,omitempty"`
	// Estimate is a first figure for the odds, which takes little work.
	Estimate odds.Result `json:"estimate"`
}

// setupAPI helps the GM to set a duel up.
type setupAPI struct {
	referee *referee.Referee

	// working is held while odds are worked out. A newer request cancels that work.
	working sync.Mutex
	mu      sync.Mutex
	cancel  context.CancelCauseFunc
}

func (p *setupAPI) forms(r *http.Request) (forms, error) {
	now := p.referee.Now()
	all := forms{Last: cmp.Or(now.Find(duelOf(r)), now.OnBox).Record.Asked}
	for _, rules := range rulesets.All {
		all.Rulesets = append(all.Rulesets, form{
			Ruleset: rules, Keys: [2]keys.Set{rules.Keys(engine.Left), rules.Keys(engine.Right)},
			House: rules.House, Example: duelfile.Example(rules),
		})
	}
	return all, nil
}

func (p *setupAPI) check(r *http.Request, asked engine.Setup) (checked, error) {
	setup, err := rulesets.Resolve(asked, p.referee.Store().Duelist)
	if err != nil {
		return checked{}, err
	}
	start, err := rulesets.Begin(setup)
	if err != nil {
		return checked{}, err
	}
	estimate, err := odds.Estimate(r.Context(), setup, start)
	return checked{setup, engine.View{Notes: start.Notes()}.For(engine.GM).Notes, estimate}, err
}

func (p *setupAPI) odds(r *http.Request, asked engine.Setup) (odds.Result, error) {
	setup, err := rulesets.Resolve(asked, p.referee.Store().Duelist)
	if err != nil {
		return odds.Result{}, err
	}
	return workOut(r.Context(), p, func(ctx context.Context) (odds.Result, error) { return odds.Of(ctx, setup, formOptions) })
}

// comparison asks for the odds of each of some saved duelists, in one seat of a set-up.
type comparison struct {
	Setup engine.Setup `json:"setup"`
	Seat  engine.Seat  `json:"seat"`
	Names []string     `json:"names"`
}

func (p *setupAPI) compare(r *http.Request, c comparison) ([]odds.Matchup, error) {
	if c.Seat == engine.Nobody {
		return nil, keys.Errorf("seat", "it takes left or right")
	}
	return workOut(r.Context(), p, func(ctx context.Context) ([]odds.Matchup, error) {
		return odds.Compare(ctx, c.Setup, c.Seat, c.Names, p.referee.Store().Duelist, formOptions)
	})
}

// formOptions has one worker, which leaves any other core to the table.
var formOptions = odds.Options{Duels: formDuels, Workers: 1}

// workOut runs one request's odds at a time.
func workOut[T any](ctx context.Context, p *setupAPI, work func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeoutCause(p.supersede(ctx), oddsTimeout, errTooSlow)
	defer cancel()
	p.working.Lock()
	defer p.working.Unlock()
	result, err := work(ctx)
	if err != nil && ctx.Err() != nil {
		err = api.Refusal(http.StatusServiceUnavailable, "%v", context.Cause(ctx))
	}
	return result, err
}

// supersede cancels the previous request's work on odds, and returns a context that the next request will cancel.
func (p *setupAPI) supersede(ctx context.Context) context.Context {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cancel != nil {
		p.cancel(errReplaced)
	}
	ctx, p.cancel = context.WithCancelCause(ctx)
	return ctx
}
