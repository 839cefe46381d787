package oddstable

import (
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/odds"
)

// Group describes each member's odds from one seat against the same foe, under
// the named ruleset. Those who cannot duel are listed below the table.
func Group(rules, group string, seat engine.Seat, matchups []odds.Matchup) string {
	var page table
	fights := slices.DeleteFunc(slices.Clone(matchups), func(m odds.Matchup) bool { return m.Result == nil })
	if len(fights) > 0 {
		foe := fights[0].Sides[seat.Other()].Name
		page.row(fmt.Sprintf("%s v %s (%s), one at a time", group, foe, rules))
		page.row()
		var rows []labelled
		for _, fight := range fights {
			rows = append(rows, labelled{fight.Duelist, *fight.Result})
		}
		page.comparison("Duelist", seat, [2]string{"Wins", foe + " wins"}, [2]string{"Keeps", foe + " keeps"}, rows)
	}
	if len(fights) > 0 && len(fights) < len(matchups) {
		page.row()
	}
	for _, matchup := range matchups {
		if matchup.Result == nil {
			page.row(fmt.Sprintf("%s is left out: %s", matchup.Duelist, matchup.Problem))
		}
	}
	return page.String()
}
