package export

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/files/sheet"
)

const matchColumns = "match,round,left,right,winner,left_games,right_games,decided,table"

// Tournament writes a tournament: in words, as a row of CSV for each match, or as JSON.
func Tournament(w io.Writer, format Format, cup *event.Bracket) error {
	out := bufio.NewWriter(w)
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(pairingsOf(cup))
	case CSV:
		_, _ = out.WriteString(byteOrderMark + matchColumns + "\r\n") // Flush returns any error
		var rows [][]string
		for _, m := range cup.Matches {
			rows = append(rows, []string{
				strconv.Itoa(m.ID), cup.Rounds[m.Round-1], sheet.Inert(nameOr(m.Left, "")), sheet.Inert(nameOr(m.Right, "")), sheet.Inert(nameOr(m.Winner, "")),
				strconv.Itoa(m.Games[0]), strconv.Itoa(m.Games[1]), m.Decided, sheet.Inert(m.Table),
			})
		}
		return newRows(out).WriteAll(rows)
	}
	say(out, "Tournament %d: a %s of %d, best of %d", cup.Number, cup.Format, len(cup.Entrants), cup.BestOf)
	for i, m := range cup.Matches {
		if i == 0 || m.Round != cup.Matches[i-1].Round {
			say(out, "%s", cup.Rounds[m.Round-1])
		}
		say(out, "%5d  %s", m.ID, MatchInWords(m))
	}
	switch {
	case len(cup.Matches) == 0:
		say(out, "Sign-up is open")
		for _, e := range cup.Entrants {
			say(out, "%5d  %s", e.Seed, e.Name)
		}
	case cup.Format == tournament.League:
		say(out, "Table")
		for i, e := range cup.Entrants {
			say(out, "%5d  %s: won %d, lost %d, games %d-%d%s", i+1, e.Name, e.Won, e.Lost, e.GamesWon, e.GamesLost, map[bool]string{true: " (withdrawn)"}[e.Withdrawn])
		}
	}
	if cup.Champion != nil {
		say(out, "Champion: %s", *cup.Champion)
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

func pairingsOf(cup *event.Bracket) pairings {
	all := pairings{[]pairing{}, cup.Champion}
	for _, m := range cup.Matches {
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
