package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/appliance/cards"
)

type cardsCommand struct {
	Paper cards.Paper `default:"a4" placeholder:"SIZE" help:"a4 or letter (default: a4)."`
	Out   string      `short:"o" default:"duelbox-cards.pdf" placeholder:"FILE" help:"The PDF to write (default: duelbox-cards.pdf)."`
	dataFlag
}

func (c cardsCommand) Run(ctx context.Context) error {
	paper, err := keys.Choose("--paper", c.Paper, cards.A4, cards.Letter)
	if err != nil {
		return err
	}
	// A slip of the shell's completion must not overwrite a duel file.
	if !strings.EqualFold(filepath.Ext(c.Out), ".pdf") {
		return keys.Errorf("--out", "%s will not do; it takes a name that ends in .pdf", keys.Quote(c.Out))
	}
	campaign, err := c.campaign(ctx)
	if err != nil {
		return err
	}
	pdf, err := cards.PDF(paper, campaign.Houses)
	if err != nil {
		return err
	}
	if err := c.writeOutput(c.Out, func(out io.Writer) error { _, err := out.Write(pdf); return err }); err != nil {
		return err
	}
	fmt.Printf("Wrote %s on %s paper. Print it at actual size, with the last two pages on card.\n", c.Out, keys.Title(string(paper)))
	return nil
}
