// Package install prepares a Pi's SD card from any computer. Only the card's FAT boot partition can be
// written there, so it leaves the package and a script on it, and has the next boot run the script.
package install

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/setup"
)

//go:embed install.sh
var script string

// Names on the boot partition, which install.sh knows too.
const (
	// Log is where the Pi says how the install went.
	Log = "duelbox-install.log"

	folder      = "duelbox-install/"
	scriptFile  = folder + "install.sh"
	optionsFile = folder + "setup-options"
)

// Request is what to put on a card.
type Request struct {
	// Packages has at most one for each architecture. The Pi takes the one that suits it.
	Packages []Package
	// Hotspot, which its Check has passed, is set up if it is not nil. With neither it nor NoHotspot,
	// the Pi's Wi-Fi stays as it is, or as an earlier request asked.
	Hotspot   *setup.Hotspot
	NoHotspot bool
}

// Plan works out the changes to a card. The kernel's command line comes last, so that a card pulled
// out too soon still starts as it did before.
func (c Card) Plan(r Request) (*setup.Plan, error) {
	plan := &setup.Plan{Root: c.Dir}
	err := errors.Join(
		c.copyPackages(plan, r.Packages),
		plan.Copy(scriptFile, script, 0o755, "the script that installs it"),
		writeOptions(plan, r),
		c.switchOnBuses(plan),
	)
	plan.Amend(cmdlineFile, c.cmdline, withScript(c.cmdline))
	return plan, err
}

func (c Card) copyPackages(plan *setup.Plan, packages []Package) error {
	suitable := map[Arch]Package{}
	for _, p := range packages {
		if p.Arch == ARMv6 || !c.is32Bit() {
			suitable[p.Arch] = p
		}
	}
	if len(suitable) == 0 {
		return fmt.Errorf("%s has 32-bit Raspberry Pi OS, which needs the package whose name ends in _%s.deb", c.Dir, ARMv6)
	}
	// A package left by an earlier run is removed, or the Pi might prefer it.
	for _, arch := range []Arch{ARM64, ARMv6} {
		p := suitable[arch]
		summary := fmt.Sprintf("Duelbox %s, %.1f MB", p.Version, float64(len(p.content))/1e6)
		if err := plan.Copy(folder+string(arch)+".deb", p.content, 0o644, summary); err != nil {
			return err
		}
	}
	return nil
}

// writeOptions leaves the flags for `duelbox setup`, one a line.
func writeOptions(plan *setup.Plan, r Request) error {
	var flags []string
	switch h := r.Hotspot; {
	case h != nil:
		flags = []string{"--hotspot", "--country=" + h.Country, "--name=" + h.Name, "--password=" + h.Password}
		flags = slices.DeleteFunc(flags, func(flag string) bool { return flag == "--name=" || flag == "--password=" })
	case r.NoHotspot:
		flags = []string{"--no-hotspot"}
	default:
		return nil
	}
	return plan.Write(optionsFile, strings.Join(flags, "\n")+"\n", 0o600)
}

// switchOnBuses makes here the change that `duelbox setup` would make on the Pi, so that the user sees
// it first. A Pi that has been set up may have a config that cannot be read from here, so then the
// change is left to it.
func (c Card) switchOnBuses(plan *setup.Plan) error {
	path := config.OnCard(c.Dir)
	cfg, err := config.Load(path)
	if err == nil && (path != "" || !setup.HasBuses(c.config)) {
		plan.Amend(configFile, c.config, setup.WithBuses(c.config, cfg.Hardware))
	}
	return err
}
