package main

import (
	"context"
	"errors"

	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/terminal"
	"duelbox/internal/web/api"
)

// storedGame plays a stored duel through the API.
type storedGame struct {
	client *api.Client
	id     uint64
	// chosen is this terminal's secret choice, until it is revealed. Such a choice is never
	// saved, so if the box stops and this command takes over, it is sent again.
	chosen *string
	// steps is how many the duel had at the last answer.
	steps int
}

func (g *storedGame) Look(ctx context.Context) (terminal.Shown, error) { return g.send(ctx, nil) }

func (g *storedGame) Say(ctx context.Context, line string) (terminal.Shown, error) {
	if g.chosen != nil && !g.client.IsOwnReferee() {
		steps := g.steps
		if _, err := g.Look(ctx); err == nil && g.client.IsOwnReferee() && g.steps == steps {
			_, _ = g.send(ctx, g.chosen) // the next view shows whether it stands
		}
	}
	steps := g.steps
	shown, err := g.send(ctx, &line)
	if command, _ := duel.Parse(line); command.Verb == duel.Choose && shown.Refused == nil && g.steps == steps {
		g.chosen = &line
	}
	return shown, err
}

func (g *storedGame) send(ctx context.Context, line *string) (terminal.Shown, error) {
	played, err := api.Post[api.Played](ctx, g.client, "/api/gm/play", api.Play{At: referee.At{Duel: g.id}, Line: line})
	shown := terminal.Shown{ID: g.id, View: played.View, Steps: played.Steps}
	if played.Steps != g.steps {
		g.chosen, g.steps = nil, played.Steps
	}
	if played.Refused != "" {
		shown.Refused = errors.New(played.Refused)
	}
	return shown, err
}
