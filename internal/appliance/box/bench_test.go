package box_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/rig/rigtest"
	"duelbox/hw/virtual"
	"duelbox/internal/store/storetest"
)

// These benchmarks boot the rig and take their own samples, so run them with -benchtime 1x.

// onCard runs the program from the machine's disk, since the shared folder is slow.
const onCard = `
mkdir /var/tmp/run; cp duelbox /var/tmp/run; cd /var/tmp/run
exec 9<> <(:)
nap() { read -rt "$1" -u 9 || true; } # sleeps without starting a process
post() {
  local line
  { printf 'POST %s HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s' "$1" "${3:-}" "${#2}" "$2" >&3
    read -r line <&3; } 3<>/dev/tcp/127.0.0.1/8080
  [[ $line == *' 20'* ]]
}
watch() { local fd; exec {fd}<>/dev/tcp/127.0.0.1/8080; printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n' "${1:-/api/audience/events}" >&$fd; }
duels=0
`

// busy keeps the box saving, solving and serving 50 viewers.
const busy = `
for _ in {1..50}; do watch; done
post /api/roster '{"name":"Aldric","set":{"willpower":10}}'
for ((n = 0; ; n++)); do post /api/roster/edit '{"name":"Aldric","set":{"level":'$((n % 9 + 1))'}}'; nap 0.1; done &
load=$!
while post /api/gm/odds '{"rules":"clash","sides":[{"willpower":26},{"willpower":26}]}'; do :; done &
load+=" $!"
`

// phones opens 16 duels with a phone in each seat. In turn, one phone of each changes its choice.
const phones = `
lefts=()
while ((duels++ < 16)); do
  post /api/gm/start '{"aside":true,"setup":{}}'
  for seat in right left; do
    link=$(./duelbox duel link $duels $seat --data /var/tmp/duelbox)
    watch "/api/seat/events?token=${link#*#}"
  done
  lefts+=("${link#*#}")
done
duels=16
moves=(blasting-will mental-blockade whipping-voices)
for ((n = 0; ; n++)); do post /api/seat '{"move":"'${moves[n % 3]}'"}' "${lefts[n % 16]}"; nap 0.1; done &
load=$!
`

// locks starts a duel and locks a choice, over and over.
const locks = `
for job in $load; do chrt --idle -p 0 "$job"; done # it stands for other devices, which take none of the box's processor
for n in {1..203}; do
  post /api/gm/start '{"setup":{}}'
  nap 0.$((300 + RANDOM % 100))
  ((n != 4)) || mark warm
  hold 17; nap 0.15; mark released; release 17
  post /api/gm/say '{"at":"'$((duels + n))'.1","line":"gm end"}'
done
for job in $load; do kill -0 "$job"; done # the load must have lasted
`

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func percentile(samples []time.Duration, percent int) float64 {
	slices.Sort(samples)
	return milliseconds(samples[(len(samples)*percent+99)/100-1])
}

func boot(b *testing.B, arch rigtest.Arch) *rigtest.Machine {
	machine := rigtest.New(b)
	machine.Timeout = 20 * time.Minute
	machine.Build(arch)
	b.ReportMetric(0, "ns/op")
	return machine
}

// markLatencies returns the time from each press to the last transfer that it drew.
func markLatencies(bus rigtest.BusLog) (latencies []time.Duration) {
	var pressed, drawn time.Duration
	for _, entry := range bus {
		switch {
		case strings.HasPrefix(entry.Mark, "hold "):
			pressed, drawn = entry.At, 0
		case entry.Wire == virtual.I2C && !hw.IsUpkeep(entry.Bytes):
			drawn = entry.At
		case entry.Mark == "released" && drawn == 0:
			latencies = append(latencies, entry.At-pressed) // or later still
		case entry.Mark == "released":
			latencies = append(latencies, drawn-pressed)
		}
	}
	return latencies
}

func BenchmarkPress(b *testing.B) {
	for _, c := range []struct{ name, load string }{{"quiet", ""}, {"phones", phones}, {"busy", busy}} {
		b.Run(c.name, func(b *testing.B) {
			bus := boot(b, rigtest.ARM64).Run(onCard + "start_box\n" + c.load + locks).Bus.After("warm")
			for name, samples := range map[string][]time.Duration{"light": bus.Latencies(virtual.SPI), "screen": markLatencies(bus)} {
				b.ReportMetric(percentile(samples, 50), name+"-median-ms")
				b.ReportMetric(percentile(samples, 99), name+"-p99-ms")
			}
		})
	}
}

func BenchmarkStart(b *testing.B) {
	for _, duels := range []int{0, 10000} {
		b.Run(fmt.Sprint("duels=", duels), func(b *testing.B) {
			machine := boot(b, rigtest.ARM64)
			storetest.Fill(b, filepath.Join(machine.Dir, "data"), duels)
			bus := machine.Run("cp -r data /var/tmp/duelbox\n" + onCard + `sync
for n in {1..9}; do
  snap start$n
  ./duelbox run --board pi --data /var/tmp/duelbox >/dev/null & box=$!
  nap 4; stop_box
done`).Bus
			film := bus.Replay(hw.SSD1306)
			var samples []time.Duration
			for _, start := range film.Snaps {
				lit := slices.IndexFunc(film.Frames, func(f rigtest.Frame) bool { return f.At > start.At && f.Screen != output.Picture{} })
				samples = append(samples, film.Frames[lit].At-start.At)
			}
			b.ReportMetric(percentile(samples, 50), "median-ms")
			b.ReportMetric(percentile(samples, 100), "slowest-ms")
		})
	}
}

// reportLines reports each "UNIT NUMBER" line that a script printed.
func reportLines(b *testing.B, output string) {
	for line := range strings.Lines(output) {
		unit, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if value, err := strconv.ParseFloat(number, 64); err == nil {
			b.ReportMetric(value, unit)
		}
	}
}

// BenchmarkMemory plays a duel against the box's best player, with a viewer following the odds.
func BenchmarkMemory(b *testing.B) {
	machine := boot(b, rigtest.ARMv6)
	program, err := os.Stat(filepath.Join(machine.Dir, "duelbox"))
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(program.Size())/1e6, "binary-MB")
	reportLines(b, machine.Run(onCard+`echo 'right.bot = "master"' >duel.toml
start_box duel.toml --seed 1; watch; play_out
awk '/^VmHWM/ { print "peak-MB", $2 * 1024 / 1e6 }' /proc/$box/status`).Output)
}

// BenchmarkIdle waits for the screen to go dark, and then counts for two minutes.
func BenchmarkIdle(b *testing.B) {
	reportLines(b, boot(b, rigtest.ARM64).Run(onCard+`start_box; nap 620
ticks() { awk '{ print $14 + $15 }' /proc/$box/stat; }
wakes() { cat /proc/$box/task/*/status | awk '/^voluntary_ctxt/ { n += $2 } END { print n }'; }
t=$(ticks) w=$(wakes); nap 120
awk "BEGIN { print \"percent-of-a-core\", ($(ticks) - $t) / 120; print \"wakes-a-minute\", ($(wakes) - $w) / 2 }"`).Output)
}
