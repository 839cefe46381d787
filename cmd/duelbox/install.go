package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"duelbox/internal/appliance/install"
	"duelbox/internal/appliance/setup"
)

type installCommand struct {
	Bootfs  string `arg:"" optional:"" help:"The card's boot partition, such as E: or /Volumes/bootfs (default: the one that is plugged in)."`
	Package string `placeholder:"FILE" help:"The .deb to install (default: the ones beside this program)."`
	planFlags
}

func (c *installCommand) Run(ctx context.Context) error {
	plan, err := c.plan()
	if err != nil {
		return badInput{err}
	}
	if plan.Empty() {
		fmt.Println("Nothing to change: the card is ready.")
	} else if err := c.apply(ctx, plan); err != nil {
		return err
	}
	fmt.Printf(`Eject the card, put it in the Pi and switch on. The Pi installs Duelbox and restarts, which takes
a few minutes. If the box does not come up, put the card back here and read %s on it.
`, install.Log)
	if c.Hotspot {
		fmt.Println("The box's menu will show a QR code for joining its Wi-Fi, with the name and password.")
	}
	return nil
}

func (c *installCommand) plan() (*setup.Plan, error) {
	hotspot, err := c.hotspot()
	if err != nil {
		return nil, err
	}
	request := install.Request{NoHotspot: c.NoHotspot}
	if c.Hotspot {
		request.Hotspot = &hotspot
	}
	card, err := c.card()
	if err != nil {
		return nil, err
	}
	if request.Packages, err = c.packages(); err != nil {
		return nil, err
	}
	return card.Plan(request)
}

func (c *installCommand) card() (install.Card, error) {
	if c.Bootfs == "" {
		return install.Find(install.Drives())
	}
	return install.Open(c.Bootfs)
}

func (c *installCommand) packages() ([]install.Package, error) {
	if c.Package != "" {
		p, err := install.ReadPackage(c.Package)
		return []install.Package{p}, err
	}
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return nil, err
	}
	return install.PackagesIn(filepath.Dir(program), version)
}
