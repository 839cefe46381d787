// Package export writes past duels, a convention day's figures and the backup
// of everything. It reads stored outcomes and runs no rules, so a later fix to
// a rule cannot rewrite a duel. Nobody can read a seed from what it writes.
package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Summary is a line in a list of duels.
type Summary struct {
	ID      uint64    `json:"id"`
	Rules   string    `json:"rules"`
	Names   [2]string `json:"names"`
	Started time.Time `json:"started"`
	Turns   int       `json:"turns"`
	// Winner is "left", "right", "draw" or "".
	Winner engine.Outcome `json:"winner"`
	Over   bool           `json:"over"`
	// Result says the same in words: "Aldric won in 11 turns".
	Result string      `json:"result"`
	Visit  *duel.Visit `json:"visit,omitempty"`
}

// Duel is a whole duel as an audience may see it.
type Duel struct {
	Heading
	Entries []Entry `json:"entries"`
}

// Heading is what comes before a duel's steps.
type Heading struct {
	Summary
	// Setup is only for the GM.
	Setup *engine.Setup `json:"setup,omitempty"`
}

// Entry is a step, with the fields of a duel.Entry.
type Entry struct {
	duel.Entry
	// Undone is set on a step that was later taken back.
	Undone bool `json:"undone,omitempty"`
	// Lines is its events in words, with every sum written out.
	Lines []string `json:"lines,omitempty"`
}

// Summarize returns a duel's line in the GM's list.
func Summarize(record duel.Record) Summary {
	s := Summary{
		ID: record.ID, Rules: record.Setup.Rules, Names: record.Setup.Names(), Started: record.Started,
		Turns: record.Turns, Winner: record.Winner, Over: record.Over, Visit: record.Visit,
	}
	s.Result = s.inWords()
	return s
}

func (s Summary) inWords() string {
	turns := count(s.Turns, "turn")
	switch winner := s.Winner.Seat(); {
	case winner != engine.Nobody:
		return fmt.Sprintf("%s won in %s", s.Names[winner], turns)
	case s.Winner == engine.Draw:
		return "A draw in " + turns
	case s.Over:
		return "Ended after " + turns
	}
	return "Unfinished after " + turns
}

// shown is a stored duel as one audience may see it.
type shown struct {
	Heading
	record   duel.Record
	log      duel.Log
	audience engine.Audience
}

func show(record duel.Record, log duel.Log, audience engine.Audience) (shown, error) {
	last, err := log(record.Steps - 1)
	// The record's own winner would tell the public of a covert win.
	record.Winner = record.Entry(record.Steps-1, last, audience).Winner
	d := shown{Heading{Summary: Summarize(record)}, record, log, audience}
	if audience == engine.GM {
		d.Setup = &record.Setup
	}
	return d, err
}

// entries visits each step, holding one at a time.
func (d shown) entries(visit func(Entry) error) error {
	undone, err := d.record.Undone(d.log)
	for i := 0; i < d.record.Steps && err == nil; i++ {
		var step duel.Step
		if step, err = d.log(i); err != nil {
			break
		}
		entry := Entry{Entry: d.record.Entry(i, step, d.audience), Undone: undone[i]}
		for _, event := range entry.Events {
			entry.Lines = slices.Concat(entry.Lines, sums(event, d.Names), words(event))
		}
		err = visit(entry)
	}
	return err
}

// words is an event's sentence, if it has one.
func words(event engine.Event) []string {
	if text := cmp.Or(event.Text, event.Title); text != "" {
		return []string{string(text)}
	}
	return nil
}

// sums writes out an event's arithmetic: "Aldric, exchange: 14 (d20) + 9 (Power) = 23".
func sums(event engine.Event, names [2]string) []string {
	var lines []string
	for _, sum := range event.Sums {
		label := sum.Label
		if sum.Seat != engine.Nobody {
			label = names[sum.Seat] + ", " + label
		}
		lines = append(lines, fmt.Sprintf("%s: %s", label, sum))
	}
	return lines
}

// tracks writes a seat's tracks: "Psi 4/12, Hit points 8/8".
func tracks(all []engine.Track) string {
	var parts []string
	for _, track := range all {
		level := engine.Shown(track.Value, track.Hidden)
		if track.Full > 0 {
			level += fmt.Sprint("/", track.Full)
		}
		parts = append(parts, track.Label+" "+level)
	}
	return strings.Join(parts, ", ")
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
