package rigtest

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
)

// Entry is a line of bus.log: a transfer, or a mark that the script made.
type Entry struct {
	// At is the time since boot. An I2C transfer is timed at its end.
	At time.Duration
	// Wire is virtual.I2C or virtual.SPI, or "" for a mark.
	Wire  virtual.Wire
	Bytes []byte
	// Mark is as in "hold 17", "snap ready" or "unplug".
	Mark string
}

// BusLog is everything that a run sent to the OLED and the strip, in order.
type BusLog []Entry

// ParseBusLog reads the text of a bus.log.
func ParseBusLog(text string) (BusLog, error) {
	var log BusLog
	for line := range strings.Lines(text) {
		entry, err := parseEntry(strings.Fields(line))
		if err != nil {
			return nil, fmt.Errorf("bus.log:%d: %w", len(log)+1, err)
		}
		log = append(log, entry)
	}
	return log, nil
}

func parseEntry(fields []string) (Entry, error) {
	if len(fields) < 3 {
		return Entry{}, errors.New("too few fields")
	}
	micros, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{At: time.Duration(micros) * time.Microsecond}
	if fields[1] == "mark" {
		entry.Mark = strings.Join(fields[2:], " ")
		return entry, nil
	}
	entry.Wire = virtual.Wire(fields[1])
	entry.Bytes, err = hex.DecodeString(strings.Join(fields[3:], ""))
	return entry, err
}

// Frame is the screen from one moment until the next Frame.
type Frame struct {
	At     time.Duration
	Screen output.Picture
}

// Film is what a module showed during a run.
type Film struct {
	// Frames has one for each transfer that changed the screen.
	Frames []Frame
	// Snaps has the moment and the screen at each `snap NAME`.
	Snaps map[string]Frame
	// Faults lists the ways in which the traffic would fail on a real module.
	Faults []string
}

// Replay feeds the I2C transfers to a model of the controller.
func (log BusLog) Replay(c hw.Controller) Film {
	film := Film{Snaps: map[string]Frame{}}
	panel := virtual.NewPanel(c)
	var screen output.Picture
	for _, e := range log {
		if name, ok := strings.CutPrefix(e.Mark, "snap "); ok {
			film.Snaps[name] = Frame{e.At, screen}
		}
		switch {
		case e.Mark == "unplug":
			panel.Reset()
		case e.Wire == virtual.I2C:
			panel.Write(e.Bytes)
		}
		if now := panel.Screen(); now != screen {
			screen = now
			film.Frames = append(film.Frames, Frame{e.At, screen})
		}
	}
	film.Faults = panel.Faults()
	return film
}

// After returns the entries that follow the first such mark, or none if there is no such mark.
func (log BusLog) After(mark string) BusLog {
	i := slices.IndexFunc(log, func(e Entry) bool { return e.Mark == mark })
	if i < 0 {
		return nil
	}
	return log[i+1:]
}

// Latencies returns, for each press, the time to the first transfer on wire that is not upkeep.
// A press that another follows with no such transfer between them is left out.
func (log BusLog) Latencies(wire virtual.Wire) []time.Duration {
	var latencies []time.Duration
	var pressed time.Duration
	for _, e := range log {
		switch {
		case strings.HasPrefix(e.Mark, "hold "):
			pressed = e.At
		case pressed != 0 && e.Wire == wire && (wire != virtual.I2C || !hw.IsUpkeep(e.Bytes)):
			latencies, pressed = append(latencies, e.At-pressed), 0
		}
	}
	return latencies
}
