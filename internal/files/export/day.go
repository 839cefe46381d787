package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/files/sheet"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Day is a convention day's figures.
type Day struct {
	Day int `json:"day"`
	// Played counts every duel, and Finished those with a result.
	Played   int `json:"played"`
	Finished int `json:"finished"`
	// AgainstBox counts the duels that the box played a seat of, and BoxWins those that it won.
	AgainstBox int `json:"against_box"`
	BoxWins    int `json:"box_wins"`
	// Seconds is the time spent in all of them, and MedianSeconds a typical finished one's.
	Seconds       int `json:"seconds"`
	MedianSeconds int `json:"median_seconds"`
	// Leaders is the longest streak under each set of initials, longest first.
	Leaders []duel.Leader `json:"leaders"`
	Duels   []Summary     `json:"duels"`
	// Results is the same duels as a host imports them.
	Results []store.Result `json:"results"`
}

// Figures works out a day's figures from its results.
func Figures(day int, results []store.Result) Day {
	figures := Day{Day: day, Played: len(results), Leaders: []duel.Leader{}, Duels: []Summary{}, Results: append([]store.Result{}, results...)}
	best := map[string]int{}
	var lengths []int
	for _, r := range results {
		summary := Summary{
			ID: r.Duel, Rules: r.Rules, Names: playersOf(r), Started: r.Started, Turns: r.Turns, Winner: r.Winner, Over: true,
			Visit: &duel.Visit{Day: day, Seconds: r.Seconds, AgainstBox: r.AgainstBox, Initials: r.Initials, Streak: r.Streak},
		}
		summary.Result = summary.inWords()
		figures.Duels, figures.Seconds = append(figures.Duels, summary), figures.Seconds+r.Seconds
		if r.Winner != engine.Undecided {
			lengths = append(lengths, r.Seconds)
		}
		if r.AgainstBox {
			figures.AgainstBox++
		}
		if r.BoxWon {
			figures.BoxWins++
		}
		if r.Initials != "" {
			best[r.Initials] = max(best[r.Initials], r.Streak)
		}
	}
	if figures.Finished = len(lengths); len(lengths) > 0 {
		slices.Sort(lengths)
		figures.MedianSeconds = (lengths[(len(lengths)-1)/2] + lengths[len(lengths)/2]) / 2
	}
	for _, initials := range slices.Sorted(maps.Keys(best)) {
		figures.Leaders = append(figures.Leaders, duel.Leader{Initials: initials, Streak: best[initials]})
	}
	slices.SortStableFunc(figures.Leaders, func(a, b duel.Leader) int { return cmp.Compare(b.Streak, a.Streak) })
	return figures
}

// playersOf returns the players' names, with "The box" for a seat that the box played.
func playersOf(r store.Result) [2]string {
	const box = "The box"
	if winner := r.Winner.Seat(); winner != engine.Nobody && r.BoxWon {
		r.Names[winner] = box
	} else if winner != engine.Nobody && r.AgainstBox {
		r.Names[winner.Other()] = box
	}
	return r.Names
}

var dayColumns = strings.Fields("duel started rules left right day seconds turns winner against_box initials streak " +
	"winner_name loser_name table tournament match not_counted")

// Write writes the figures: the totals and who beat whom as text, a row for each duel as CSV, or both as JSON.
func (d Day) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(d)
	case CSV:
		var rows [][]string
		for i, s := range d.Duels {
			r := d.Results[i]
			winner, loser := s.winnerAndLoser()
			tournament, match := event.MatchOf(r.Ticket)
			rows = append(rows, append(s.cells(), strconv.Itoa(d.Day), strconv.Itoa(r.Seconds), strconv.Itoa(s.Turns),
				s.Winner.String(), strconv.FormatBool(r.AgainstBox), sheet.Inert(r.Initials), strconv.Itoa(r.Streak),
				sheet.Inert(winner), sheet.Inert(loser), sheet.Inert(r.Table), ordinal(tournament), ordinal(match), sheet.Inert(r.Uncounted)))
		}
		return sheet.NewWriter(w, sheet.Comma, dayColumns).WriteAll(rows)
	}
	out := bufio.NewWriter(w)
	say(out, "Convention day %d", d.Day)
	say(out, "  Duels:               %d (%d finished, %d left unfinished)", d.Played, d.Finished, d.Played-d.Finished)
	say(out, "  Between two people:  %d", d.Played-d.AgainstBox)
	say(out, "  Against the box:     %d (the box won %d)", d.AgainstBox, d.BoxWins)
	say(out, "  Time in play:        %v", time.Duration(d.Seconds)*time.Second)
	say(out, "  Median duel:         %v", time.Duration(d.MedianSeconds)*time.Second)
	if len(d.Leaders) > 0 {
		say(out, "Longest streaks")
	}
	for _, leader := range d.Leaders {
		say(out, "  %-3s  %s", leader.Initials, count(leader.Streak, "win"))
	}
	heading := "Who beat whom\n"
	for i, s := range d.Duels {
		if winner, loser := s.winnerAndLoser(); winner != "" {
			_, _ = out.WriteString(heading)
			say(out, "  %s beat %s%s", winner, loser, remarks(d.Results[i]))
			heading = ""
		}
	}
	return out.Flush()
}

func (s Summary) winnerAndLoser() (winner, loser string) {
	if seat := s.Winner.Seat(); seat != engine.Nobody {
		return s.Names[seat], s.Names[seat.Other()]
	}
	return "", ""
}

func remarks(r store.Result) (text string) {
	if _, match := event.MatchOf(r.Ticket); match != 0 {
		text += fmt.Sprint(" in match ", match)
	}
	if r.Table != "" {
		text += " at " + r.Table
	}
	if r.Uncounted != "" {
		text += " (not counted: " + r.Uncounted + ")"
	}
	return text
}

// ordinal writes a number that counts from 1, or nothing for 0.
func ordinal(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// MaxDay is the size of the largest day's file that can be imported, in bytes.
const MaxDay = 16 << 20

// ReadDay returns the results in a day's JSON file. Its errors are *textfile.Error.
func ReadDay(name string, r io.Reader) ([]store.Result, error) {
	const advice = "export the table's day as JSON"
	text, err := textfile.Read(name, r, MaxDay, advice)
	if err != nil {
		return nil, err
	}
	var day struct{ Results []store.Result }
	if err = json.Unmarshal(text, &day); err == nil && day.Results == nil {
		err = errors.New("it has no results")
	}
	if err != nil {
		return nil, &textfile.Error{File: name, Message: fmt.Sprintf("this is not a convention day's file (%v); %s", err, advice)}
	}
	return day.Results, nil
}
