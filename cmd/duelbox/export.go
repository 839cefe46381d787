package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"duelbox/internal/web/api"
)

type exportCommand struct {
	dataFlag
	ID     string `arg:"" optional:"" help:"A duel's number, or latest (default: all duels)."`
	Format string `short:"f" placeholder:"text|csv|json" help:"The kind of file (default: as the output's name ends, or else text)."`
	Output string `short:"o" placeholder:"FILE" help:"The file to write (default: standard output)."`
	Public bool   `help:"Show only what the players saw: no hidden numbers."`
	Day    string `placeholder:"N|latest" xor:"what" help:"Write a convention day's figures."`
	List   bool   `xor:"what" help:"List the duels with their numbers, newest first."`
}

func (e exportCommand) Run(ctx context.Context) error {
	switch {
	case e.ID != "" && e.Day != "":
		return badInput{errors.New("give a duel's number or --day, not both")}
	case e.List && e != exportCommand{dataFlag: e.dataFlag, List: true}:
		return badInput{errors.New("--list takes no other option but --data")}
	case e.List:
		return e.withBox(api.Read, func(c *api.Client) error { return listDuels(ctx, c) })
	}
	format := cmp.Or(e.Format, map[string]string{".csv": "csv", ".json": "json"}[filepath.Ext(e.Output)])
	query := url.Values{"id": {e.ID}, "day": {e.Day}, "format": {format}, "public": {strconv.FormatBool(e.Public)}}
	return e.download(ctx, "/api/export", query, e.Output)
}

func listDuels(ctx context.Context, c *api.Client) error {
	for query := (url.Values{"limit": {strconv.Itoa(api.MaxPage)}}); ; {
		page, err := api.Get[api.Duels](ctx, c, "/api/duels", query)
		for _, d := range page.Duels {
			fmt.Printf("%5d  %s  %s v %s (%s): %s\n", d.ID, d.Started.Format("2006-01-02 15:04"), d.Names[0], d.Names[1], d.Rules, d.Result)
		}
		if err != nil || page.Before == 0 {
			return err
		}
		query.Set("before", strconv.FormatUint(page.Before, 10))
	}
}

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"The file to write, such as campaign.duelbox, or - for standard output."`
}

func (b backupCommand) Run(ctx context.Context) error {
	return b.download(ctx, "/api/backup", nil, b.File)
}

type restoreCommand struct {
	dataFlag
	File *os.File `arg:"" help:"A file from duelbox backup or the GM's page, or - for standard input."`
}

func (r restoreCommand) Run(ctx context.Context) error {
	return r.withBox(api.Write, func(c *api.Client) error {
		done, err := api.Upload[api.Restored](ctx, c, "/api/restore", nil, r.File)
		if err == nil {
			fmt.Printf("Restored. Duelists: %d. Duels: %d. What was there is kept as %s.\n", done.Duelists, done.Duels, filepath.Join(r.dir(), done.Kept))
		}
		return err
	})
}
