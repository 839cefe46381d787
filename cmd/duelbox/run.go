package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"duelbox/internal/appliance/box"
	"duelbox/internal/referee"
	"duelbox/internal/web/api"
)

type runCommand struct {
	Duel  string    `arg:"" optional:"" placeholder:"DUEL.toml" help:"A duel to start. Without one, the saved duel goes on."`
	Board box.Board `enum:"auto,pi,virtual" default:"auto" help:"auto takes a Pi's header if there is one; pi fails without; virtual is the box in a browser."`
	configFlag
	dataFlag
	Listen string  `placeholder:"ADDR" help:"The pages' address (default: the config's, or 127.0.0.1:8080)."`
	Seed   *uint64 `placeholder:"N" help:"Make the dice repeatable."`
}

func (c *runCommand) Run(ctx context.Context) error {
	if c.Duel != "" && api.IsRunning(ctx, c.dir()) {
		id, err := c.open(ctx, c.Duel, api.Start{Opening: referee.Opening{Reuse: true}, EndConvention: true})
		if err == nil {
			fmt.Printf("The running box now has this duel, as number %d.\n", id)
		}
		return err
	}
	return box.Run(ctx, box.Options{
		Board: c.Board, Duel: c.Duel, Listen: c.Listen, Seed: c.Seed,
		Config: c.configPath(), Data: c.dir(),
		Out: os.Stdout, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	})
}
