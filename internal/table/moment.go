package table

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Moment is the table as the screen shows it now, for pages to follow. It never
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
	// Busy is set while the screen counts down or performs a step, and drops presses.
	Busy bool
	// Untold is the part of the view that the screen has not come to yet.
	Untold display.Untold
	// Paused is set while the GM has stopped the table. Auto is set while the
	// box rolls on past each pause by itself.
	Paused, Auto bool
	// Legend says what the buttons do.
	Legend Legend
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

func (m *Moment) asksInSecret() bool {
	view := m.View(engine.Public)
	return slices.ContainsFunc(view.Sides[:], func(s engine.Side) bool { return s.Prompt != nil && !s.Prompt.Open })
}

func (t *Table) momentName() string {
	return fmt.Sprintf("%d-%d.%d", t.duel.Record.ID, t.serial, len(t.duel.Steps))
}

// moment describes the table now.
func (t *Table) moment() *Moment {
	var m Moment
	if t.show.countingDown() {
		m = *t.show.held
	} else {
		m = Moment{Name: t.momentName(), History: t.duel.History}
		m.History.Record.Seed = 0
		if !t.visit.attract {
			m.Commands, m.CanUndo = t.duel.Commands(), t.duel.CanUndo() && !t.settings.Convention
		}
		for _, audience := range []engine.Audience{engine.Public, engine.GM} {
			m.views[audience] = t.duel.View(audience)
			for _, seat := range engine.Seats {
				m.views[audience].Sides[seat].Entered = len(t.players[seat].presses)
			}
		}
	}
	if m.Countdown, m.Busy = t.show.countdown, t.show.running(); m.Busy {
		m.Untold = t.show.beats[0].Untold
	}
	m.Paused, m.Auto, m.Warning = t.paused, t.auto, t.warning()
	if t.settings.Convention {
		m.Convention, m.Attract, m.Seconds, m.Leaders = true, t.visit.attract, t.visit.secondsShown(), t.settings.Leaders
	}
	return &m
}

// headStart is how long the light and the screen have to answer a press before
// the pages are told, since many viewers would otherwise get in their way.
const headStart = 20 * time.Millisecond

// publish makes m the current moment, unless the pages would see no difference.
func (t *Table) publish(m *Moment) {
	if last := t.Now(); last != nil && reflect.DeepEqual(last.outline(), m.outline()) {
		return
	}
	superseded := t.changed
	t.changed = make(chan struct{})
	m.Changed = t.changed
	t.now.Store(m)
	switch {
	case superseded == nil:
	case t.pressed:
		time.AfterFunc(headStart, func() { close(superseded) })
	default:
		close(superseded)
	}
}

// outline is the moment without the parts that follow from its name.
func (m *Moment) outline() Moment {
	outline := *m
	outline.History, outline.Changed, outline.views = duel.History{}, nil, [2]engine.View{}
	for seat, side := range m.views[engine.GM].Sides {
		outline.views[engine.GM].Sides[seat] = engine.Side{Entered: side.Entered, Locked: side.Locked, Again: side.Again}
	}
	return outline
}
