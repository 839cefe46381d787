package spiritworld

import (
	"fmt"
	"strconv"

	"duelbox/engine"
	"duelbox/engine/keys"
)

func card(house keys.Values) []engine.CardSection {
	words := vocabulary.Wording(house)
	locations := [][]engine.Symbol{engine.Row("d20"), engine.Row("Hits")}
	for _, part := range mortalBody(1, 1) {
		locations[0] = append(locations[0], engine.Symbol{Label: fmt.Sprintf("%d-%d", part.from, part.to)})
		locations[1] = append(locations[1], engine.Symbol{Label: part.spoken()})
	}
	return []engine.CardSection{
		{Heading: "A round", Text: "The higher d10 + strike rank acts first, then you take turns until both are out of actions. " +
			"A test is a d100 at or under the skill, and a tenth of the skill is critical. 1-5 always succeeds and 96-100 always fails."},
		{Heading: "Actions", Rows: buttonRows(actionButtons, words)},
		{Heading: "Reactions", Rows: buttonRows(reactionButtons, words)},
		{Heading: "The blow", Rows: [][]engine.Symbol{
			engine.Row("Attack", "None, or failed", "Dodge", "Critical dodge", "Parry", "Critical parry"),
			landingRow("Success", success),
			landingRow("Critical", critical),
		}},
		{Heading: "A mortal's locations", Text: "Head, chest or abdomen below 0 is defeat.", Rows: locations},
		{Heading: "Bidding", Text: "Cover your hand and press twice: the two values add up. Each point adds 5 to your Persistence. " +
			"A success beats a failure; of two successes the higher roll wins, and of two failures the lower.",
			Rows: [][]engine.Symbol{
				engine.Row("Button", "1", "2", "3", "4", "5", "6"),
				engine.Row("First press", "0", "6", "12", "18", "24", "30"),
				engine.Row("Second press", "0", "1", "2", "3", "4", "5"),
			}},
		{Heading: "Dominant possession", Text: possessionMeans[dominant]},
		{Heading: "Covert possession", Text: possessionMeans[covert]},
	}
}

func buttonRows(moves []engine.Move, words engine.Wording) [][]engine.Symbol {
	rows := [][]engine.Symbol{engine.Row("Button", "Move", "What it does")}
	for i, move := range moves {
		rows = append(rows, []engine.Symbol{{Label: strconv.Itoa(i + 1)}, moveTable[move].symbol, {Label: words.Say(moveTable[move].help)}})
	}
	return rows
}

func landingRow(label string, attack grade) []engine.Symbol {
	less := map[int]string{1: " - AP/2", 2: " - AP", 4: " - 2 AP"}
	row := engine.Row(label)
	for _, landing := range reactionTable[attack-success] {
		row = append(row, engine.Symbol{Label: landing.String() + less[landing.halves]})
	}
	return row
}
