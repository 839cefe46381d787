// Package doctor checks a box's board, buses, data folder and config, and gives the fix for each
// fault in one line. It claims no pin and draws nothing, so it is safe while the box runs.
package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"

	"duelbox/hw"
	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/disk"
	"duelbox/internal/appliance/setup"
)

// Finding is the result of one check.
type Finding struct {
	Check string
	Text  string
	// Fix is what to do about a fault, and "" where there is none.
	Fix string
}

func (f Finding) String() string {
	if f.Fix == "" {
		return fmt.Sprintf("ok     %-11s %s", f.Check, f.Text)
	}
	return fmt.Sprintf("FAULT  %-11s %s. Fix: %s", f.Check, f.Text, f.Fix)
}

// Machine is how the checks reach the computer.
type Machine struct {
	FindHeader func(label string) (hw.Header, error)
	OpenI2C    func(bus int) (i2c.BusCloser, error)
	FindTVs    func() []hw.Framebuffer
	FindPads   func() []hw.PadInfo
	// TryDevice opens a device for reading and writing, and closes it.
	TryDevice func(path string) error
	// TryFolder makes a file in a folder, and removes it.
	TryFolder func(dir string) error
	Disk      func(dir string) disk.State
	ReadFile  func(path string) ([]byte, error)
}

// This returns the computer that the program runs on.
func This() Machine {
	return Machine{
		FindHeader: hw.FindHeader, OpenI2C: hw.OpenI2C, FindTVs: hw.FindTVs, FindPads: hw.FindPads,
		TryDevice: tryDevice, TryFolder: tryFolder, Disk: disk.Check, ReadFile: os.ReadFile,
	}
}

