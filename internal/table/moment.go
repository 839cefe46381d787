package table

import (
	"duelbox/engine"
	"duelbox/internal/duel"
)

// Moment is the table as the glass shows it now, for pages to follow. It never
// changes, and holds no seed and no choice that has not been revealed.
type Moment struct {
	// Name changes whenever the duel moves on. A request that gives an older
	// name is stale, and is refused.
	Name string
	// History has the steps that have been shown. Within one Name prefix up to
	// the dot, which stands for one duel, it only grows.
	History duel.History
	// Commands and CanUndo are for the GM. See duel.Duel.Commands.
	Commands []engine.Command
	CanUndo  bool

	// Countdown is 3, 2 or 1 before a reveal, and otherwise 0.
	Countdown int
	// Busy is set while the glass counts down or performs a step, and drops presses.
	Busy bool
	// Paused is set while the GM has stopped the table. Auto is set while the
	// box rolls on past each pause by itself.
	Paused, Auto bool
	// Warning is a few words about a fault, such as "not saving".
	Warning string

	// Convention is set in convention mode. Attract is then set while the duel
	// is the box playing itself, and Seconds is the time left to choose.
	Convention, Attract bool
	Seconds             int
	Leaders             []duel.Leader

	// Changed is closed when there is a newer moment.
	Changed <-chan struct{}

	views [2]engine.View
}

// View returns the duel as an audience may see it.
func (m *Moment) View(audience engine.Audience) engine.View { return m.views[audience] }
