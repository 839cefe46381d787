package engine

import "slices"

// Audience is who a view is for.
type Audience uint8

// The audiences. Only the GM sees a hidden duelist's numbers.
const (
	Public Audience = iota
	GM
)

// Hidden says whose numbers are hidden. It is indexed by Seat, and is false for Nobody.
type Hidden [3]bool

// Any reports whether either duelist is hidden.
func (h Hidden) Any() bool { return h[Left] || h[Right] }

// Either returns a hidden seat, if there is one. It is the owner to give a number
// that is worked out from both seats' own, so that hiding either hides the number.
func (h Hidden) Either() Seat {
	if h[Right] {
		return Right
	}
	return Left
}

// For returns the view as an audience may see it. Nothing is shown to anyone
// without passing through here.
func (v View) For(audience Audience) View {
	var hidden Hidden
	if audience == Public {
		hidden = Hidden{v.Sides[Left].Hidden, v.Sides[Right].Hidden}
	}
	for _, seat := range Seats {
		if hidden[seat] && v.Sides[seat].Covert {
			v.Winner = Undecided
		}
		v.Sides[seat] = hidden.side(seat, v.Sides[seat])
	}
	if v.Die != nil && hidden[v.Die.Seat] {
		die := *v.Die
		if die.Number, die.After = 0, 0; die.Private {
			die.Sides = 0
		}
		v.Die = &die
	}
	if hidden.Any() {
		v.Notes = nil
	}
	v.Notes = mapped(v.Notes, hidden.text)
	v.Events = mapped(slices.DeleteFunc(slices.Clone(v.Events), hidden.withholds), hidden.event)
	return v
}

func (h Hidden) side(seat Seat, side Side) Side {
	side.Marks = mapped(side.Marks, h.text)
	side.Tracks = mapped(side.Tracks, func(t Track) Track {
		if h[seat] && t.Style != Tally || t.Shared && h.Any() {
			t.Value, t.Full, t.Min, t.Hidden = 0, 0, 0, true
		}
		return t
	})
	if !h[seat] {
		return side
	}
	side.Covert = false
	if side.Prompt != nil {
		prompt := *side.Prompt
		prompt.Options = mapped(prompt.Options, unbarred)
		side.Prompt = &prompt
	}
	return side
}

// unbarred offers a move whether or not it can be paid for.
func unbarred(o Option) Option {
	o.Barred, o.More = false, mapped(o.More, unbarred)
	return o
}

func (h Hidden) withholds(e Event) bool {
	switch e.Reach {
	case Private:
		return h.Any()
	case Covert:
		return h[e.Seat]
	case Cover:
		return !h[e.Seat]
	}
	return false
}

func (h Hidden) event(e Event) Event {
	e.Reach, e.Cue = Everyone, Cue{}
	e.Title, e.Text = h.text(e.Title), h.text(e.Text)
	e.Sums = mapped(e.Sums, h.sum)
	e.Pairs = mapped(e.Pairs, func(p Pair) Pair {
		p.Note, p.Toll = h.text(p.Note), h.text(p.Toll)
		return p
	})
	return e
}

// sum folds every hidden term into one. A hidden duelist's sum always gets
// that term, so that not even the number of terms tells anything.
func (h Hidden) sum(s Sum) Sum {
	shown := slices.DeleteFunc(slices.Clone(s.Terms), func(t Term) bool { return h[t.Owner] })
	if len(shown) < len(s.Terms) || h[s.Seat] {
		at := len(shown)
		if len(s.Terms) > 0 && h[s.Terms[0].Owner] {
			at = 0
		}
		shown = slices.Insert(shown, at, Term{Owner: s.Seat, Hidden: true})
		s.Terms, s.Total, s.Hidden = shown, 0, true
	}
	if s.Target != nil && h[s.Target.Owner] {
		s.Target = &Term{Label: s.Target.Label, Owner: s.Target.Owner, Hidden: true}
	}
	return s
}

func mapped[T any](items []T, change func(T) T) []T {
	if len(items) == 0 {
		return nil
	}
	changed := make([]T, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
