// Package cards makes the printed things that go with the box: button labels,
// a reference card for each ruleset, and a hood for each player's hand.
package cards

import (
	"bytes"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

// Paper is a size of sheet.
type Paper string

// The sizes of sheet.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// Houses holds a campaign's checked house rules, by the name of the ruleset.
type Houses map[string]keys.Values

// PDF returns all the pages, with the names and numbers of any house rules.
func PDF(paper Paper, houses Houses) ([]byte, error) {
	buttons, err := defaultPrompts(houses)
	if err != nil {
		return nil, err
	}
	s := newSheet(paper)
	s.labels(buttons)
	s.references(rulesets.All, houses)
	s.templates()
	for _, seat := range engine.Seats {
		s.hood(seat, buttons[seat])
	}
	var out bytes.Buffer
	err = s.pdf.Output(&out)
	return out.Bytes(), err
}

// defaultPrompts is what each player's buttons mean when the box is first switched on.
func defaultPrompts(houses Houses) (prompts [2]engine.Prompt, err error) {
	rules := rulesets.All[0]
	setup := duelfile.Example(rules)
	setup.House = houses[rules.Name]
	if setup, err = rules.Resolve(setup, nil); err != nil {
		return prompts, err
	}
	state, err := rules.New(setup)
	if err != nil {
		return prompts, err
	}
	return [2]engine.Prompt{state.Prompt(engine.Left), state.Prompt(engine.Right)}, nil
}
