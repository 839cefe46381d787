package config

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/files/textfile"
)

func load(t *testing.T, text string) (Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

const everything = `listen = ":80"
layout = "facing"
convention = true
sound = false
tv = false
chip = "my-chip"
[buttons]
left = [4, 5, 6, 7, 8, 9]
right = [10, 11, 12, 13, 14, 15]
back = 16
next = 17
ok = 18
[oled]
controller = "sh1106"
bus = 0
address = 0x3D
rotation = 180
brightness = 100
[leds]
kind = "plain"
chip = "ws2812"
count = 60
brightness = 50
milliamps = 900
pins = [2, 3, 19, 20]
[buzzer]
pin = 21
`

func TestEveryKeyHoweverItWasSaved(t *testing.T) {
	want := Config{Listen: ":80", Layout: display.Facing, Convention: true, Hardware: hw.Config{
		Chip:      "my-chip",
		Pins:      [hw.Buttons]int{4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18},
		OLED:      hw.OLEDConfig{Controller: hw.SH1106, Address: 0x3D, UpsideDown: true, Brightness: 100},
		LEDs:      hw.LEDConfig{Kind: hw.PlainLEDs, Chip: hw.WS2812, Count: 60, Brightness: 50, Milliamps: 900, Pins: [4]int{2, 3, 19, 20}},
		BuzzerPin: 21,
	}}
	for name, text := range map[string]string{
		"plain":             everything,
		"Notepad":           "\uFEFF" + strings.ReplaceAll(everything, "\n", "\r\n"),
		"capitals":          strings.NewReplacer("oled", "OLED", "ok", "OK", "sh1106", "SH1106", "facing", "Facing").Replace(everything),
		"address as text":   strings.Replace(everything, "0x3D", `"0x3d"`, 1),
		"address as marked": strings.Replace(everything, "0x3D", "0x7A", 1),
	} {
		if got, err := load(t, text); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestNoFileAndAnEmptyFileAreTheDefaults(t *testing.T) {
	if got, err := Load(""); err != nil || got != Default() {
		t.Errorf("no file: %+v, %v", got, err)
	}
	if got, err := load(t, ""); err != nil || got != Default() {
		t.Errorf("empty: %+v, %v", got, err)
	}
}

func TestThePackagedFileShowsEveryKeyAtItsDefault(t *testing.T) {
	text, err := os.ReadFile("../../../systemd/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	commented := regexp.MustCompile(`(?m)^#(\w+ = )`)
	if n := len(commented.FindAll(text, -1)); n != len(settings) {
		t.Errorf("it shows %d keys of %d", n, len(settings))
	}
	if got, err := load(t, commented.ReplaceAllString(string(text), "$1")); err != nil || got != Default() {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFaultsNameTheLineAndTheFix(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"[oled]\ncontroler = 'sh1106'", 2, `did you mean "oled.controller"`},
		{"brightness = 3", 1, `.brightness"`},
		{"[oled]\n\ncontroller = 'sh1107'", 3, `did you mean "sh1106"`},
		{"[oled]\nrotation = 90", 2, "0, 180"},
		{"[oled]\naddress = 0x20", 2, "0x3C or 0x3D"},
		{"[oled]\nbrightness = 101", 2, "1 to 100"},
		{"listen = 8080", 1, "host and port"},
		{"listen = ':99999'", 1, "host and port"},
		{"sound = true\nlayout = facing", 2, "cannot read"},
		{"[buttons]\nleft = [17, 27]", 2, "6 whole numbers"},
		{"[buttons]\nok = 36", 2, "0 to 27"},
		{"[buttons]\nok = 3", 2, "GPIO 3, for the button OK, is taken by the OLED's I2C bus; free: 6, 18"},
		{"[leds]\nkind = 'none'\n[buzzer]\npin = 17", 4, "free: 9, 10, 11, 13, 18"},
		{"[leds]\nkind = 'none'\n[buttons]\nok = 17", 4, "free: 6, 7, 8, 9, 10, 11, 18"},
		{"[buttons]\nok = 8", 2, "taken by the LED strip's SPI bus"},
		{"[buttons]\nback = 13", 2, "for the button back, is taken by the buzzer"},
		{"[buttons]\nok = 18\n[buzzer]\npin = 18", 4, "for the buzzer, is taken by the button OK"},
		{"[buzzer]\npin = 18\n[buttons]\nok = 18", 4, "for the button OK, is taken by the buzzer"},
		{"[buttons]\nleft = [17, 27, 22, 23, 24, 17]", 2, "left 6, is taken by the button left 1"},
		{"[leds]\nkind = 'plain'\n[buttons]\nok = 9", 4, "taken by the LED left critical"},
		{strings.Repeat("#", MaxSize+1), 0, "limit of 64 KiB"},
	} {
		_, err := load(t, c.text)
		fault, ok := errors.AsType[*textfile.Error](err)
		if !ok || fault.Line != c.line || !strings.Contains(fault.Message, c.want) || !strings.HasSuffix(fault.File, "config.toml") {
			t.Errorf("%.50q: got %v, want line %d and %q", c.text, err, c.line, c.want)
		}
	}
}

func TestPartsThatAreOffFreeTheirPins(t *testing.T) {
	if _, err := load(t, "sound = false\n[leds]\nkind = 'none'\n[buttons]\nok = 13\nback = 10"); err != nil {
		t.Error(err)
	}
}

func TestABrokenFileStillFindsTheDisplay(t *testing.T) {
	got, err := load(t, "layout = facing\n[buttons]\nok = 3\n[oled]\nbrigtness = 4\naddress = 0x3D\n")
	if fault, ok := errors.AsType[*textfile.Error](err); !ok || fault.Line != 1 {
		t.Errorf("got %v, want the first fault", err)
	}
	want := Default()
	want.Hardware.OLED.Address = 0x3D
	if got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	_, err := Load("nowhere.toml")
	if fault, ok := errors.AsType[*textfile.Error](err); !ok || fault.File != "nowhere.toml" {
		t.Errorf("got %v", err)
	}
}

func TestABootFileMayHaveAHiddenExtension(t *testing.T) {
	dir := t.TempDir()
	if got := firstFile(onBoot(dir, "duel.toml")); got != "" {
		t.Errorf("found %q in an empty folder", got)
	}
	for _, name := range []string{"duel.toml.txt", "duel.toml"} {
		want := filepath.Join(dir, name)
		if err := os.WriteFile(want, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := firstFile(onBoot(dir, "duel.toml")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever the file holds, the config that comes of it gives each pin one use, and a fault is explained.
func FuzzConfig(f *testing.F) {
	f.Add(everything)
	f.Add("public_url = \"https://duel.example.org:443/\"\n[oled]\naddress = 0x78\n[buzzer]\npin = 4\n")
	f.Fuzz(func(t *testing.T, text string) {
		cfg, err := load(t, text)
		if _, explained := errors.AsType[*textfile.Error](err); err != nil && !explained {
			t.Errorf("the error does not name the file: %v", err)
		}
		used := map[int]bool{}
		for _, use := range PinUses(cfg.Hardware) {
			if used[use.Pin] || use.Pin < 0 || use.Pin > hw.LastPin {
				t.Errorf("%s has pin %d", use.Part, use.Pin)
			}
			used[use.Pin] = true
		}
	})
}
