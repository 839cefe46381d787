package setup

import (
	"fmt"
	"slices"
	"strings"

	"duelbox/hw"
	"duelbox/internal/appliance/config"
)

// BootConfig is the firmware's config on Raspberry Pi OS.
const BootConfig = config.BootDir + "/config.txt"

const (
	blockStart = "# Written by `duelbox setup`, which rewrites the lines from here"
	blockEnd   = "# to here."
)

// Buses plans to switch on the buses that cfg needs, and SPI off if it needs those pins.
func (p *Plan) Buses(cfg hw.Config) error {
	old, err := p.Read(BootConfig)
	if err != nil {
		return err
	}
	if old == "" {
		return fmt.Errorf("there is no %s: setup is for Raspberry Pi OS 12 or later, and other computers need none", BootConfig)
	}
	p.Amend(BootConfig, old, WithBuses(old, cfg))
	// The service loads this module itself, but doctor and a box run by hand need it too.
	return p.Write("/etc/modules-load.d/duelbox.conf", "i2c-dev\n", 0o644)
}

// FixedClock is the line of the boot config that keeps the core's clock at full speed. The clocks of
// I2C and SPI are divided from it, so without this line they slow down whenever the Pi is idle.
const FixedClock = "core_freq_fixed=1"

// WithBuses returns the text of a boot config with the lines that cfg needs.
func WithBuses(text string, cfg hw.Config) string { return withBlock(text, bootLines(cfg)) }

// HasBuses reports whether the text of a boot config has had such lines added.
func HasBuses(text string) bool { return strings.Contains(text, blockStart) }

func bootLines(cfg hw.Config) []string {
	lines := []string{
		blockStart,
		"[all]",      // The file may end inside a section for one model,
		"dtoverlay=", // or after an overlay, which would take the parameters below as its own.
		FixedClock,
		"dtparam=strict_gpiod", // An output goes off when its program dies, so a crash ends a beep.
	}
	if bus, ok := map[int]string{0: "i2c_vc", 1: "i2c_arm"}[cfg.OLED.Bus]; ok {
		lines = append(lines, fmt.Sprintf("dtparam=%s=on,%[1]s_baudrate=400000", bus))
	}
	onSPIPin := func(u config.PinUse) bool { return slices.Contains(hw.SPIPins[:], u.Pin) }
	switch {
	case cfg.LEDs.Kind == hw.StripLEDs:
		lines = append(lines, "dtparam=spi=on")
	case slices.ContainsFunc(config.PinUses(cfg), onSPIPin):
		lines = append(lines, "dtparam=spi=off")
	}
	return append(lines, blockEnd)
}

// withBlock replaces setup's block, or else adds it at the end, where it wins over earlier lines.
func withBlock(text string, lines []string) string {
	newline := newlineOf(text)
	block := strings.Join(lines, newline)
	// The last start is the one to pair with the end, if someone has deleted an earlier block's end.
	if start := strings.LastIndex(text, blockStart); start >= 0 {
		if _, after, ok := strings.Cut(text[start:], blockEnd); ok {
			return text[:start] + block + after
		}
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	return text + newline + block + newline
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
