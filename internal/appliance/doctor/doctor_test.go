package doctor

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"

	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/disk"
	"duelbox/internal/appliance/setup"
)

// stage is a healthy Pi, until a test spoils one thing.
type stage struct {
	config     string
	bootConfig string
	header     hw.Header
	headerErr  error
	devices    map[string]error
	address    uint16
	clock      physic.Frequency
	disk       disk.State
	tvs        []hw.Framebuffer
	pads       []hw.PadInfo
	folderErr  error
}

var (
	tv  = []hw.Framebuffer{{Path: "/dev/fb0"}}
	pad = []hw.PadInfo{{Path: "/dev/input/event0", Name: "SNES pad", Gamepad: true}}
)

type closableBus struct{ i2c.Bus }

func (closableBus) Close() error { return nil }

func examine(t *testing.T, spoil func(*stage)) (report string, faults []string) {
	s := stage{header: hw.Header{Label: "pinctrl-rp1"}, devices: map[string]error{}, address: 0x3C, clock: 400 * physic.KiloHertz}
	spoil(&s)
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(s.config), 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(*testing.T) {
		wiring := hw.DefaultConfig()
		wiring.OLED.Address = s.address
		bus := virtual.New(wiring).Ports().OLED
		m := Machine{
			FindHeader: func(string) (hw.Header, error) { return s.header, s.headerErr },
			OpenI2C:    func(int) (i2c.BusCloser, error) { return closableBus{bus}, bus.SetSpeed(s.clock) },
			FindTVs:    func() []hw.Framebuffer { return s.tvs },
			FindPads:   func() []hw.PadInfo { return s.pads },
			TryDevice:  func(path string) error { return s.devices[path] },
			TryFolder:  func(string) error { return s.folderErr },
			Disk:       func(string) disk.State { return s.disk },
			ReadFile:   func(string) ([]byte, error) { return []byte(s.bootConfig), nil },
		}
		for _, f := range m.Examine(path, config.InstalledData) {
			report += f.String() + "\n"
			if f.Fix != "" {
				faults = append(faults, f.String())
			}
		}
	})
	return report, faults
}

func TestAHealthyBoxHasNoFault(t *testing.T) {
	for want, spoil := range map[string]func(*stage){
		"about 400 kHz": func(*stage) {},
		"about 160 kHz": func(s *stage) {
			s.clock, s.bootConfig = 160*physic.KiloHertz, setup.WithBuses("[all]\r\n", hw.DefaultConfig())
		},
		"uses the TV alone":    func(s *stage) { s.address, s.tvs = 0, tv },
		"gamepad     SNES pad": func(s *stage) { s.pads = pad },
		"the running box":      func(s *stage) { s.header.Holders[17], s.header.Holders[8] = "duelbox@512", "spi0 CS0" },
		"runs in a browser":    func(s *stage) { s.headerErr, s.devices["/dev/i2c-1"] = hw.ErrNoHeader, fs.ErrNotExist },
		"answers at 0x3D":      func(s *stage) { s.config, s.address = "oled.address = 0x3D", 0x3D },
		"all free":             func(s *stage) { s.config, s.devices["/dev/spidev0.0"] = "leds.kind = 'plain'", fs.ErrNotExist },
	} {
		if report, faults := examine(t, spoil); faults != nil || !strings.Contains(report, want) {
			t.Errorf("want no fault, and %q:\n%s", want, report)
		}
	}
}

func TestEachFaultIsNamedAloneWithItsFix(t *testing.T) {
	for _, c := range []struct {
		fault, fix string
		spoil      func(*stage)
	}{
		{"config.toml:2: oled.addr", "correct the file", func(s *stage) { s.config = "[oled]\naddr = 0x3C" }},
		{"no Raspberry Pi header", "remove `chip`", func(s *stage) { s.config, s.headerErr = "chip = 'x'", hw.ErrNoHeader }},
		{"may not open the GPIO chip", "adduser $USER gpio", func(s *stage) { s.headerErr = fs.ErrPermission }},
		{`GPIO 4, for the button back, is held by "onewire@0"`, "buttons.back", func(s *stage) { s.header.Holders[4] = "onewire@0" }},
		{"GPIO 8, for the LED right locked", "switch SPI off", func(s *stage) { s.config, s.header.Holders[8] = "leds.kind = 'plain'", "spi0 CS0" }},
		{"I2C is off", "duelbox setup", func(s *stage) { s.devices["/dev/i2c-1"] = fs.ErrNotExist }},
		{"SPI is off", "duelbox setup", func(s *stage) { s.devices["/dev/spidev0.0"] = fs.ErrNotExist }},
		{"may not open /dev/i2c-1", "adduser $USER i2c", func(s *stage) { s.devices["/dev/i2c-1"] = fs.ErrPermission }},
		{"may not open /dev/spidev0.0", "adduser $USER spi", func(s *stage) { s.devices["/dev/spidev0.0"] = fs.ErrPermission }},
		{"nothing answers", "SDA on header pin 3 and SCL on 5", func(s *stage) { s.address = 0 }},
		{"no acknowledge line", "another module", func(s *stage) { s.address = 0 }},
		{"answers at 0x3D, but the config has 0x3C", "address = 0x3D", func(s *stage) { s.address = 0x3D }},
		{"kHz, where the display needs 400", "duelbox setup", func(s *stage) { s.clock = 100 * physic.KiloHertz }},
		{"about 160 kHz, since it slows", "duelbox setup", func(s *stage) { s.clock = 160 * physic.KiloHertz }},
		{"about 250 kHz, since it slows", "duelbox setup", func(s *stage) { s.clock, s.bootConfig = 250*physic.KiloHertz, "#core_freq_fixed=1" }},
		{"nothing answers", "SDA", func(s *stage) { s.config, s.address, s.tvs = "tv = false", 0, tv }},
		{"may not open /dev/fb0", "adduser $USER video", func(s *stage) { s.tvs, s.devices["/dev/fb0"] = tv, fs.ErrPermission }},
		{"may not open /dev/input/event0", "adduser $USER input", func(s *stage) { s.pads, s.devices["/dev/input/event0"] = pad, fs.ErrPermission }},
		{"is full", "free some room", func(s *stage) { s.disk = disk.Full }},
		{"is read-only", "replace it", func(s *stage) { s.disk = disk.ReadOnly }},
		{"overlay", "raspi-config", func(s *stage) { s.disk = disk.Overlay }},
		{"may not write to /var/lib/duelbox", "adduser $USER duelbox", func(s *stage) { s.folderErr = fs.ErrPermission }},
	} {
		report, faults := examine(t, c.spoil)
		if len(faults) != 1 || !strings.Contains(faults[0], c.fault) || !strings.Contains(faults[0], c.fix) || strings.Contains(faults[0], "\n") {
			t.Errorf("want one line with %q and %q:\n%s", c.fault, c.fix, report)
		}
	}
}
