package export

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/files/sheet"
)

var matchColumns = strings.Fields("match round left right winner left_games right_games decided table")

// Tournament writes a tournament: in words, as a row of CSV for each match, or as JSON.
func Tournament(w io.Writer, format Format, bracket *event.Bracket) error {
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(pairingsOf(bracket))
	case CSV:
		var rows [][]string
		for _, m := range bracket.Matches {
			rows = append(rows, []string{
				strconv.Itoa(m.ID), bracket.Rounds[m.Round-1], sheet.Inert(nameOr(m.Left, "")), sheet.Inert(nameOr(m.Right, "")), sheet.Inert(nameOr(m.Winner, "")),
				strconv.Itoa(m.Games[0]), strconv.Itoa(m.Games[1]), m.Decided, sheet.Inert(m.Table),
			})
		}
		return sheet.NewWriter(w, sheet.Comma, matchColumns).WriteAll(rows)
	}
	out := bufio.NewWriter(w)
	say(out, "Tournament %d: a %s of %d, best of %d", bracket.Number, bracket.Format, len(bracket.Entrants), bracket.BestOf)
	for i, m := range bracket.Matches {
		if i == 0 || m.Round != bracket.Matches[i-1].Round {
			say(out, "%s", bracket.Rounds[m.Round-1])
		}
		say(out, "%5d  %s", m.ID, MatchInWords(m))
	}
	switch {
	case len(bracket.Matches) == 0:
		say(out, "Sign-up is open")
		for _, e := range bracket.Entrants {
			say(out, "%5d  %s", e.Seed, e.Name)
		}
	case bracket.Format == tournament.League:
		say(out, "Table")
		for i, e := range bracket.Entrants {
			remark := ""
			if e.Withdrawn {
				remark = " (withdrawn)"
			}
			say(out, "%5d  %s: won %d, lost %d, games %d-%d%s", i+1, e.Name, e.Won, e.Lost, e.GamesWon, e.GamesLost, remark)
		}
	}
	if bracket.Champion != nil {
		say(out, "Champion: %s", *bracket.Champion)
	}
	return out.Flush()
}

// pairing is a match as scripts get it.
type pairing struct {
	ID     int     `json:"id"`
	Left   *string `json:"left"`
	Right  *string `json:"right"`
	Winner *string `json:"winner"`
}

type pairings struct {
	Matches  []pairing `json:"matches"`
	Champion *string   `json:"champion"`
}

func pairingsOf(bracket *event.Bracket) pairings {
	all := pairings{[]pairing{}, bracket.Champion}
	for _, m := range bracket.Matches {
		all.Matches = append(all.Matches, pairing{m.ID, m.Left, m.Right, m.Winner})
	}
	return all
}

func nameOr(name *string, otherwise string) string {
	if name == nil {
		return otherwise
	}
	return *name
}

// MatchInWords says who is in a match and how it stands.
func MatchInWords(m event.Match) string {
	text := nameOr(m.Left, fmt.Sprint("winner of ", m.From[0])) + " v " + nameOr(m.Right, fmt.Sprint("winner of ", m.From[1]))
	if m.Winner != nil {
		text += ": " + *m.Winner + " won"
	}
	if m.Games[0]+m.Games[1] > 1 || m.Winner == nil && m.Games != [2]int{} {
		text += fmt.Sprintf(", %d-%d", m.Games[0], m.Games[1])
	}
	switch {
	case m.Called:
		text += " (now: " + m.Table + ")"
	case m.Decided == event.Walkover:
		text += " by walkover"
	}
	return text
}
