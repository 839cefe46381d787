package main

import (
	"fmt"

	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/wiring"
)

type wiringCommand struct {
	configFlag
	SVG bool `name:"svg" help:"Print an SVG picture, with each part's circuit, in place of text."`
}

func (c wiringCommand) Run() error {
	loaded, err := config.Load(c.configPath())
	if err != nil {
		return err
	}
	draw := wiring.Text
	if c.SVG {
		draw = wiring.SVG
	}
	_, err = fmt.Print(draw(loaded.Hardware))
	return err
}
