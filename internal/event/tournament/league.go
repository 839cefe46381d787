package tournament

import (
	"cmp"
	"slices"

	"duelbox/engine"
)

// Standing is an entrant's line in a league's table.
type Standing struct {
	Seed, Won, Lost, GamesWon, GamesLost int
}

// Table ranks the entrants, with those who have withdrawn last.
func (t *Tournament) Table() []Standing {
	n := len(t.Entrants)
	table, beat := make([]Standing, n), make([]bool, n*n)
	for i := range table {
		table[i].Seed = i + 1
	}
	for i := range t.Matches {
		m := &t.Matches[i]
		if m.Winner == 0 {
			continue
		}
		seat := engine.Left
		if m.Sides[seat] == m.Winner {
			seat = engine.Right
		}
		winner, loser := &table[m.Winner-1], &table[m.Sides[seat]-1]
		winner.Won, winner.GamesWon, winner.GamesLost = winner.Won+1, winner.GamesWon+t.Needed(), winner.GamesLost+m.Games[seat]
		loser.Lost, loser.GamesWon, loser.GamesLost = loser.Lost+1, loser.GamesWon+m.Games[seat], loser.GamesLost+t.Needed()
		beat[(winner.Seed-1)*n+loser.Seed-1] = true
	}
	var breakTie func(tied []Standing)
	breakTie = func(tied []Standing) {
		among := map[int]int{}
		for _, a := range tied {
			for _, b := range tied {
				if beat[(a.Seed-1)*n+b.Seed-1] {
					among[a.Seed]++
				}
			}
		}
		for _, level := range rank(tied, func(s Standing) int { return among[s.Seed] }) {
			if len(level) < len(tied) {
				breakTie(level)
			} else {
				slices.SortFunc(level, byGames)
			}
		}
	}
	for _, tied := range rank(table, func(s Standing) int {
		if t.Entrant(s.Seed).Withdrawn {
			return s.Won - n
		}
		return s.Won
	}) {
		breakTie(tied)
	}
	return table
}

func byGames(a, b Standing) int {
	return cmp.Or(cmp.Compare(b.GamesWon-b.GamesLost, a.GamesWon-a.GamesLost), cmp.Compare(b.GamesWon, a.GamesWon), cmp.Compare(a.Seed, b.Seed))
}

// rank sorts lines by a score, highest first, and returns them in groups of equal score.
func rank(lines []Standing, score func(Standing) int) (levels [][]Standing) {
	slices.SortFunc(lines, func(a, b Standing) int { return cmp.Compare(score(b), score(a)) })
	for from, i := 0, 1; i <= len(lines); i++ {
		if i == len(lines) || score(lines[i]) != score(lines[from]) {
			levels, from = append(levels, lines[from:i]), i
		}
	}
	return levels
}
