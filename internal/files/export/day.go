package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"duelbox/engine"
	"duelbox/internal/files/sheet"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Day is a convention day's figures.
type Day struct {
	Day int `json:"day"`
	// Played counts every duel, and Finished those with a result.
	Played   int `json:"played"`
	Finished int `json:"finished"`
	// AgainstBox counts the duels in which the box took a seat, and BoxWins those that it won.
	AgainstBox int `json:"against_box"`
	BoxWins    int `json:"box_wins"`
	// Seconds is the time spent in all of them, and MedianSeconds a typical finished one's.
	Seconds       int `json:"seconds"`
	MedianSeconds int `json:"median_seconds"`
	// Leaders is the longest streak under each set of initials, longest first.
	Leaders []duel.Leader `json:"leaders"`
	Duels   []Summary     `json:"duels"`
}

// Figures works out a day's figures. It reads no earlier day.
func Figures(st *store.Store, day int) (Day, error) {
	figures := Day{Day: day, Leaders: []duel.Leader{}, Duels: []Summary{}}
	best := map[string]int{}
	var lengths []int
	for record, err := range st.Records(st.NextID()) {
		if err != nil {
			return Day{}, err
		}
		visit := record.Visit
		if visit == nil || visit.Day > day {
			continue
		}
		if visit.Day < day {
			break
		}
		figures.Duels = append(figures.Duels, Summarize(record))
		figures.Seconds += visit.Seconds
		if record.Winner != engine.Undecided {
			lengths = append(lengths, visit.Seconds)
		}
		if visit.AgainstBox {
			figures.AgainstBox++
			if won, err := boxWon(st, record); err != nil {
				return Day{}, err
			} else if won {
				figures.BoxWins++
			}
		}
		if visit.Initials != "" {
			best[visit.Initials] = max(best[visit.Initials], visit.Streak)
		}
	}
	slices.Reverse(figures.Duels)
	figures.Played, figures.Finished = len(figures.Duels), len(lengths)
	if n := len(lengths); n > 0 {
		slices.Sort(lengths)
		figures.MedianSeconds = (lengths[(n-1)/2] + lengths[n/2]) / 2
	}
	for _, initials := range slices.Sorted(maps.Keys(best)) {
		figures.Leaders = append(figures.Leaders, duel.Leader{Initials: initials, Streak: best[initials]})
	}
	slices.SortStableFunc(figures.Leaders, func(a, b duel.Leader) int { return cmp.Compare(b.Streak, a.Streak) })
	return figures, nil
}

func boxWon(st *store.Store, record duel.Record) (bool, error) {
	// A streak is a person's, but a person may leave before giving initials.
	winner := record.Winner.Seat()
	if winner == engine.Nobody || record.Visit.Streak > 0 {
		return false, nil
	}
	last, err := st.Log(record.ID)(record.Steps - 1)
	return err == nil && last.Place.Bots[winner] != engine.Person, err
}

const dayColumns = "duel,started,rules,left,right,day,seconds,turns,winner,against_box,initials,streak"

// Write writes the figures: the totals as text, a row for each duel as CSV, or both as JSON.
func (d Day) Write(w io.Writer, format Format) error {
	out := bufio.NewWriter(w)
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(d)
	case CSV:
		_, _ = out.WriteString(byteOrderMark + dayColumns + "\r\n") // Flush returns any error
		var rows [][]string
		for _, s := range d.Duels {
			rows = append(rows, append(s.cells(), strconv.Itoa(d.Day), strconv.Itoa(s.Visit.Seconds), strconv.Itoa(s.Turns),
				s.Winner.String(), strconv.FormatBool(s.Visit.AgainstBox), sheet.Inert(s.Visit.Initials), strconv.Itoa(s.Visit.Streak)))
		}
		return newRows(out).WriteAll(rows)
	}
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
	return out.Flush()
}