func tryDevice(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

func tryFolder(dir string) error {
	f, err := os.CreateTemp(disk.Existing(dir), ".doctor")
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// Examine runs every check that applies. configPath is "" for a box that has no config file.
func (m Machine) Examine(configPath, dataDir string) []Finding {
	cfg, err := config.Load(configPath)
	findings := []Finding{{Check: "config", Text: cmp.Or(configPath, "none, so the defaults")}}
	if err != nil {
		findings[0].Text, findings[0].Fix = err.Error(), "correct the file, then restart the box"
	}
	return append(append(findings, m.hardware(cfg.Hardware)...), m.data(dataDir))
}

const runSetup = "run `sudo duelbox setup`, then reboot"

func notAllowed(device, group string) Finding {
	return Finding{"permissions", "this user may not open " + device, fmt.Sprintf("run `sudo adduser $USER %s` and log in again, or use sudo", group)}
}

func (m Machine) hardware(cfg hw.Config) []Finding {
	var findings []Finding
	switch header, err := m.FindHeader(cfg.Chip); {
	case errors.Is(err, hw.ErrNoHeader) && cfg.Chip != "":
		return []Finding{{"board", err.Error(), "remove `chip` from the config, or correct it"}}
	case errors.Is(err, hw.ErrNoHeader):
		return []Finding{{Check: "board", Text: "no Raspberry Pi header, so the box runs in a browser"}}
	case errors.Is(err, fs.ErrPermission):
		findings = []Finding{notAllowed("the GPIO chip", "gpio")}
	case err != nil:
		findings = []Finding{{"board", err.Error(), "reboot, and look in `dmesg` for a GPIO driver's error"}}
	default:
		findings = append([]Finding{{Check: "board", Text: "the header is " + header.Label}}, pins(cfg, header)...)
	}
	tvs := m.tvs(cfg)
	screen := []Finding{m.device("I2C", cfg.OLED.Device(), "i2c")}
	if screen[0].Fix == "" {
		screen = append(screen, m.oled(cfg.OLED, tvs != nil)...)
	}
	findings = slices.Concat(findings, screen, tvs, m.pads())
	if cfg.LEDs.Kind == hw.StripLEDs {
		findings = append(findings, m.device("SPI", hw.StripDevice, "spi"))
	}
	return findings
}

func pins(cfg hw.Config, header hw.Header) []Finding {
	var faults []Finding
	fine := Finding{Check: "pins", Text: "all free, so no box is running"}
	for _, use := range config.PinUses(cfg) {
		switch holder := header.Holders[use.Pin]; {
		case use.Bus || holder == "":
		case hw.IsBox(holder):
			fine.Text = "in use by the running box, " + holder
		default:
			fault := Finding{"pins", fmt.Sprintf("GPIO %d, for %s, is held by %q", use.Pin, use.Part, holder),
				fmt.Sprintf("switch that off in %s/config.txt or stop it, or change %s in the config", config.BootDir, use.Key)}
			if slices.Contains(hw.SPIPins[:], use.Pin) {
				fault.Fix = runSetup + ", to switch SPI off"
			}
			faults = append(faults, fault)
		}
	}
	if faults == nil {
		return []Finding{fine}
	}
	return faults
}

func (m Machine) tvs(cfg hw.Config) (findings []Finding) {
	if cfg.TV {
		for _, tv := range m.FindTVs() {
			findings = append(findings, m.plugged("TV", tv.String(), tv.Path, "video"))
		}
	}
	return findings
}

func (m Machine) pads() (findings []Finding) {
	for _, pad := range m.FindPads() {
		if pad.Gamepad {
			findings = append(findings, m.plugged("gamepad", pad.Name, pad.Path, "input"))
		}
	}
	return findings
}

// plugged checks that this user may open a TV or a pad.
func (m Machine) plugged(check, name, path, group string) Finding {
	if errors.Is(m.TryDevice(path), fs.ErrPermission) {
		return notAllowed(path, group)
	}
	return Finding{Check: check, Text: name}
}

// device checks that a bus is switched on, and that this user may open it.
func (m Machine) device(bus, path, group string) Finding {
	switch err := m.TryDevice(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Finding{bus, fmt.Sprintf("%s is off: there is no %s", bus, path), runSetup}
	case errors.Is(err, fs.ErrPermission):
		return notAllowed(path, group)
	case err != nil:
		return Finding{bus, err.Error(), runSetup}
	}
	return Finding{Check: bus, Text: path}
}

// A bus set to 400 kHz runs at 160 on an idle Pi 4 and at 250 on an idle Zero or 3, unless the core's
// clock is fixed. One left at the default runs at 100 or less.
const (
	fullSpeed = 300 * physic.KiloHertz
	setSpeed  = 125 * physic.KiloHertz
)

// busSpeed reports a slow bus as a fault only if `duelbox setup` can make it faster.
func (m Machine) busSpeed(clock physic.Frequency) Finding {
	speed := Finding{Check: "bus speed", Text: fmt.Sprintf("about %d kHz", (clock/physic.KiloHertz+5)/10*10)}
	boot, err := m.ReadFile(setup.BootConfig)
	isFixed := func(line string) bool { return strings.TrimSpace(line) == setup.FixedClock }
	switch {
	case clock < setSpeed:
		speed.Text, speed.Fix = speed.Text+", where the display needs 400", runSetup
	case clock >= fullSpeed:
	case err == nil && !slices.ContainsFunc(strings.Split(string(boot), "\n"), isFixed):
		speed.Text, speed.Fix = speed.Text+", since it slows down with the idle processor", runSetup
	default:
		speed.Text += ", which is enough to play"
	}
	return speed
}

func (m Machine) oled(cfg hw.OLEDConfig, hasTV bool) []Finding {
	bus, err := m.OpenI2C(cfg.Bus)
	if err != nil {
		return []Finding{{"OLED", err.Error(), runSetup}}
	}
	defer bus.Close()
	for _, address := range append([]uint16{cfg.Address}, hw.OLEDAddresses[:]...) {
		there := cfg
		there.Address = address
		clock, err := hw.NewOLED(bus, there).Clock()
		if err != nil {
			continue
		}
		oled := Finding{Check: "OLED", Text: fmt.Sprintf("answers at 0x%X", address)}
		if address != cfg.Address {
			oled.Text += fmt.Sprintf(", but the config has 0x%X", cfg.Address)
			oled.Fix = fmt.Sprintf("set `address = 0x%X` under [oled] in the config", address)
		}
		return []Finding{oled, m.busSpeed(clock)}
	}
	if hasTV {
		return []Finding{{Check: "OLED", Text: "none answers, so the box uses the TV alone"}}
	}
	wires := "SDA and SCL"
	if pins := cfg.Pins(); pins != nil {
		wires = fmt.Sprintf("SDA on header pin %d and SCL on %d", hw.HeaderPin(pins[0]), hw.HeaderPin(pins[1]))
	}
	// To the Pi, a module that never acknowledges is the same as none.
	return []Finding{{"OLED", "nothing answers at 0x3C or 0x3D: either a wire is wrong, or the module is a clone with no acknowledge line",
		"check 3.3 V, ground, " + wires + "; if they are right, use another module, as such a clone works on an Arduino but not on a Pi"}}
}

func (m Machine) data(dir string) Finding {
	if state := m.Disk(dir); state != disk.Fine {
		return Finding{"data", fmt.Sprintf("%s is %s, so nothing is being saved", dir, state), map[disk.State]string{
			disk.Full:     "free some room, as with `sudo apt clean` and `sudo journalctl --vacuum-size=20M`",
			disk.ReadOnly: "reboot; if it stays so the card is failing, so run `duelbox backup` and replace it",
			disk.Overlay:  "switch it off in `sudo raspi-config`, under Performance Options, and reboot",
		}[state]}
	}
	switch err := m.TryFolder(dir); {
	case errors.Is(err, fs.ErrPermission) && dir == config.InstalledData:
		return Finding{"permissions", "this user may not write to " + dir, config.AccessAdvice}
	case err != nil:
		return Finding{"data", fmt.Sprintf("cannot write to %s (%v)", dir, err), "give --data a folder of your own"}
	}
	return Finding{Check: "data", Text: dir}
}
