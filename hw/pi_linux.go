package hw

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
	"periph.io/x/host/v3/gpioioctl"
	"periph.io/x/host/v3/sysfs"
)

// headerLabels are the header's chip on a Pi Zero to 3, a Pi 4 and a Pi 5. Chip numbers change
// between boards and kernels, and labels do not.
var headerLabels = []string{"pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"}

// OpenPi claims the header's pins. The I2C and SPI devices are opened when first used, and again
// until that works, so a missing one does not stop the game.
//
// If the error is ErrPinHeld, the Ports have no pins but still have the screens, so that the error
// can be shown.
//
// Call it before other goroutines open files: see loadChips.
func OpenPi(cfg Config) (Ports, error) {
	chip, err := findChip(cfg.Chip)
	if err != nil {
		return Ports{}, err
	}
	d := &devices{chip: chip, bus: lazyBus{number: cfg.OLED.Bus}}
	ports, err := d.claim(cfg)
	if err != nil {
		err = errors.Join(err, d.Close())
		d = &devices{}
		ports = Ports{OLED: ports.OLED, Devices: d}
	}
	err = errors.Join(err, d.watchSockets(&ports, cfg.TV))
	return ports, err
}

// FindHeader describes the chip with this label, or a Pi's header for "", and claims nothing. The error
// is ErrNoHeader on a computer that is not a Pi, or fs.ErrPermission if this user may not open the chip.
func FindHeader(label string) (Header, error) {
	chip, err := findChip(label)
	if err != nil {
		return Header{}, err
	}
	header := Header{Label: chip.Label()}
	for pin := range header.Holders {
		header.Holders[pin] = chip.ByNumber(pin).Consumer()
	}
	return header, nil
}

// OpenI2C opens /dev/i2c-N.
func OpenI2C(number int) (i2c.BusCloser, error) {
	bus, err := sysfs.NewI2C(number)
	if err != nil {
		return nil, err
	}
	return bus, nil
}

func findChip(label string) (*gpioioctl.GPIOChip, error) {
	if err := loadChips(); err != nil {
		return nil, err
	}
	wanted := headerLabels
	if label != "" {
		wanted = []string{label}
	}
	var found []string
	for _, chip := range gpioioctl.Chips {
		if slices.Contains(wanted, chip.Label()) && chip.LineCount() > LastPin {
			return chip, nil
		}
		found = append(found, chip.Label())
	}
	return nil, surveyChips().explain(fmt.Sprintf("the GPIO chips are %s, not %s", strings.Join(found, ", "), strings.Join(wanted, " or ")))
}

// loadChips runs periph's drivers. Where one chip has two names, as on Raspberry Pi OS, periph
// closes one descriptor twice and then descriptor 0, which the next file opened would inherit.
var loadChips = sync.OnceValue(func() error {
	if chips := surveyChips(); !chips.opened {
		return chips.explain("no GPIO chip can be opened")
	}
	if _, err := driverreg.Init(); err != nil {
		return err
	}
	fd, err := syscall.Open(os.DevNull, syscall.O_RDONLY, 0)
	if err != nil || fd == 0 {
		return err
	}
	return syscall.Close(fd)
})

// chipSurvey is what this user finds on trying to open each GPIO chip. periph would only log a refusal.
type chipSurvey struct {
	onPi bool
	// gpioGroup says that some chip belongs to the group gpio. A laptop's are root's alone.
	gpioGroup bool
	opened    bool
	refusal   error
}

func surveyChips() chipSurvey {
	s := chipSurvey{onPi: strings.HasPrefix(attribute("/sys/firmware/devicetree/base", "model"), "Raspberry Pi")}
	paths, _ := filepath.Glob("/dev/gpiochip*")
	for _, path := range paths {
		s.gpioGroup = s.gpioGroup || groupOf(path) == "gpio"
		if f, err := os.Open(path); err == nil {
			s.opened = f.Close() == nil
		} else if errors.Is(err, fs.ErrPermission) {
			s.refusal = err
		}
	}
	return s
}

// explain says why the header was not found. Early in a boot, udev may have given its group to
// only some of the chips, or none, and the box must not take that for a computer with no header.
func (s chipSurvey) explain(seen string) error {
	switch {
	case s.refusal != nil && (s.onPi || s.gpioGroup):
		return fmt.Errorf("%w: run `sudo adduser $USER gpio` and log in again", s.refusal)
	case s.onPi:
		return fmt.Errorf("this Pi's header was not found: %s", seen)
	}
	return fmt.Errorf("%w: %s", ErrNoHeader, seen)
}

func groupOf(path string) string {
	var stat syscall.Stat_t
	if syscall.Stat(path, &stat) != nil {
		return ""
	}
	group, err := user.LookupGroupId(strconv.Itoa(int(stat.Gid)))
	if err != nil {
		return ""
	}
	return group.Name
}

