package rigtest

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"duelbox/display"
	"duelbox/hw/virtual"
)

// padVerbs give the left seat and the GM a gamepad, and the right seat a number pad.
const padVerbs = `
terminal_is() { [ "$(</sys/class/tty/tty0/active)" = "$1" ]; }
# is_open PORT succeeds if the box has that pad open.
is_open() { ls -l /proc/$(busybox pidof duelbox)/fd | grep -q "$(device "$1")$"; }
device() { local at; at=$(grep -l "usb-rig-1.$1/" /sys/class/input/event*/device/phys); at=${at%/device/phys}; echo "/dev/input/${at##*/}"; }
# heard PORT CODE succeeds if a press reaches other programs.
heard() { local fd; exec {fd}<"$(device "$1")"; pad_press "$1" "$2"; read -t 0 -u $fd; }
# learn answers the self-test. Left 6 is up on the gamepad's cross.
learn() {
  for key in 304 305 306 307 308; do pad_press 1 $key; done
  pad_send 1 3 17 -1; pad_send 1 3 17 0; sleep 0.1
  for key in 79 80 81 75 76 77; do pad_press 2 $key; done
  for key in 310 311 315; do pad_press 1 $key; done
}
`

// topOfTV returns the memory of the rig's TV showing a scene, down to where the strip begins. The
// TV is twice the size of the box's canvas.
func topOfTV(scene display.Scene) string {
	canvas := image.NewRGBA(image.Rect(0, 0, 320, 240))
	display.TV{Picture: display.Draw(scene, display.SideBySide)}.Paint(canvas)
	var memory []byte
	for i := range 640 * 300 {
		c := canvas.RGBAAt(i%640/2, i/640/2)
		memory = append(memory, c.B, c.G, c.R, 0xFF)
	}
	return string(memory)
}

func TestTheServicePlaysOnTwoPadsAndATV(t *testing.T) {
	m := New(t)
	m.TV, m.Timeout = true, 15*time.Minute
	m.Package(ARMv6, "1") // a 32-bit program's input events have a size of their own
	m.Write("asking.fb", topOfTV(display.Message{Title: "Self-test 1/15", Text: "Press a key on a pad for left 1.", Hint: "back twice: leave"}))
	m.Run(padVerbs + `
unplug
install_deb duelbox_1_armhf.deb
eventually shows .
eventually terminal_is tty12
# settled NAME waits for the TV to show something new and then stay still.
settled() { tv_shot now; sleep 0.5; tv_shot "$1"; cmp -s now.fb "$1.fb" && ! cmp -s "$1.fb" "$2.fb"; }
tv_is() { tv_shot now; cmp -s now.fb "$1.fb"; }
head -c $((640 * 480 * 4)) /dev/zero >black.fb
eventually settled start black

pad_plug 1; pad_plug 2 numpad; pad_plug 3 keyboard
eventually is_open 1; eventually is_open 2
pad_send 1 1 304 1
eventually cmp -s -n "$(wc -c <asking.fb)" asking.fb /dev/fb0
pad_send 1 1 304 0
learn
eventually settled learned start
pad_press 1 304
eventually settled ready learned
heard 3 30
if heard 2 71; then echo "a learned pad is not grabbed"; false; fi

echo text >/dev/tty1; echo text >/dev/tty12; echo '<0>a kernel message' >/dev/kmsg
sleep 1; tv_is ready
busybox chvt 1; terminal_is tty1
eventually settled console ready
busybox chvt 12
eventually tv_is ready
tv_unplug; tv_plug
eventually tv_is ready

# The pads come back in the other order, to a box that has restarted.
pad_unplug 1; pad_unplug 2
systemctl restart duelbox
pad_plug 2 numpad; pad_plug 1
cross_locks() { pad_send 1 3 17 -1; pad_send 1 3 17 0; sleep 0.2; shows '"choice":\["right"\]'; }
eventually cross_locks
end=$((SECONDS + 400))
until shows '"winner":"'; do
  ((SECONDS < end))
  pad_press 1 304; pad_press 2 80
done
tv_shot won
systemctl stop duelbox
eventually terminal_is tty1
journalctl -q -u duelbox >journal
`)
	if journal := m.Read("journal"); strings.Contains(journal, "part=display error") {
		t.Errorf("the missing OLED was taken for a fault:\n%s", journal)
	}
	// The left seat's first LED is blue, which only the right order of colours gives.
	if led := m.Read("ready.fb")[(308*640+70)*4:][:3]; led != "\xFF\x5A\x00" {
		t.Errorf("the first LED's blue, green and red are % X", led)
	}
}

// BenchmarkPadPress opens the GM's menu with a pad and with the wired button in turn, and reports
// the time to the OLED's first transfer. Run it with -benchtime 1x.
func BenchmarkPadPress(b *testing.B) {
	m := New(b)
	m.TV, m.Timeout = true, 20*time.Minute
	m.Build(ARM64)
	bus := m.Run(padVerbs + `
pad_plug 1; pad_plug 2 numpad
mkdir /var/tmp/run /var/tmp/duelbox; cp duelbox /var/tmp/run; cd /var/tmp/run
: >/var/tmp/duelbox/self-test
start_box; eventually is_open 2
learn; press 4; press 4; sleep 1
mark warm
for _ in {1..40}; do
  pad_press 1 315 0.2; press 4 0.2
  press 6 0.2; press 4 0.2
done
`).Bus.After("warm")
	b.ReportMetric(0, "ns/op")
	for name, mark := range map[string]string{"pad": "hold pad 1", "button": "hold 6"} {
		var latencies []time.Duration
		for rest := bus; ; {
			at := slices.IndexFunc(rest, func(e Entry) bool { return e.Mark == mark })
			if at < 0 {
				break
			}
			latencies, rest = append(latencies, rest[at:].Latencies(virtual.I2C)[0]), rest[at+1:]
		}
		slices.Sort(latencies)
		b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, name+"-median-ms")
	}
}
