package hw

// Config says how a board is wired. Pins are BCM numbers.
type Config struct {
	// Chip is the label of the header's GPIO chip, or "" for whichever a Pi has.
	Chip string
	// Pins holds each Button's pin.
	Pins [Buttons]int
	OLED OLEDConfig
	LEDs LEDConfig
	// Sound says whether the buzzer is used. Without it BuzzerPin is left alone.
	Sound     bool
	BuzzerPin int
	// TV says whether the box draws on any framebuffer that it finds.
	TV bool
}

// Controller is the chip that drives the OLED. They cannot be told apart on the bus.
type Controller string

// The controllers that 128 x 64 modules come with.
const (
	SSD1306 Controller = "ssd1306"
	SH1106  Controller = "sh1106"
	SSD1309 Controller = "ssd1309" // on 2.42-inch modules
)

// OLEDAddresses are the I2C addresses that a module can be set to.
var OLEDAddresses = [2]uint16{0x3C, 0x3D}

// OLEDConfig describes the display.
type OLEDConfig struct {
	Controller Controller
	Bus        int    // N in /dev/i2c-N
	Address    uint16 // one of OLEDAddresses
	UpsideDown bool   // mounted with its pins at the bottom
	Brightness int    // percent
}

// Pins returns the bus's SDA and SCL, or nil for a higher bus, whose pins depend on the overlay that
// creates it.
func (c OLEDConfig) Pins() []int { return map[int][]int{0: {0, 1}, 1: {2, 3}}[c.Bus] }

// SPIPins are the pins that SPI0 takes when it is on, though a strip is wired to only the last two,
// and a WS2812 strip to only pin 10.
var SPIPins = [...]int{7, 8, 9, 10, 11}

// LEDKind is the kind of lights that a board has.
type LEDKind string

// The kinds of lights.
const (
	StripLEDs LEDKind = "strip" // a strip on SPI0
	PlainLEDs LEDKind = "plain" // one LED for each of Lights.Lamps
	NoLEDs    LEDKind = "none"
)

// StripChip is the kind of LED that a strip is made of.
type StripChip string

// The kinds of strip.
const (
	APA102 StripChip = "apa102" // with data and clock; the SK9822 is the same
	WS2812 StripChip = "ws2812" // with data alone
)

// LEDConfig describes the lights.
type LEDConfig struct {
	Kind       LEDKind
	Chip       StripChip
	Count      int    // LEDs on the strip
	Brightness int    // of the strip, in percent
	Milliamps  int    // the most that the strip may draw from the 5 V supply
	Pins       [4]int // of the plain LEDs, in the order of Lights.Lamps
}

// DefaultConfig returns the standard wiring.
func DefaultConfig() Config {
	return Config{
		Pins:      [Buttons]int{17, 27, 22, 23, 24, 25, 12, 16, 19, 20, 21, 26, 4, 5, 6},
		OLED:      OLEDConfig{Controller: SSD1306, Bus: 1, Address: 0x3C, Brightness: 80},
		LEDs:      LEDConfig{Kind: StripLEDs, Chip: APA102, Count: 24, Brightness: 25, Milliamps: 500, Pins: [4]int{7, 8, 9, 10}},
		Sound:     true,
		BuzzerPin: 13,
		TV:        true,
	}
}

// LastPin is the highest BCM number on the 40-pin header. The lowest is 0.
const LastPin = 27

// HeaderPin returns the position on the 40-pin header, 1 to 40, of a BCM number from 0 to LastPin.
func HeaderPin(bcm int) int {
	return [LastPin + 1]int{
		27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
		8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
	}[bcm]
}
