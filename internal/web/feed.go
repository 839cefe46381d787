package web

import (
	"fmt"
	"sync"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/web/api"
)

// state is one duel as a page gets it.
type state struct {
	View       engine.View    `json:"view"`
	Countdown  int            `json:"countdown"`
	Busy       bool           `json:"busy"`
	Untold     display.Untold `json:"untold"`
	Paused     bool           `json:"paused"`
	Auto       bool           `json:"auto"`
	Convention bool           `json:"convention"`
	Attract    bool           `json:"attract"`
	Seconds    int            `json:"seconds"`
	Leaders    []duel.Leader  `json:"leaders,omitempty"`
	Match      string         `json:"match,omitempty"`
	GM         *controls      `json:"gm,omitempty"`
}

// controls is the part of a state that only the GM gets.
type controls struct {
	// ID is 0 for a duel that has not begun. A page sends At back with each command, so that a late one is refused.
	ID       uint64           `json:"id"`
	At       referee.At       `json:"at"`
	OnBox    bool             `json:"onBox"`
	Commands []engine.Command `json:"commands,omitempty"`
	CanUndo  bool             `json:"canUndo"`
	RealDice [2]bool          `json:"realDice"`
	Warning  string           `json:"warning,omitempty"`
}

func stateOf(now *referee.Snapshot, d *referee.Duel, audience engine.Audience) state {
	s := state{View: d.View(audience), Countdown: d.Countdown, Busy: d.Busy, Paused: d.Paused, Auto: d.Auto}
	if demo := now.Demo; d == now.OnBox {
		s.Convention, s.Attract, s.Seconds, s.Leaders = demo.On, demo.Attract, demo.Seconds, demo.Leaders
		s.Match = demo.Match
	} else {
		s.Seconds = demo.Clocks[d.Record.ID]
	}
	if audience == engine.Public {
		s.Untold = d.Keyframe.Untold
		return s
	}
	s.GM = &controls{
		ID: d.Record.ID, At: d.At(), OnBox: d == now.OnBox,
		Commands: d.Commands, CanUndo: d.CanUndo, RealDice: d.Place.Real, Warning: now.Warning,
	}
	if !now.Saving {
		s.GM.Warning = "not saving"
	}
	return s
}

// overview lists the open duels. For the GM it also has whatever does not belong to a single duel.
type overview struct {
	Duels []listed `json:"duels"`
	// Event changes whenever a convention's board does.
	Event string `json:"event"`
	// Lost lists the duels that could not be resumed.
	Lost       []referee.Lost `json:"lost,omitempty"`
	HoldRounds bool           `json:"holdRounds,omitempty"`
	Convention bool           `json:"convention,omitempty"`
	// Bots lists the opponents that the box can play as.
	Bots []string `json:"bots,omitempty"`
	// Revision is the roster's, and Undoable names the change to it that can be taken back.
	Revision uint64 `json:"revision,omitempty"`
	Undoable string `json:"undoable,omitempty"`
	// Campaign goes up with each change to house rules and encounters.
	Campaign int `json:"campaign,omitempty"`
}

// listed is a line in the list of open duels.
type listed struct {
	ID    uint64            `json:"id"`
	OnBox bool              `json:"onBox,omitempty"`
	Rules string            `json:"rules"`
	Names [2]string         `json:"names"`
	Track [2][]engine.Track `json:"tracks"`
	// Waits tells the GM what the duel waits for. It changes at every press, so the audience is not sent it.
	Waits string `json:"waits,omitempty"`
}

func overviewOf(now *referee.Snapshot, audience engine.Audience) overview {
	all := overview{Duels: []listed{}, Event: fmt.Sprint(now.Restores, ".", now.EventRevision)}
	if audience == engine.GM {
		all.Lost, all.HoldRounds, all.Revision, all.Undoable = now.Lost, now.HoldRounds, now.RosterRevision, now.Undoable
		all.Campaign, all.Convention, all.Bots = now.Campaign, now.Demo.On, engine.BotChoices
	}
	for _, d := range now.Open() {
		view := d.Settled(audience)
		left, right := view.Sides[engine.Left], view.Sides[engine.Right]
		line := listed{
			ID: d.Record.ID, OnBox: d == now.OnBox, Rules: view.Rules, Names: [2]string{left.Name, right.Name},
			Track: [2][]engine.Track{left.Tracks, right.Tracks},
		}
		if audience == engine.GM {
			line.Waits = view.WaitsFor()
		}
		all.Duels = append(all.Duels, line)
	}
	return all
}

