package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"duelbox/engine"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/web/api"
)

type duelCommand struct {
	dataFlag

	List      duelList      `cmd:"" default:"withargs" help:"List the open duels."`
	Open      duelOpen      `cmd:"" help:"Open a duel on the box, and print its number. The others stay open."`
	Play      duelPlay      `cmd:"" help:"Play a stored duel in the terminal or a pipe."`
	Link      duelLink      `cmd:"" help:"Print the address at which a phone plays a seat."`
	Box       duelBox       `cmd:"" help:"Put a duel on the box."`
	Hold      duelHold      `cmd:"" help:"Make every duel wait at the end of each game round, or not."`
	NextRound duelNextRound `cmd:"" help:"Let the waiting duels go on, and count lasting effects down."`
}

type duelOpen struct {
	File    string `arg:"" name:"DUEL.toml" help:"The duel file."`
	Against uint64 `placeholder:"N" help:"Make this another challenger of a duelist in duel N, who keeps one set of numbers."`
	Seat    string `enum:"left,right" default:"right" help:"Which duelist of duel N that is (default: right). The file's own for that seat is not used."`
}

func (o duelOpen) Run(ctx context.Context, c *duelCommand) error {
	var start api.Start
	if seat, _ := engine.ParseSeat(o.Seat); o.Against != 0 {
		start.Against = &referee.Foe{Duel: o.Against, Seat: seat}
	}
	id, err := c.open(ctx, o.File, start)
	if err == nil {
		fmt.Println(id)
	}
	return err
}

// open starts the duel in a file, and returns its ID.
func (f dataFlag) open(ctx context.Context, path string, start api.Start) (uint64, error) {
	file, err := duelfile.Load(path)
	if err != nil {
		return 0, err
	}
	start.Setup = file.Setup
	opened, err := ask[api.Opened](ctx, f, "/api/gm/start", start)
	if opened.NotSaving != "" {
		return 0, fmt.Errorf("the box has duel %d only in memory, since it is %s", opened.ID, opened.NotSaving)
	}
	return opened.ID, inFile(err, file, "")
}

type duelList struct {
	JSON bool `help:"Print a list of public views, each with its id."`
}

func (l duelList) Run(ctx context.Context, c *duelCommand) error {
	list, err := get[api.OpenDuels](ctx, c.dataFlag, "/api/duels/open", nil)
	if err != nil {
		return err
	}
	for _, lost := range list.Lost {
		fmt.Fprintln(os.Stderr, "duelbox:", lost.Why)
	}
	if l.JSON {
		var views [][]byte
		for _, d := range list.Duels {
			views = append(views, bytes.TrimSpace(duel.PublicJSON(d.ID, d.View, nil)))
		}
		_, err = fmt.Printf("[%s]\n", bytes.Join(views, []byte(",")))
		return err
	}
	for _, d := range list.Duels {
		onBox := ""
		if d.OnBox {
			onBox = " (on the box)"
		}
		fmt.Printf("%5d  %s: %s v %s; waits for %s%s\n", d.ID, d.View.Rules,
			standing(d.View.Sides[engine.Left]), standing(d.View.Sides[engine.Right]), d.View.WaitsFor(), onBox)
	}
	if len(list.Duels) == 0 {
		fmt.Println("No duel is open. Open one with: duelbox duel open DUEL.toml")
	}
	return nil
}

// standing writes a side's name and tracks, apart from hit locations: "Ann (Psi 4, HP 8)".
func standing(side engine.Side) string {
	var tracks []string
	for _, track := range side.Tracks {
		if track.Style != engine.Location {
			tracks = append(tracks, track.Label+" "+engine.Shown(track.Value, track.Hidden))
		}
	}
	if tracks == nil {
		return side.Name
	}
	return side.Name + " (" + strings.Join(tracks, ", ") + ")"
}

// duelArg is the first argument of a command about one stored duel.
type duelArg struct {
	ID uint64 `arg:"" name:"N" help:"The duel's number."`
}

type duelPlay struct {
	duelArg
	JSON bool `help:"Print the public view as a line of JSON at the start, and after each line of input."`
}

func (p duelPlay) Run(ctx context.Context, c *duelCommand) error {
	return c.withBox(api.Share, func(client *api.Client) error {
		game := &storedGame{client: client, id: p.ID}
		err := playInTerminal(ctx, game, p.JSON)
		if game.chosen != nil && client.IsOwnReferee() {
			fmt.Fprintln(os.Stderr, "duelbox: no box is running, and a secret choice is never saved, so the one that was not revealed must be made again")
		}
		return err
	})
}

type duelBox struct{ duelArg }

func (b duelBox) Run(ctx context.Context, c *duelCommand) error {
	return post(ctx, c.dataFlag, "/api/gm/box", api.About{At: referee.At{Duel: b.ID}})
}

type duelHold struct {
	Switch string `arg:"" name:"on|off" enum:"on,off"`
}

func (h duelHold) Run(ctx context.Context, c *duelCommand) error {
	return post(ctx, c.dataFlag, "/api/gm/switch", api.Switch{Switch: referee.HoldRounds, On: h.Switch == "on"})
}

type duelNextRound struct{}

func (duelNextRound) Run(ctx context.Context, c *duelCommand) error {
	return post(ctx, c.dataFlag, "/api/gm/round", api.Nothing{})
}
