// Package cards makes the printed things that go with the box: button labels,
// a reference card for each ruleset, and a hood for each player's hand.
package cards

import (
	"bytes"

	"duelbox/engine"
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

// PDF returns all the pages.
func PDF(paper Paper) ([]byte, error) {
	buttons, err := defaultPrompt()
	if err != nil {
		return nil, err
	}
	s := newSheet(paper)
	s.labels(buttons)
	s.references(rulesets.All)
	for _, seat := range engine.Seats {
		s.hood(seat, buttons)
	}
	var out bytes.Buffer
	err = s.pdf.Output(&out)
	return out.Bytes(), err
}

// defaultPrompt is what a player's buttons mean when the box is first switched on.
func defaultPrompt() (engine.Prompt, error) {
	rules := rulesets.All[0]
	setup, err := rules.Resolve(duelfile.Example(rules), nil)
	if err != nil {
		return engine.Prompt{}, err
	}
	state, err := rules.New(setup)
	if err != nil {
		return engine.Prompt{}, err
	}
	return state.Prompt(engine.Left), nil
}