// feed makes the events for one audience. Each is encoded once for a snapshot, however many pages get it.
type feed struct {
	referee  *referee.Referee
	audience engine.Audience

	mu      sync.Mutex
	of      *referee.Snapshot
	encoded map[part]event
}

// part identifies an event. With a duel and a range of steps it is a stretch of that duel's
// log, with only a duel it is that duel's state, and with neither it is the overview.
type part struct {
	duel     *referee.Duel
	from, to int
}

func (f *feed) once(now *referee.Snapshot, name part, encode func() event) event {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.of != now {
		f.of, f.encoded = now, map[part]event{}
	}
	if f.encoded[name] == nil {
		f.encoded[name] = encode()
	}
	return f.encoded[name]
}

func (f *feed) state(now *referee.Snapshot, d *referee.Duel) event {
	return f.once(now, part{duel: d}, func() event { return newEvent("state", stateOf(now, d, f.audience)) })
}

// log holds a duel's entries from a step on. One that cannot be read is left out.
func (f *feed) log(now *referee.Snapshot, d *referee.Duel, from int) event {
	return f.once(now, part{d, from, d.Record.Steps}, func() event {
		entries := []duel.Entry{}
		for i := from; i < d.Record.Steps; i++ {
			if entry, err := d.Entry(i, f.audience); err == nil {
				entries = append(entries, entry)
			}
		}
		return newEvent("log", entries)
	})
}

// reader is how far one page has got in a feed.
type reader struct {
	*feed
	stream *stream
	// id is the duel that the page follows, or 0 for whichever is on the box.
	id                      uint64
	serial                  uint64
	steps                   int
	sentState, sentOverview event
}

// restart tells a page to forget its log, because the next entries do not follow on from it.
var restart = newEvent("restart", 0)

// catchUp sends the new log entries, the state and the overview, and returns a
// channel that is closed when there is more.
func (r *reader) catchUp() <-chan struct{} {
	now, changed := r.referee.Watch()
	d := now.Find(r.id)
	if d == nil {
		d = now.OnBox
	}
	r.sendDuel(now, d)
	r.stream.update(&r.sentOverview, r.once(now, part{}, func() event { return newEvent("overview", overviewOf(now, r.audience)) }))
	return changed
}

func (r *reader) sendDuel(now *referee.Snapshot, d *referee.Duel) {
	// A page gets only the end of a long log, and can request earlier entries.
	if d.Serial != r.serial || d.Record.Steps-r.steps > api.LogPage {
		r.serial, r.steps, r.sentState = d.Serial, max(0, d.Record.Steps-api.LogPage), nil
		r.stream.write(restart)
	}
	if r.steps < d.Record.Steps {
		r.stream.write(r.log(now, d, r.steps))
		r.steps = d.Record.Steps
		// The moves are slow to list and change only with a step, so they are not part of each state.
		if r.audience == engine.GM {
			r.stream.write(newEvent("hands", handsOf(d)))
		}
	}
	r.stream.update(&r.sentState, r.state(now, d))
}

// handsOf returns the moves that the GM can choose from, for each seat that the box does not play.
func handsOf(d *referee.Duel) (hands [2]engine.Hand) {
	for _, seat := range engine.Seats {
		if d.Place.Bots[seat] == engine.Person {
			hands[seat] = d.Hand(seat, engine.GM)
		}
	}
	return hands
}

// follow keeps a page up to date with the duel that it names, or else with the one on the box.
func (f *feed) follow(s *stream) {
	r := reader{feed: f, stream: s, id: duelOf(s.request)}
	if r.id != 0 {
		// An empty command makes the referee load a closed duel. If there is no such duel, the page gets the one on the box.
		_, _ = f.referee.Play(s.request.Context(), referee.Request{At: referee.At{Duel: r.id}, By: referee.GM})
	}
	for s.await(r.catchUp(), nil) {
	}
}
