package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"duelbox/engine"
	"duelbox/internal/appliance/config"
	"duelbox/internal/web/api"
)

// linkFlags is the flags of the commands that print a link.
type linkFlags struct {
	configFlag
	Withdraw bool `help:"Make the link open nothing, and print none. The next one will differ."`
}

type duelLink struct {
	duelArg
	Seat string `arg:"" name:"SEAT" help:"left or right."`
	linkFlags
}

func (l duelLink) Run(ctx context.Context, c *duelCommand) error {
	seat, ok := engine.ParseSeat(l.Seat)
	if !ok {
		return badInput{fmt.Errorf("%q is no seat; accepted: left, right", l.Seat)}
	}
	if l.ID == 0 {
		return badInput{errors.New("no such duel: 0")}
	}
	return l.print(ctx, c.dataFlag, api.LinkTo{Duel: l.ID, Seat: &seat})
}

type rosterLink struct {
	Name string `arg:"" help:"The saved duelist."`
	linkFlags
}

func (l rosterLink) Run(ctx context.Context, c *rosterCommand) error {
	return l.print(ctx, c.dataFlag, api.LinkTo{Duelist: l.Name})
}

func (f linkFlags) print(ctx context.Context, data dataFlag, to api.LinkTo) error {
	return data.withBox(api.Write, func(c *api.Client) error {
		link, err := api.Post[api.Link](ctx, c, "/api/gm/links", to)
		if err != nil {
			return err
		}
		if f.Withdraw {
			_, err = api.Post[api.Nothing](ctx, c, "/api/gm/links/withdraw", api.Withdrawal{Token: link.Token})
			return err
		}
		phones, err := api.Get[api.Phones](ctx, c, "/api/gm/phones", nil)
		if err == nil && link.URL == "" {
			phones, err = f.onceRunning(phones.Invited)
		}
		if err != nil {
			return err
		}
		fmt.Println(phones.SeatURL(link.Token))
		if phones.Shared == "" {
			fmt.Fprintln(os.Stderr, `duelbox: only this computer can open that; for a phone, join a network and choose "Invite phones" on the box`)
		}
		return nil
	})
}

// onceRunning says how phones will reach a box that is not running now.
func (f linkFlags) onceRunning(invited bool) (api.Phones, error) {
	cfg, err := config.Load(f.configPath())
	if err != nil {
		return api.Phones{}, err
	}
	return cfg.Network().Status(invited)
}
