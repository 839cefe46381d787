package engine

import "strings"

// Script makes lines for the GM to read aloud. A line is one phrase from each
// part, joined with spaces. In a phrase, {actor} and {other} are the duelists'
// names, and {own} and {theirs} what each of them used. Lines hold no numbers.
type Script struct {
	// Name is unique within a ruleset.
	Name  string
	Parts [][]string
}

// Cue asks for the next line of a script.
type Cue struct {
	Name        string `json:"name"`
	script      *Script
	own, theirs string
}

// Cue asks for a line about the event's seat. Own and theirs fill in {own} and {theirs}.
func (s *Script) Cue(own, theirs string) Cue { return Cue{s.Name, s, own, theirs} }

// Lines is how many different lines the cue's script holds.
func (c Cue) Lines() int {
	lines := 1
	for _, part := range c.script.Parts {
		lines *= len(part)
	}
	return lines
}

// Line returns the script's nth line. No line comes twice before all have
// come, and neighbours differ in nearly every part.
func (c Cue) Line(n int, actor, other string) string {
	phrases := make([]string, len(c.script.Parts))
	shift := 0
	for i, part := range c.script.Parts {
		shift += n % len(part)
		n /= len(part)
		phrases[i] = part[shift%len(part)]
	}
	return strings.NewReplacer("{actor}", actor, "{other}", other, "{own}", c.own, "{theirs}", c.theirs).
		Replace(strings.Join(phrases, " "))
}
