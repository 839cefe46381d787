package web

import (
	"bytes"
	"strings"
	"sync"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/table"
)

// logChunk is how many entries go in one event, so that catching up needs little memory.
const logChunk = 64

// state is a moment as a page gets it.
type state struct {
	View       engine.View    `json:"view"`
	Countdown  int            `json:"countdown"`
	Busy       bool           `json:"busy"`
	Untold     display.Untold `json:"untold"`
	Paused     bool           `json:"paused"`
	Convention bool           `json:"convention"`
	Attract    bool           `json:"attract"`
	Seconds    int            `json:"seconds"`
	Leaders    []duel.Leader  `json:"leaders,omitempty"`
	GM         *controls      `json:"gm,omitempty"`
}

// controls is the part of a state that only the GM gets.
type controls struct {
	// At names the moment, for requests to quote.
	At       string           `json:"at"`
	Commands []engine.Command `json:"commands,omitempty"`
	CanUndo  bool             `json:"canUndo"`
	Auto     bool             `json:"auto"`
	RealDice [2]bool          `json:"realDice"`
	Warning  string           `json:"warning,omitempty"`
}

func stateOf(m *table.Moment, audience engine.Audience) state {
	s := state{
		View: m.View(audience), Countdown: m.Countdown, Busy: m.Busy, Paused: m.Paused,
		Convention: m.Convention, Attract: m.Attract, Seconds: m.Seconds, Leaders: m.Leaders,
	}
	if audience == engine.Public {
		s.Untold = m.Untold
	} else {
		s.GM = &controls{
			At: m.Name, Commands: m.Commands, CanUndo: m.CanUndo, Auto: m.Auto,
			RealDice: m.History.Last().Place.Real, Warning: m.Warning,
		}
	}
	return s
}

// logEvent holds a moment's entries from one step up to another. Step 0 starts a new log.
func logEvent(m *table.Moment, audience engine.Audience, from, to int) event {
	entries := make([]duel.Entry, 0, to-from)
	for i := from; i < to; i++ {
		entries = append(entries, m.History.Entry(i, audience))
	}
	return newEvent("log", entries)
}

// duelOf returns a name that lasts as long as the moment's history only grows.
func duelOf(m *table.Moment) string {
	name, _, _ := strings.Cut(m.Name, ".")
	return name
}

// frame is a moment encoded for one audience.
type frame struct {
	moment *table.Moment
	state  event
	// log holds the entries since the frame before, which start at step from.
	log  event
	from int
}

// feed encodes each moment once, when the first page asks for it.
type feed struct {
	table    *table.Table
	audience engine.Audience

	mu   sync.Mutex
	last *frame
}

func (f *feed) now() *frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	m := f.table.Now()
	if f.last != nil && f.last.moment == m {
		return f.last
	}
	next := &frame{moment: m, state: newEvent("state", stateOf(m, f.audience))}
	if f.last != nil && duelOf(f.last.moment) == duelOf(m) {
		next.from = len(f.last.moment.History.Steps)
	}
	if steps := len(m.History.Steps); next.from < steps && steps-next.from <= logChunk {
		next.log = logEvent(m, f.audience, next.from, steps)
	}
	f.last = next
	return next
}

// reader is how far one page has got in a feed.
type reader struct {
	*feed
	stream *stream
	state  event
	duel   string
	steps  int
}

// catchUp sends the new log entries and then the state, and returns their moment.
func (r *reader) catchUp() *table.Moment {
	frame := r.now()
	m := frame.moment
	if name := duelOf(m); name != r.duel {
		r.duel, r.steps, r.state = name, 0, nil
	}
	if frame.log != nil && frame.from == r.steps {
		r.stream.write(frame.log)
		r.steps = len(m.History.Steps)
	}
	for r.steps < len(m.History.Steps) && !r.stream.failed {
		to := min(r.steps+logChunk, len(m.History.Steps))
		r.stream.write(logEvent(m, r.audience, r.steps, to))
		r.steps = to
	}
	r.show(frame)
	return m
}

// show sends the state, unless it looks the same as the last one.
func (r *reader) show(frame *frame) {
	if bytes.Equal(frame.state, r.state) {
		r.stream.write(nil) // which still ends the stream of a page that has lost its session
		return
	}
	r.stream.write(frame.state)
	r.state = frame.state
}

// follow sends a page every moment and the log.
func (f *feed) follow(s *stream) {
	r := reader{feed: f, stream: s}
	for alive := true; alive; {
		_, alive = await[struct{}](s, r.catchUp().Changed, nil)
	}
}
