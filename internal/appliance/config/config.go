// Package config reads the box's TOML config, in which every key has a default, and knows where
// an installed box keeps its files.
package config

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"duelbox/display"
	"duelbox/engine/keys"
	"duelbox/hw"
	"duelbox/internal/files/textfile"
	"duelbox/internal/files/tomlfile"
	"duelbox/internal/network"
)

// MaxSize is the size of the largest config file, in bytes.
const MaxSize = 64 << 10

// Config is everything that the config file can say.
type Config struct {
	Hardware hw.Config
	// Listen is the host and port of the pages.
	Listen string
	// PublicURL is the address of a tunnel or proxy, with a scheme and no path, or "".
	PublicURL  string
	Layout     display.Layout
	Convention bool
}

// Default returns the config of a box that has no file.
func Default() Config {
	return Config{Hardware: hw.DefaultConfig(), Listen: "127.0.0.1:8080", Layout: display.SideBySide}
}

// Load reads the config at path, or returns Default for "". An error is a *textfile.Error for the
// first fault. The config returned with it leaves out only the faulty lines, because the
// screen that must show the fault may depend on the others.
func Load(path string) (Config, error) {
	if path == "" {
		return Default(), nil
	}
	text, err := read(path)
	if err != nil {
		return Default(), &textfile.Error{File: path, Message: errors.Unwrap(err).Error()}
	}
	cfg, first := parse(path, text)
	lines := bytes.Split(text, []byte("\n"))
	const mostFaults = 20
	for tries, err := 0, first; tries < mostFaults; tries++ {
		fault, ok := errors.AsType[*textfile.Error](err)
		if !ok || fault.Line < 1 || fault.Line > len(lines) {
			break
		}
		lines[fault.Line-1] = nil
		cfg, err = parse(path, bytes.Join(lines, []byte("\n")))
	}
	return cfg, first
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// parse returns Default with any error.
func parse(name string, text []byte) (Config, error) {
	file, err := tomlfile.Read(name, bytes.NewReader(text), MaxSize)
	if err != nil {
		return Default(), err
	}
	var set keys.Set
	for _, s := range settings {
		set = append(set, s.Key)
	}
	values, err := set.Check("", file.Values)
	if err != nil {
		return Default(), file.Locate(err)
	}
	cfg := Default()
	for _, s := range settings {
		if !values.Has(s.Name) {
			continue
		}
		if err := s.apply(&cfg, values[s.Name]); err != nil {
			return Default(), file.Locate(keys.Errorf(s.Name, "%v", err))
		}
	}
	if err := checkPins(cfg.Hardware, values, file); err != nil {
		return Default(), file.Locate(err)
	}
	return cfg, nil
}

// setting is a key, and what a checked value of it does.
type setting struct {
	keys.Key
	apply func(*Config, keys.Value) error
}

var settings = []setting{
	{keys.Key{Name: "listen", Kind: keys.Text, Max: 260}, setListen},
	{keys.Key{Name: "public_url", Kind: keys.Text, Max: 260}, setPublicURL},
	word("layout", func(c *Config) *display.Layout { return &c.Layout }, display.SideBySide, display.Facing),
	flag("convention", func(c *Config) *bool { return &c.Convention }),
	flag("sound", func(c *Config) *bool { return &c.Hardware.Sound }),
	flag("tv", func(c *Config) *bool { return &c.Hardware.TV }),
	{keys.Key{Name: "chip", Kind: keys.Text, Max: 31}, func(c *Config, v keys.Value) error {
		if c.Hardware.Chip = v.String(); keys.Slug(v.String()) == "auto" {
			c.Hardware.Chip = ""
		}
		return nil
	}},

	pins("buttons.left", 6, func(c *Config) []int { return c.Hardware.Pins[hw.Left1:] }),
	pins("buttons.right", 6, func(c *Config) []int { return c.Hardware.Pins[hw.Right1:] }),
	pin("buttons.back", func(c *Config) *int { return &c.Hardware.Pins[hw.Back] }),
	pin("buttons.next", func(c *Config) *int { return &c.Hardware.Pins[hw.Next] }),
	pin("buttons.ok", func(c *Config) *int { return &c.Hardware.Pins[hw.OK] }),

	word("oled.controller", func(c *Config) *hw.Controller { return &c.Hardware.OLED.Controller }, hw.SSD1306, hw.SSD1309, hw.SH1106),
	number("oled.bus", 0, 99, func(c *Config) *int { return &c.Hardware.OLED.Bus }),
	{keys.Key{Name: "oled.address", Kind: keys.Text, Max: 20}, setAddress},
	{keys.Key{Name: "oled.rotation", Kind: keys.Word, Choices: []string{"0", "180"}}, func(c *Config, v keys.Value) error {
		c.Hardware.OLED.UpsideDown = v.String() == "180"
		return nil
	}},
	number("oled.brightness", 1, 100, func(c *Config) *int { return &c.Hardware.OLED.Brightness }),

	word("leds.kind", func(c *Config) *hw.LEDKind { return &c.Hardware.LEDs.Kind }, hw.StripLEDs, hw.PlainLEDs, hw.NoLEDs),
	word("leds.chip", func(c *Config) *hw.StripChip { return &c.Hardware.LEDs.Chip }, hw.APA102, hw.WS2812),
	number("leds.count", 2, 144, func(c *Config) *int { return &c.Hardware.LEDs.Count }),
	number("leds.brightness", 1, 100, func(c *Config) *int { return &c.Hardware.LEDs.Brightness }),
	// The minimum is what the longest strip draws in white at its lowest brightness.
	number("leds.milliamps", 300, 9000, func(c *Config) *int { return &c.Hardware.LEDs.Milliamps }),
	pins("leds.pins", 4, func(c *Config) []int { return c.Hardware.LEDs.Pins[:] }),

	pin("buzzer.pin", func(c *Config) *int { return &c.Hardware.BuzzerPin }),
}

// ListenOn replaces the address of the pages, as a flag does. A fault is a *keys.Error.
func (c *Config) ListenOn(address string) error {
	if err := setListen(c, keys.String(address)); err != nil {
		return keys.Errorf("--listen", "%v", err)
	}
	return nil
}

func setListen(c *Config, v keys.Value) error {
	_, port, err := net.SplitHostPort(v.String())
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return errors.New(keys.Quote(v.String()) + ` will not do; it takes a host and port: "127.0.0.1:8080" for this computer alone, or ":8080" for the network`)
	}
	c.Listen = v.String()
	return nil
}

