package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strconv"

	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/files/export"
	"duelbox/internal/web/api"
)

const tournamentPath = "/api/gm/tournament"

type tournamentCommand struct {
	dataFlag

	Show     tournamentShow     `cmd:"" default:"withargs" help:"Show the matches and the champion."`
	New      tournamentNew      `cmd:"" help:"Start a tournament, and switch convention mode on. An earlier one is kept."`
	Result   tournamentResult   `cmd:"" help:"Enter or correct a result, and list the later matches that this undoes."`
	Withdraw tournamentWithdraw `cmd:"" help:"Withdraw an entrant. Each match that they have left is a walkover."`
}

type tournamentNew struct {
	Names  []string          `arg:"" name:"NAME" sep:"none" help:"The entrants, in seeding order."`
	Format tournament.Format `enum:"knockout,league" default:"knockout" placeholder:"knockout|league" help:"How they are paired (default: knockout)."`
	BestOf int               `default:"1" placeholder:"N" help:"The most games in a match: 1, 3 or 5 (default: 1)."`
}

func (n tournamentNew) Run(ctx context.Context, c *tournamentCommand) error {
	return c.withBox(api.Write, func(client *api.Client) error {
		if _, err := api.Post[api.Nothing](ctx, client, tournamentPath, event.Plan{Format: n.Format, BestOf: n.BestOf, Names: n.Names}); err != nil {
			return err
		}
		return client.Download(ctx, tournamentPath, nil, os.Stdout)
	})
}

type tournamentShow struct {
	JSON   bool `xor:"format" help:"Print the matches and the champion as JSON."`
	CSV    bool `xor:"format" help:"Print a row of CSV for each match."`
	Number uint `placeholder:"N" help:"Show an earlier tournament."`
}

func (s tournamentShow) Run(ctx context.Context, c *tournamentCommand) error {
	format := export.Text
	if s.JSON {
		format = export.JSON
	} else if s.CSV {
		format = export.CSV
	}
	return c.download(ctx, tournamentPath, url.Values{"format": {string(format)}, "number": {strconv.Itoa(int(s.Number))}}, "")
}

type tournamentResult struct {
	Match  int    `arg:"" name:"MATCH" help:"The match's number."`
	Winner string `arg:"" name:"WINNER" help:"The winner's name."`
}

func (r tournamentResult) Run(ctx context.Context, c *tournamentCommand) error {
	done, err := ask[event.Undoing](ctx, c.dataFlag, tournamentPath+"/result", api.Result{Match: r.Match, Winner: r.Winner, Consent: event.Consent{Any: true}})
	for _, m := range done.Undone {
		fmt.Printf("Match %d is undone. It was %s.\n", m.ID, export.MatchInWords(m))
	}
	return err
}

type tournamentWithdraw struct {
	Name string `arg:"" name:"NAME" help:"The entrant's name."`
}

func (w tournamentWithdraw) Run(ctx context.Context, c *tournamentCommand) error {
	return post(ctx, c.dataFlag, tournamentPath+"/withdraw", api.EntrantChange{Name: w.Name})
}
