package main

import (
	"cmp"

	"duelbox/internal/appliance/config"
)

// dataFlag is the flag of every command that reads the roster or past duels.
type dataFlag struct {
	Data string `placeholder:"DIR" type:"path" help:"The data folder (default: the installed box's, or else your own)."`
}

// dir returns the data folder.
func (f dataFlag) dir() string { return cmp.Or(f.Data, config.DataDir()) }

// configFlag is the flag of every command that reads the config.
type configFlag struct {
	Config string `placeholder:"FILE" help:"The config file (default: the boot partition's or the installed one, if any)."`
}

// configPath returns the config file in force, or "" if there is none.
func (f configFlag) configPath() string { return cmp.Or(f.Config, config.Find()) }