func setPublicURL(c *Config, v keys.Value) error {
	if keys.Slug(v.String()) == "none" {
		return nil
	}
	public, err := url.Parse(strings.ToLower(strings.TrimSuffix(v.String(), "/")))
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Hostname() == "" || *public != (url.URL{Scheme: public.Scheme, Host: public.Host}) {
		return errors.New(keys.Quote(v.String()) + ` will not do; it takes a scheme and a host with no path, as in "https://duel.example.org"`)
	}
	// A browser leaves the usual port out of the origin that it sends.
	c.PublicURL = strings.TrimSuffix(public.String(), map[string]string{"http": ":80", "https": ":443"}[public.Scheme])
	return nil
}

// Network returns the part of the config that says where the pages are.
func (c Config) Network() network.Config {
	return network.Config{Listen: c.Listen, PublicURL: c.PublicURL}
}

// setAddress also takes 0x78 and 0x7A, which most modules have printed on them. Those include I2C's write bit.
func setAddress(c *Config, v keys.Value) error {
	address, _ := strconv.ParseUint(v.String(), 0, 16)
	if address == 0x78 || address == 0x7A {
		address >>= 1
	}
	if !slices.Contains(hw.OLEDAddresses[:], uint16(address)) {
		return errors.New("that is no OLED's address; it takes 0x3C or 0x3D")
	}
	c.Hardware.OLED.Address = uint16(address)
	return nil
}

func field[T any](key keys.Key, at func(*Config) *T, read func(keys.Value) T) setting {
	return setting{key, func(c *Config, v keys.Value) error {
		*at(c) = read(v)
		return nil
	}}
}

func flag(name string, at func(*Config) *bool) setting {
	return field(keys.Key{Name: name, Kind: keys.Flag}, at, keys.Value.Bool)
}

func number(name string, least, most int, at func(*Config) *int) setting {
	return field(keys.Key{Name: name, Kind: keys.Number, Min: least, Max: most}, at, keys.Value.Int)
}

func word[T ~string](name string, at func(*Config) *T, choices ...T) setting {
	key := keys.Key{Name: name, Kind: keys.Word}
	for _, choice := range choices {
		key.Choices = append(key.Choices, string(choice))
	}
	return field(key, at, func(v keys.Value) T { return T(v.String()) })
}

func pin(name string, at func(*Config) *int) setting { return number(name, 0, hw.LastPin, at) }

func pins(name string, count int, at func(*Config) []int) setting {
	key := keys.Key{Name: name, Kind: keys.Numbers, Count: count, Max: hw.LastPin}
	return setting{key, func(c *Config, v keys.Value) error {
		for i, item := range v.Items() {
			at(c)[i] = item.Int()
		}
		return nil
	}}
}
