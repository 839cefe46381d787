package mindscape

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

func card() []engine.CardSection {
	return []engine.CardSection{
		{Heading: "Four presses", Text: "Press two buttons for your attack, then two for your defense. " +
			"For none, press 6 and then any button. Without imagery, press the mode and then any button. " +
			"A long hold starts again. You must be able to pay for both in full."},
		{Heading: "Attack: presses 1 and 2", Rows: pressRows(attack)},
		{Heading: "Defense: presses 3 and 4", Rows: pressRows(defense)},
		{Heading: "Modifier to the attack", Rows: modifierRows(),
			Text: "With imagery on both sides, the two symbols move it a few points up or down. Against no defense it is 0."},
		{Heading: "A round", Text: "Holding tangents costs 1 PSP a round. An attack pays half at the reveal, and the rest when it first succeeds. " +
			"Lower initiative (d10) acts first, and each attacker attacks twice: a d20 at or under the score. " +
			"The defender foils it by succeeding with a roll at least as high. Otherwise it gains a tangent, and three tangents win."},
	}
}

// pressRows has a row for each mode, and gives each symbol with its two presses.
func pressRows(r role) [][]engine.Symbol {
	rows := [][]engine.Symbol{engine.Row("Mode", "Score", "PSP", "then 1", "then 2", "then 3", "then 4")}
	for m, mode := range modes[r] {
		row := []engine.Symbol{pressed(r, bare(m), fmt.Sprint(m+1)), {Label: "Wis" + signed(mode.wisdom)}, {Label: fmt.Sprint(mode.cost)}}
		for i := range symbolsEach {
			row = append(row, pressed(r, imaged(m, i), fmt.Sprintf("%d, %d", m+1, i+1)))
		}
		rows = append(rows, row)
	}
	return rows
}

func pressed(r role, p power, presses string) engine.Symbol {
	symbol := r.symbol(p, "")
	symbol.Label = presses + "\n" + symbol.Label
	return symbol
}

func modifierRows() [][]engine.Symbol {
	rows := [][]engine.Symbol{engine.Row("Against")}
	for m, modifiers := range smallTable {
		rows[0] = append(rows[0], defense.symbol(bare(m), ""))
		row := []engine.Symbol{attack.symbol(bare(m), "")}
		for _, modifier := range modifiers {
			row = append(row, engine.Symbol{Label: strings.Replace(signed(modifier), "+0", "0", 1)})
		}
		rows = append(rows, row)
	}
	return rows
}
