package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/terminal"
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
func (f dataFlag) open(ctx context.Context, path string, start api.Start) (id uint64, err error) {
	file, err := duelfile.Load(path)
	if err != nil {
		return 0, err
	}
	start.Setup = file.Setup
	err = f.withBox(api.Write, func(c *api.Client) error {
		opened, err := api.Post[api.Opened](ctx, c, "/api/gm/start", start)
		if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Path != "" {
			return file.Locate(keys.Errorf(problem.Path, "%s", problem.Cause))
		}
		if id = opened.ID; opened.NotSaving != "" {
			return fmt.Errorf("the box has duel %d only in memory, since it is %s", id, opened.NotSaving)
		}
		return err
	})
	return id, err
}

type duelList struct {
	JSON bool `help:"Print a list of public views, each with its id."`
}

func (l duelList) Run(ctx context.Context, c *duelCommand) error {
	return c.withBox(api.Read, func(client *api.Client) error {
		list, err := api.Get[api.OpenDuels](ctx, client, "/api/duels/open", nil)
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
	})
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

// storedGame plays a stored duel through the API.
type storedGame struct {
	client *api.Client
	id     uint64
	// chosen is a choice that this terminal made after so many steps, and that is
	// not revealed yet. If the referee that has it stops, it is made again.
	chosen *string
	steps  int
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

// command posts a request that has no answer.
func command[T api.About | api.Switch | api.Nothing | api.House | api.Prepare | api.AboutEncounter](ctx context.Context, f dataFlag, path string, request T) error {
	return f.withBox(api.Write, func(c *api.Client) error {
		_, err := api.Post[api.Nothing](ctx, c, path, request)
		return err
	})
}

type duelBox struct{ duelArg }

func (b duelBox) Run(ctx context.Context, c *duelCommand) error {
	return command(ctx, c.dataFlag, "/api/gm/box", api.About{At: referee.At{Duel: b.ID}})
}

type duelHold struct {
	Switch string `arg:"" name:"on|off" enum:"on,off"`
}

func (h duelHold) Run(ctx context.Context, c *duelCommand) error {
	return command(ctx, c.dataFlag, "/api/gm/switch", api.Switch{Switch: referee.HoldRounds, On: h.Switch == "on"})
}

type duelNextRound struct{}

func (duelNextRound) Run(ctx context.Context, c *duelCommand) error {
	return command(ctx, c.dataFlag, "/api/gm/round", api.Nothing{})
}
