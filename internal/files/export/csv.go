package export

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/internal/files/sheet"
)

var duelColumns = strings.Fields("duel started rules left right step turn undone input event who text sums " +
	"left_track right_track left_tracks right_tracks winner round")

// cells is the first five columns of any row about a duel.
func (s Summary) cells() []string {
	return []string{
		strconv.FormatUint(s.ID, 10), s.Started.Format(clock), sheet.Inert(s.Rules), sheet.Inert(s.Names[engine.Left]), sheet.Inert(s.Names[engine.Right]),
	}
}

// writeRows writes a row for each event, or for a step that has none.
func (d shown) writeRows(out *csv.Writer) error {
	about := d.cells()
	return d.entries(func(entry Entry) (err error) {
		step := []string{strconv.Itoa(entry.Step), strconv.Itoa(entry.Turn), strconv.FormatBool(entry.Undone), sheet.Inert(strings.Join(entry.Input, ", "))}
		left, right := entry.Tracks[engine.Left], entry.Tracks[engine.Right]
		after := []string{firstTrack(left), firstTrack(right), sheet.Inert(tracks(left)), sheet.Inert(tracks(right)), entry.Winner.String(), strconv.Itoa(entry.Round)}
		if len(entry.Events) == 0 {
			return out.Write(slices.Concat(about, step, make([]string, 4), after))
		}
		for _, event := range entry.Events {
			who := ""
			if event.Seat != engine.Nobody {
				who = d.Names[event.Seat]
			}
			what := []string{sheet.Inert(string(event.Kind)), sheet.Inert(who), sheet.Inert(strings.Join(words(event), "")), sheet.Inert(strings.Join(sums(event, d.Names), " | "))}
			err = cmp.Or(err, out.Write(slices.Concat(about, step, what, after)))
		}
		return err
	})
}

// firstTrack is the number to chart, or nothing if it is hidden.
func firstTrack(tracks []engine.Track) string {
	if len(tracks) == 0 || tracks[0].Hidden {
		return ""
	}
	return strconv.Itoa(tracks[0].Value)
}
