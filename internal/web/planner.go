package web

import (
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
	"duelbox/internal/table"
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

// forms is every form, and the set-up of the duel on the table.
type forms struct {
	Rulesets []form       `json:"rulesets"`
	Last     engine.Setup `json:"last"`
}

// checked is a sound set-up with everything filled in, and the rules' advice on it.
type checked struct {
	Setup engine.Setup  `json:"setup"`
	Notes []engine.Text `json:"notes,omitempty"`
}

// planner helps the GM to set a duel up.
type planner struct {
	table  *table.Table
	roster engine.Roster

	// working is held while odds are worked out. A newer request cancels that work.
	working sync.Mutex
	mu      sync.Mutex
	cancel  context.CancelCauseFunc
}

func (p *planner) forms(w http.ResponseWriter, _ *http.Request) {
	all := forms{Last: p.table.Now().History.Record.Asked}
	for _, rules := range rulesets.All {
		all.Rulesets = append(all.Rulesets, form{
			Ruleset: rules, Keys: [2]keys.Set{rules.Keys(engine.Left), rules.Keys(engine.Right)},
			House: rules.House, Example: duelfile.Example(rules),
		})
	}
	send(w, http.StatusOK, all)
}

// resolved reads a set-up from a request and fills it in, or refuses the request.
func (p *planner) resolved(w http.ResponseWriter, r *http.Request) (engine.Setup, bool) {
	asked, ok := decode[engine.Setup](w, r)
	if !ok {
		return asked, false
	}
	setup, err := rulesets.Resolve(asked, p.roster)
	if err != nil {
		answer(w, err)
	}
	return setup, err == nil
}

func (p *planner) check(w http.ResponseWriter, r *http.Request) {
	setup, ok := p.resolved(w, r)
	if !ok {
		return
	}
	start, err := rulesets.Begin(setup)
	if err != nil {
		answer(w, err)
		return
	}
	send(w, http.StatusOK, checked{setup, engine.View{Notes: start.Notes()}.For(engine.GM).Notes})
}

func (p *planner) odds(w http.ResponseWriter, r *http.Request) {
	setup, ok := p.resolved(w, r)
	if !ok {
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(oddsTimeout + writeTimeout))
	ctx, cancel := context.WithTimeoutCause(p.supersede(r.Context()), oddsTimeout, errTooSlow)
	defer cancel()
	p.working.Lock()
	// One worker leaves any other core to the table.
	result, err := odds.Of(ctx, setup, odds.Options{Duels: formDuels, Workers: 1})
	p.working.Unlock()
	switch {
	case err == nil:
		send(w, http.StatusOK, result)
	case ctx.Err() != nil:
		refuse(w, http.StatusServiceUnavailable, context.Cause(ctx))
	default:
		answer(w, err)
	}
}

// supersede cancels the odds that were last asked for, and returns the context of the next.
func (p *planner) supersede(ctx context.Context) context.Context {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cancel != nil {
		p.cancel(errReplaced)
	}
	ctx, p.cancel = context.WithCancelCause(ctx)
	return ctx
}
