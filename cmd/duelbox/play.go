package main

import (
	"context"
	"errors"
	"os"

	"golang.org/x/term"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/terminal"
)

type playCommand struct {
	File string  `arg:"" name:"DUEL.toml" help:"The duel file."`
	JSON bool    `help:"Print the public view as a line of JSON at the start, and after each line of input."`
	Dice *string `enum:"box,table" placeholder:"box|table" help:"Who rolls for both seats (default: the box, unless the file says otherwise)."`
	Seed *uint64 `placeholder:"N" help:"Make the box's dice repeatable."`
	dataFlag
}

func (c *playCommand) Run(ctx context.Context) error {
	d, err := c.begin(ctx)
	if err != nil {
		return err
	}
	return playInTerminal(ctx, terminal.Unstored(d), c.JSON)
}

// playInTerminal plays a duel on standard input and output.
func playInTerminal(ctx context.Context, game terminal.Game, asJSON bool) (err error) {
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	page := &terminal.Page{Out: os.Stdout, Colour: term.IsTerminal(out) && os.Getenv("NO_COLOR") == ""}
	page.Width, _, _ = term.GetSize(out) // 0 where there is no terminal
	play := func() error { return terminal.Script(ctx, game, os.Stdin, page) }
	if asJSON {
		play = func() error { return terminal.JSON(ctx, game, os.Stdin, os.Stdout) }
	} else if term.IsTerminal(in) {
		cooked, err := term.MakeRaw(in)
		if err != nil {
			return err
		}
		defer func() { _ = term.Restore(in, cooked) }() // it fails only if the terminal has gone
		play = func() error { return terminal.Keyboard(ctx, game, os.Stdin, page) }
	}
	// A read of standard input cannot be interrupted, so at an interrupt the command ends without waiting
	// for it.
	played := make(chan error, 1)
	go func() { played <- play() }()
	select {
	case err = <-played:
	case <-ctx.Done():
		err = errInterrupted
	}
	if errors.As(err, new(*terminal.LineError)) {
		return badInput{err}
	}
	return err
}

func (c *playCommand) begin(ctx context.Context) (*duel.Duel, error) {
	file, err := c.loadDuel(ctx, c.File)
	if err != nil {
		return nil, err
	}
	record := duel.Record{Seed: duel.NewSeed()}
	if record.Setup, err = file.Resolve(savedDuelists(ctx, c.dataFlag)); err != nil {
		return nil, err
	}
	if c.Seed != nil {
		record.Seed = *c.Seed
	}
	if c.Dice != nil {
		for _, side := range record.Setup.Sides {
			side[engine.DiceKey] = keys.String(*c.Dice)
		}
	}
	return duel.New(record, nil)
}
