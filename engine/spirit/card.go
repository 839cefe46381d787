package spirit

import (
	"cmp"
	"fmt"

	"duelbox/engine"
	"duelbox/engine/keys"
)

func card(values keys.Values) []engine.CardSection {
	// A card can be printed for rolls that are out of order, though no duel starts with them.
	h, _ := readHouse(values)
	say := h.words.Say
	hits := [][]engine.Symbol{engine.Row("d100"), engine.Row("Loses")}
	from := 1
	for i, to := range h.hitRolls {
		if from <= to {
			addColumn(hits, span(from, to), h.hitLosses[i])
			from = to + 1
		}
	}
	misses := [][]engine.Symbol{engine.Row("Save above"), engine.Row("Lose")}
	for i, loss := range h.missLosses {
		addColumn(misses, fmt.Sprint(i+1, " x"), loss)
	}
	actions := [][]engine.Symbol{engine.Row("Action", "Cost", "The loser")}
	for _, p := range h.spoils[compel:] {
		if !p.forbidden {
			actions = append(actions, engine.Row(cmp.Or(p.renamed, keys.Title(p.name)), fmt.Sprint(p.cost), p.does()))
		}
	}
	return []engine.CardSection{
		{Heading: "An exchange", Text: say("Each side adds a d20 to its Power. The lower total loses 1 Power; on a tie both do. At 0 Power you are beaten.")},
		{Heading: "Natural 1", Rows: misses,
			Text: say(fmt.Sprintf("You lose the point whatever the totals, then save with a d%d. Each multiple of your Power that it is above costs more.", h.missDie))},
		{Heading: "Natural 20: your opponent loses more", Rows: hits},
		{Heading: say("Spoils: spend Power, but keep 1"), Rows: actions},
		{Heading: "Afterwards", Text: say("The winner's Willpower grows a little. Power comes back at 1 a round resting, or 2 a turn active.")},
	}
}

func addColumn(table [][]engine.Symbol, roll string, loss int) {
	table[0] = append(table[0], engine.Symbol{Label: roll})
	table[1] = append(table[1], engine.Symbol{Label: fmt.Sprint(loss, " more")})
}

// span spells a range of a table.
func span(from, to int) string {
	if from == to {
		return fmt.Sprint(from)
	}
	return fmt.Sprintf("%d-%d", from, to)
}
