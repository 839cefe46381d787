package virtualtest

import (
	"io/fs"
	"slices"
	"sync"
	"time"

	"duelbox/hw"
)

// socket is what is plugged into the board, of one kind.
type socket[T comparable] struct {
	changed chan struct{}
	mu      sync.Mutex
	plugged []T
}

func newSocket[T comparable]() *socket[T] { return &socket[T]{changed: make(chan struct{}, 1)} }

func (s *socket[T]) Changed() <-chan struct{} { return s.changed }

func (s *socket[T]) set(device T, plugged bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.plugged = slices.DeleteFunc(s.plugged, func(d T) bool { return d == device }); plugged {
		s.plugged = append(s.plugged, device)
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *socket[T]) all() []T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.plugged)
}

// Pad is a gamepad or a keyboard. Its axes run from 0 to 255.
type Pad struct {
	info hw.PadInfo
	in   *socket[*Pad]

	mu     sync.Mutex
	reader *padReader
}

// PlugPad plugs in a gamepad, or else a keyboard.
func (b *Board) PlugPad(port string, gamepad bool) *Pad {
	p := &Pad{info: hw.PadInfo{Path: port, Port: port, Name: "a virtual pad", Gamepad: gamepad}, in: b.pads}
	b.pads.set(p, true)
	return p
}

// Unplug takes the pad out for good.
func (p *Pad) Unplug() {
	if r := p.open(); r != nil {
		_ = r.Close()
	}
	p.in.set(p, false)
}

// Send gives events to whoever has the pad open.
func (p *Pad) Send(events ...hw.PadEvent) {
	if r := p.open(); r != nil {
		select {
		case r.events <- events:
		case <-r.closed:
		}
	}
}

// Set puts a key down or up.
func (p *Pad) Set(code uint16, down bool) {
	event := hw.PadEvent{Type: hw.KeyEvent, Code: code}
	if down {
		event.Value = 1
	}
	p.Send(event)
}

// Press holds a key for 40 ms, releases it, and returns 40 ms later.
func (p *Pad) Press(code uint16) {
	for _, down := range []bool{true, false} {
		p.Set(code, down)
		time.Sleep(40 * time.Millisecond)
	}
}

// State reports whether the box has the pad open, and whether it has grabbed it.
func (p *Pad) State() (open, grabbed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.reader != nil, p.reader != nil && p.reader.grabbed
}

func (p *Pad) open() *padReader {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.reader
}

type padPort struct{ *socket[*Pad] }

func (s padPort) List() (infos []hw.PadInfo) {
	for _, p := range s.all() {
		infos = append(infos, p.info)
	}
	return infos
}

func (s padPort) Open(info hw.PadInfo) (hw.Pad, error) {
	for _, p := range s.all() {
		if p.info == info {
			r := &padReader{pad: p, events: make(chan []hw.PadEvent), closed: make(chan struct{})}
			p.mu.Lock()
			p.reader = r
			p.mu.Unlock()
			return r, nil
		}
	}
	return nil, fs.ErrNotExist
}

// padReader is a pad that the box has opened.
type padReader struct {
	pad     *Pad
	events  chan []hw.PadEvent
	closed  chan struct{}
	grabbed bool // under the pad's lock
}

func (r *padReader) Read() ([]hw.PadEvent, error) {
	select {
	case events := <-r.events:
		return events, nil
	case <-r.closed:
		return nil, fs.ErrClosed
	}
}

func (*padReader) Range(uint16) (least, most int32, err error) { return 0, 255, nil }

func (r *padReader) Grab(on bool) error {
	r.pad.mu.Lock()
	defer r.pad.mu.Unlock()
	r.grabbed = on
	return nil
}

func (r *padReader) Close() error {
	r.pad.mu.Lock()
	defer r.pad.mu.Unlock()
	if r.pad.reader == r {
		r.pad.reader = nil
		close(r.closed)
	}
	return nil
}
