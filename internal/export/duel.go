// Package export writes past duels, a convention day's figures and the backup
// of everything. It reads stored outcomes and runs no rules, so a later fix to
// a rule cannot rewrite a duel. Nothing that it writes holds a seed.
package export

import (
	"time"

	"duelbox/engine"
	"duelbox/internal/duel"
)

// Summary is a line in a list of duels.
type Summary struct {
	ID      uint64    `json:"id"`
	Rules   string    `json:"rules"`
	Names   [2]string `json:"names"`
	Started time.Time `json:"started"`
	Turns   int       `json:"turns"`
	// Winner is "left", "right", "draw" or "".
	Winner engine.Outcome `json:"winner"`
	Over   bool           `json:"over"`
	// Result says the same in words: "Aldric won in 11 turns".
	Result string      `json:"result"`
	Visit  *duel.Visit `json:"visit,omitempty"`
}

// Duel is a whole duel as an audience may see it.
type Duel struct {
	Summary
	// Setup is only for the GM.
	Setup   *engine.Setup `json:"setup,omitempty"`
	Entries []Entry       `json:"entries"`
}

// Entry is a step, with the fields of a duel.Entry.
type Entry struct {
	duel.Entry
	// Undone is set on a step that was later taken back.
	Undone bool `json:"undone,omitempty"`
	// Lines is its events in words, with every sum written out.
	Lines []string `json:"lines,omitempty"`
}
