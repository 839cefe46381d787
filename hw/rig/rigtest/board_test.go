package rigtest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
)

const shortClash = `rules = "clash"
left = { name = "Aldric", willpower = 3 }
right = { name = "Imp", willpower = 3 }
`

func replay(t *testing.T, r Result, c hw.Controller) Film {
	t.Helper()
	film := r.Bus.Replay(c)
	if film.Faults != nil {
		t.Errorf("the panel found faults: %q", film.Faults)
	}
	return film
}

func TestAWholeDuelOnEveryBoard(t *testing.T) {
	for _, c := range []struct {
		board      int
		arch       Arch
		controller hw.Controller
	}{{3, ARMv6, hw.SH1106}, {4, ARM64, hw.SH1106}, {5, ARM64, hw.SSD1306}, {5, ARMv6, hw.SSD1306}} {
		t.Run(fmt.Sprint("Pi ", c.board, " ", c.arch, " ", c.controller), func(t *testing.T) {
			m := New(t)
			m.Board = c.board
			m.Build(c.arch)
			m.Write("duel.toml", shortClash)
			m.Write("config.toml", fmt.Sprintf("oled.controller = %q", c.controller))
			r := m.Run(`
start_box duel.toml --config config.toml --seed 1
[ "$(readlink /proc/$box/fd/0)" = /dev/null ]
bounce 17
eventually shows '"choice":\["right"\]'
play_out
sleep 1; snap won
stop_box; snap stopped`)
			snaps := replay(t, r, c.controller).Snaps
			if snaps["won"].Screen == (output.Picture{}) || snaps["stopped"].Screen != (output.Picture{}) {
				t.Error("the screen is not lit at the end of the duel and dark after the box stops")
			}
			if !slices.ContainsFunc(r.Bus.After("hold 17"), func(e Entry) bool { return e.Wire == virtual.SPI }) {
				t.Error("the strip never changed")
			}
		})
	}
}

// Two duels differ only in both choices. They look the same until one transfer, and then differ on
// both halves of the screen.
func TestOneTransferMakesBothChoicesVisible(t *testing.T) {
	m := New(t)
	m.Build(ARM64)
	r := m.Run(`
for pins in "17 16" "22 20"; do
  rm -rf /var/tmp/duelbox
  start_box --seed 1
  eventually left_locks ${pins% *}
  snap "$pins"; press ${pins#* }
  eventually shows '"turn":1'; sleep 1
  stop_box
done`)
	film := replay(t, r, hw.SSD1306)
	var before, after [2]output.Picture
	for i, name := range []string{"17 16", "22 20"} {
		hidden := slices.IndexFunc(film.Frames, func(f Frame) bool { return f.At > film.Snaps[name].At && allLit(f.Screen) })
		if hidden < 0 {
			t.Fatal("the reveal was not written hidden")
		}
		before[i], after[i] = film.Frames[hidden-1].Screen, film.Frames[hidden+1].Screen
	}
	if before[0] != before[1] {
		t.Error("the duels differ before the reveal")
	}
	for _, x := range []int{0, output.Width / 2} {
		if slices.EqualFunc(after[0][:], after[1][:], func(a, b [output.Width]byte) bool {
			return bytes.Equal(a[x:x+output.Width/2], b[x:x+output.Width/2])
		}) {
			t.Errorf("the half from column %d shows no choice after the one transfer", x)
		}
	}
}

func allLit(p output.Picture) bool {
	return !slices.ContainsFunc(p[:], func(page [output.Width]byte) bool { return bytes.Count(page[:], []byte{0xFF}) < output.Width })
}

func TestPlainLEDsAndAnUnpluggedPanel(t *testing.T) {
	m := New(t)
	m.Build(ARMv6)
	m.Write("config.toml", `leds.kind = "plain"`)
	r := m.Run(`
lamps() { [ "$(level 7)$(level 8)" = "$1" ]; }
start_box --config config.toml --seed 1
lamps 00
first_turn
eventually left_locks
eventually lamps 10
sleep 1; snap before
unplug; sleep 1
plug; snap plugged; sleep 2
press 16
eventually shows '"turn":2'
if ./duelbox run --board pi --data /var/tmp/other --listen 127.0.0.1:8081; then false; fi`)
	film := replay(t, r, hw.SSD1306)
	plugged := film.Snaps["plugged"].At
	back := film.Frames[slices.IndexFunc(film.Frames, func(f Frame) bool { return f.At > film.Snaps["before"].At && f.Screen != output.Picture{} })]
	if back.Screen != film.Snaps["before"].Screen || back.At-plugged > 2*time.Second {
		t.Errorf("the same picture did not come back within 2 s; one came after %v", back.At-plugged)
	}
	if slices.ContainsFunc(r.Bus, func(e Entry) bool { return e.Wire == virtual.SPI }) {
		t.Error("SPI was used, though it shares the plain LEDs' pins")
	}
	if n := strings.Count(m.Read("box.log"), "not answering"); n != 1 {
		t.Errorf("the fault was logged %d times", n)
	}
	// The buzzer's pin is the first to be claimed.
	if !strings.Contains(r.Output, "GPIO 13 is held by duelbox@") {
		t.Errorf("a second box does not say who has the pins:\n%s", r.Output)
	}
}

func TestDoctorNamesEachStagedFault(t *testing.T) {
	m := New(t)
	m.Build(ARM64)
	m.Write("broken.toml", "[oled]\naddr = 0x3D\n")
	m.Write("chip.toml", "chip = 'pinctrl-other'\n")
	m.Run(`
cp duelbox /usr/local/bin
finds() {
  local want=$1 status=0; shift
  report=$("$@" 2>&1) || status=$?
  [[ $status = 1 && $report =~ FAULT[^$'\n']*$want[^$'\n']*Fix: ]] || { echo "want $want in: $report"; return 1; }
}
duelbox doctor
finds 'broken.toml:2' duelbox doctor --config broken.toml
finds 'not pinctrl-other' duelbox doctor --config chip.toml
stranger="setpriv --reuid 1000 --regid 1000 --clear-groups"
for device in 'the GPIO chip' /dev/i2c-1 /dev/spidev0.0; do finds "may not open $device" $stranger duelbox doctor; done
unplug; finds 'nothing answers' duelbox doctor
plug 0x3d; finds 'answers at 0x3D' duelbox doctor
plug; i2c_khz 100; finds 'needs 400' duelbox doctor
i2c_khz 160; finds 'idle processor' duelbox doctor
duelbox setup --yes; duelbox doctor
i2c_khz 400

cp duelbox other; ./other run --board pi --data /var/tmp/other >box.log 2>&1 & box=$!
eventually shows .
finds 'GPIO 17.*held by "other@' duelbox doctor
stop_box

mkdir /card; mount -t tmpfs -o size=2m card /card
head -c 1500k /dev/zero >/card/filler; finds 'is full' duelbox doctor --data /card/data
mkdir /card/{upper,work} /overlaid; rm /card/filler
mount -t overlay -o lowerdir=/var,upperdir=/card/upper,workdir=/card/work overlay /overlaid
finds 'overlay' duelbox doctor --data /overlaid/data
umount /overlaid; mount -o remount,ro /card; finds 'is read-only' duelbox doctor --data /card/data
rm /dev/spidev0.0; finds 'SPI is off' duelbox doctor
rm /dev/i2c-1; finds 'I2C is off' duelbox doctor`)
}