// devices is everything that OpenPi has opened.
type devices struct {
	chip    *gpioioctl.GPIOChip
	buttons *gpioioctl.LineSet
	outputs []*gpioioctl.GPIOLine
	bus     lazyBus
	port    lazyPort
	// sockets are where TVs and pads are plugged in.
	sockets []io.Closer
}

func (d *devices) claim(cfg Config) (ports Ports, err error) {
	ports = Ports{OLED: &d.bus, Strip: &d.port, Devices: d}
	// The buzzer comes first: a crash may have left it sounding, and the other claims may fail.
	if cfg.Sound {
		ports.Buzzer, err = d.claimOutput(cfg.BuzzerPin)
	}
	if err == nil {
		err = d.claimButtons(cfg.Pins)
		ports.Buttons = d.buttons
	}
	for i, pin := range cfg.LEDs.Pins {
		if err == nil && cfg.LEDs.Kind == PlainLEDs {
			ports.Lamps[i], err = d.claimOutput(pin)
		}
	}
	return ports, err
}

// watchSockets adds the ports for pads, and for TVs if they are wanted.
func (d *devices) watchSockets(ports *Ports, tv bool) error {
	watch, err := watchDevices("/dev", "/dev/input")
	if err != nil {
		return err
	}
	ports.Pads, d.sockets = padPort{watch}, append(d.sockets, watch)
	if !tv {
		return nil
	}
	if watch, err = watchDevices("/dev"); err != nil {
		return err
	}
	tvs := &tvPort{deviceWatch: watch}
	ports.TVs, d.sockets = tvs, append(d.sockets, tvs)
	return nil
}

func (d *devices) claimButtons(pins [Buttons]int) error {
	// periph takes names, which change between kernels, so look each one up by its offset.
	var names []string
	for _, pin := range pins {
		line := d.chip.ByNumber(pin)
		if d.chip.ByName(line.Name()) != line {
			return fmt.Errorf("GPIO %d has no name of its own on the chip %s", pin, d.chip.Label())
		}
		names = append(names, line.Name())
	}
	set, err := d.chip.LineSet(gpioioctl.LineInput, gpio.BothEdges, gpio.PullUp, names...)
	if err != nil {
		return d.refused(err, pins[:]...)
	}
	d.buttons = set
	// The first wait creates the file that Halt needs. This one also lets the pull-ups charge long
	// wires, so it is repeated past the edges that they cause.
	for end := time.Now().Add(2 * time.Millisecond); time.Now().Before(end); {
		_, _, _ = set.WaitForEdge(time.Millisecond)
	}
	return nil
}

func (d *devices) claimOutput(pin int) (Output, error) {
	line := d.chip.ByNumber(pin)
	if err := line.Out(gpio.Low); err != nil {
		return nil, d.refused(err, pin)
	}
	d.outputs = append(d.outputs, line)
	return line, nil
}

// refused explains a failed request, naming the holder of a pin if there is one.
func (d *devices) refused(err error, pins ...int) error {
	for _, pin := range pins {
		holder := d.chip.ByNumber(pin).Consumer()
		switch {
		case IsBox(holder):
			return fmt.Errorf("GPIO %d is held by %s: stop that box first, with `sudo systemctl stop duelbox` if it is the service", pin, holder)
		case holder != "":
			return fmt.Errorf("%w: %q has GPIO %d; free it, or choose another in the config", ErrPinHeld, holder, pin)
		}
	}
	return fmt.Errorf("claiming GPIO %v: %w", pins, err)
}

func (d *devices) Close() error {
	var errs []error
	for _, socket := range d.sockets {
		errs = append(errs, socket.Close())
	}
	for _, line := range d.outputs {
		line.Close()
	}
	if d.buttons != nil {
		errs = append(errs, d.buttons.Close())
	}
	if d.bus.open != nil {
		errs = append(errs, d.bus.open.Close())
	}
	if d.port.open != nil {
		errs = append(errs, d.port.open.Close())
	}
	return errors.Join(errs...)
}

// lazyBus is an I2C bus that opens its device when it is first needed.
type lazyBus struct {
	number int
	open   i2c.BusCloser
}

func (b *lazyBus) String() string { return fmt.Sprint("I2C bus ", b.number) }

func (b *lazyBus) SetSpeed(physic.Frequency) error {
	return errors.New("the boot config sets the speed of a Pi's I2C bus")
}

func (b *lazyBus) Tx(addr uint16, w, r []byte) (err error) {
	if b.open == nil {
		if b.open, err = OpenI2C(b.number); err != nil {
			return err
		}
	}
	return b.open.Tx(addr, w, r)
}

// lazyPort is an SPI port that opens its device when it is connected.
type lazyPort struct{ open *sysfs.SPI }

func (*lazyPort) String() string { return StripDevice }

func (p *lazyPort) Connect(f physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	port, err := sysfs.NewSPI(0, 0)
	if err != nil {
		return nil, err
	}
	conn, err := port.Connect(f, mode, bits)
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	p.open = port
	return conn, nil
}
