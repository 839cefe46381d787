package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/setup"
)

// planFlags are the flags of both setup and install.
type planFlags struct {
	Yes       bool   `short:"y" help:"Make the changes without asking."`
	Hotspot   bool   `xor:"hotspot" help:"Also start a Wi-Fi hotspot at each boot, and open the pages to the network."`
	NoHotspot bool   `xor:"hotspot" help:"Remove the hotspot."`
	Country   string `placeholder:"GB" help:"The hotspot's country, in two letters."`
	Name      string `help:"The hotspot's name (default: Duelbox)."`
	Password  string `help:"The hotspot's password (default: a random one, which is kept)."`
}

// hotspot returns the hotspot's settings, once they are checked.
func (f planFlags) hotspot() (setup.Hotspot, error) {
	hotspot := setup.Hotspot{Country: f.Country, Name: f.Name, Password: f.Password}
	if err := hotspot.Check(); f.Hotspot && err != nil {
		return hotspot, badInput{err}
	}
	if !f.Hotspot && hotspot != (setup.Hotspot{}) {
		return hotspot, badInput{errors.New("--country, --name and --password go with --hotspot")}
	}
	return hotspot, nil
}

// apply shows a plan, and carries it out if the user agrees.
func (f planFlags) apply(ctx context.Context, plan *setup.Plan) error {
	fmt.Print(plan)
	if !f.Yes && !agreed(ctx) {
		return errors.New("nothing was changed; answer y, or give --yes")
	}
	return plan.Apply(ctx)
}

type setupCommand struct {
	configFlag
	planFlags
}

func (c *setupCommand) Run(ctx context.Context) error {
	err := c.run(ctx)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; run this with sudo", err)
	}
	return err
}

func (c *setupCommand) run(ctx context.Context) error {
	var plan setup.Plan
	advice, err := c.plan(&plan)
	if err != nil {
		return err
	}
	if plan.Empty() {
		fmt.Print("Nothing to change. `duelbox doctor` checks the result, once the Pi has rebooted.\n", advice)
		return nil
	}
	if err := c.apply(ctx, &plan); err != nil {
		return err
	}
	fmt.Print("Done. It takes effect after `sudo reboot`.\n", advice)
	return nil
}

// plan fills in the plan, and returns what to tell the owner about the hotspot.
func (c *setupCommand) plan(plan *setup.Plan) (advice string, err error) {
	hotspot, err := c.hotspot()
	if err != nil {
		return "", err
	}
	path := c.configPath()
	cfg, err := config.Load(path)
	if err != nil {
		return "", err
	}
	if err := errors.Join(plan.Buses(cfg.Hardware), plan.QuickStart()); err != nil {
		return "", err
	}
	if c.NoHotspot {
		return fmt.Sprintf("The config still has listen = %q.\n", cfg.Listen), plan.NoHotspot()
	}
	if !c.Hotspot {
		return "", nil
	}
	if hotspot, err = plan.Hotspot(hotspot); err != nil {
		return "", err
	}
	address, err := plan.OpenPages(path, cfg.Listen)
	return fmt.Sprintf("The Pi then joins no other Wi-Fi. Join %q with the password %s, and open http://%s/gm\n",
		hotspot.Name, hotspot.Password, address), err
}

// agreed asks, and takes an interrupt for a no.
func agreed(ctx context.Context) bool {
	fmt.Print("Make these changes? [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}
