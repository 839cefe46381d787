//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"duelbox/hw"
	"duelbox/internal/appliance/config"
)

// card is a Pi's files under a temporary root.
type card struct {
	*testing.T
	root string
}

func (c card) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c card) put(path, text string) { c.must(replace(c.root+path, text, 0o755)) }

func (c card) get(path string) string {
	text, _ := os.ReadFile(c.root + path)
	return string(text)
}

// apply makes a plan and applies it, and returns what it showed.
func (c card) apply(fill func(*Plan) error) string {
	c.Helper()
	plan := Plan{Root: c.root}
	c.must(fill(&plan))
	c.must(plan.Apply(c.Context()))
	return plan.String()
}

func buses(kind hw.LEDKind) func(*Plan) error {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Kind = kind
	return func(p *Plan) error { return p.Buses(cfg) }
}

const stock = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host"

func TestBusesAreSwitchedOnOnceWithABackup(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		c := card{t, t.TempDir()}
		old := strings.ReplaceAll(stock, "\n", newline)
		c.put(BootConfig, old)
		shown := c.apply(buses(hw.StripLEDs))
		want := strings.ReplaceAll("\n[all]\ndtoverlay=\ncore_freq_fixed=1\ndtparam=strict_gpiod\ndtparam=i2c_arm=on,i2c_arm_baudrate=400000\ndtparam=spi=on\n", "\n", newline)
		if got := c.get(BootConfig); !strings.HasPrefix(got, old+newline) || !strings.Contains(got, want) {
			t.Errorf("the boot config is\n%s", got)
		}
		if !strings.Contains(shown, "+ dtparam=spi=on\n") || strings.Contains(shown, "dwc2") {
			t.Errorf("it showed\n%s", shown)
		}
		if again := c.apply(buses(hw.StripLEDs)); again != "" || c.get(BootConfig+".backup-1") != old {
			t.Errorf("the backup is wrong, or a second run showed\n%s", again)
		}
	}
}

func TestANewConfigRewritesOnlySetupsOwnLines(t *testing.T) {
	c := card{t, t.TempDir()}
	c.put(BootConfig, stock)
	c.apply(buses(hw.StripLEDs))
	edited := c.get(BootConfig) + "gpu_mem=16\n"
	c.put(BootConfig, edited)
	c.apply(buses(hw.PlainLEDs))
	if got := c.get(BootConfig); got != strings.Replace(edited, "spi=on", "spi=off", 1) {
		t.Errorf("with plain LEDs:\n%s", got)
	}
	if c.get(BootConfig+".backup-1") != stock || c.get(BootConfig+".backup-2") != edited {
		t.Error("a backup was lost")
	}
	c.apply(buses(hw.NoLEDs))
	if got := c.get(BootConfig); strings.Contains(got, "spi") {
		t.Errorf("with no LEDs:\n%s", got)
	}
}

func TestABlockWithoutItsEndSwallowsNothing(t *testing.T) {
	c := card{t, t.TempDir()}
	c.put(BootConfig, blockStart+"\ngpu_mem=16\n")
	c.apply(buses(hw.StripLEDs))
	c.apply(buses(hw.PlainLEDs))
	if got := c.get(BootConfig); !strings.Contains(got, "gpu_mem=16") {
		t.Errorf("the owner's line is gone:\n%s", got)
	}
}

func TestAComputerThatIsNoPiIsLeftAlone(t *testing.T) {
	plan := Plan{Root: t.TempDir()}
	if err := plan.Buses(hw.DefaultConfig()); err == nil || !plan.Empty() {
		t.Errorf("got %v and the plan %q", err, &plan)
	}
}

func TestTheHotspotKeepsItsPasswordAndCanBeRemoved(t *testing.T) {
	c := card{t, t.TempDir()}
	c.put("/bin/raspi-config", "#!/bin/sh\necho \"$@\" >>\"$0.log\"\n")
	t.Setenv("PATH", filepath.Join(c.root, "bin"))
	c.must(os.MkdirAll(c.root+profileDir, 0o755))
	var made Hotspot
	hotspot := func(p *Plan) (err error) {
		made, err = p.Hotspot(Hotspot{Country: "gb"})
		return err
	}
	c.apply(hotspot)
	first := made
	if again := c.apply(hotspot); again != "" || made != first || made.Check() != nil {
		t.Errorf("%+v, then %+v, showing\n%s", first, made, again)
	}
	if got := c.get("/bin/raspi-config.log"); got != "nonint do_wifi_country GB\n" {
		t.Errorf("raspi-config got %q", got)
	}
	// NetworkManager ignores a profile that others can read.
	info, err := os.Stat(c.root + profilePath)
	c.must(err)
	if text := c.get(profilePath); info.Mode() != 0o600 || !strings.Contains(text, "\nssid=Duelbox\n") || !strings.Contains(text, "\npsk="+made.Password+"\n") {
		t.Errorf("mode %v:\n%s", info.Mode(), text)
	}
	c.apply((*Plan).NoHotspot)
	if c.get(profilePath) != "" {
		t.Error("the profile is still there")
	}
}

func TestHotspotSettingsAreChecked(t *testing.T) {
	for h, want := range map[Hotspot]string{
		{}:                                  "--country",
		{"Britain", "", ""}:                 "--country",
		{"GB", "a\nmode=adhoc", ""}:         "--name",
		{"GB", strings.Repeat("a", 33), ""}: "--name",
		{"GB", "", "seven77"}:               "--password",
		{"GB", "", `back\slash`}:            "--password",
		{"GB", "Bo's table", "pit fiend!"}:  "",
	} {
		if err := h.Check(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", h, err, want)
		}
	}
}

func TestOpeningThePagesChangesOnlyListen(t *testing.T) {
	packaged, err := os.ReadFile("../../../systemd/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"", string(packaged), "\uFEFF[oled]\r\nbus = 0\r\n", "#listen = 1\nListen = 'localhost:8080' # mine\nsound = false"} {
		c := card{t, t.TempDir()}
		c.put(config.InstalledFile, text)
		want, err := config.Load(c.root + config.InstalledFile)
		c.must(err)
		var address string
		c.apply(func(p *Plan) (err error) {
			address, err = p.OpenPages("", want.Listen)
			return err
		})
		want.Listen = ":8080"
		if got, err := config.Load(c.root + config.InstalledFile); err != nil || got != want || address != "10.42.0.1:8080" {
			t.Errorf("%.30q: got %+v at %s, %v", text, got, address, err)
		}
	}
}

func TestCloudInitIsLeftToFinishBeforeItIsSwitchedOff(t *testing.T) {
	c := card{t, t.TempDir()}
	if shown := c.apply((*Plan).QuickStart); shown != "" {
		t.Errorf("without cloud-init it showed\n%s", shown)
	}
	c.put(cloudConfig, "users: [default]\n")
	c.apply((*Plan).QuickStart)
	if _, err := os.Stat(c.root + "/etc/cloud/cloud-init.disabled"); err == nil {
		t.Error("cloud-init is off before it has run")
	}
	if text := c.get(cloudDropIn); !strings.Contains(text, "ExecStartPost=touch /etc/cloud/cloud-init.disabled") {
		t.Errorf("its last stage ends with\n%s", text)
	}
}
