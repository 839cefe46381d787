package mindscape

import (
	"fmt"

	"duelbox/engine"
	"duelbox/engine/keys"
)

func card(house keys.Values) []engine.CardSection {
	say := vocabulary.Wording(house).Say
	return []engine.CardSection{
		{Heading: "Four presses", Text: "Press two buttons for your attack, then two for your defense. " +
			"For none, press 6 and then any button. Without imagery, press the mode and then any button. " +
			"A long hold starts again. You must be able to pay for both in full."},
		{Heading: "Attack: presses 1 and 2", Rows: pressRows(attack, say("PSP"))},
		{Heading: "Defense: presses 3 and 4", Rows: pressRows(defense, say("PSP"))},
		{Heading: "Modifier to the attack, without imagery", Rows: modifierRows(house),
			Text: "With imagery on both sides, use the table of harbingers against constructs. Against no defense it is 0."},
		{Heading: "A round", Text: say("Holding tangents costs 1 PSP a round. An attack pays half at the reveal, and the rest when it first succeeds. " +
			"Lower initiative (d10) acts first, and each attacker attacks twice: a d20 at or under the score. " +
			"The defender foils it by succeeding with a roll at least as high. Otherwise it gains a tangent, and three tangents win.")},
		{Heading: "Harbinger against construct", Rows: symbolRows(house), Grid: true,
			Text: "With imagery on both sides, add this to the attacker's score. Find your harbinger on the left, and the construct at the top. " +
				"The two digits are the presses."},
	}
}

// pressRows has a row for each mode, and gives each symbol with its two presses.
func pressRows(r role, points string) [][]engine.Symbol {
	rows := [][]engine.Symbol{engine.Row("Mode", "Score", points, "then 1", "then 2", "then 3", "then 4")}
	for m, mode := range modes[r] {
		row := []engine.Symbol{pressed(r, bare(m), fmt.Sprint(m+1)), {Label: "Wis" + signed(mode.wisdom)}, {Label: fmt.Sprint(mode.cost)}}
		for i := range symbolsEach {
			row = append(row, pressed(r, withImage(m, i), fmt.Sprintf("%d, %d", m+1, i+1)))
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

func modifierRows(house keys.Values) [][]engine.Symbol {
	return tableRows(bareModes, house, func(r role, p power) engine.Symbol { return r.symbol(p, "") })
}

func symbolRows(house keys.Values) [][]engine.Symbol {
	return tableRows(symbols, house, func(r role, p power) engine.Symbol {
		return pressed(r, p, fmt.Sprintf("%d, %d", p.mode()+1, (p-firstSymbol)%symbolsEach+1))
	})
}

// tableRows has the modifier of each of these attacks against each of these defenses.
func tableRows(powers []power, house keys.Values, heading func(role, power) engine.Symbol) [][]engine.Symbol {
	rows := [][]engine.Symbol{engine.Row("Against")}
	for _, a := range powers {
		rows[0] = append(rows[0], heading(defense, a))
		row := []engine.Symbol{heading(attack, a)}
		for _, d := range powers {
			cell := engine.Symbol{Label: "0"}
			if n := modifier(a, d, house); n != 0 {
				cell.Label = signed(n)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
