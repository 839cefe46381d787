package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Log collects the events of a step. A nil *Log ignores them.
type Log struct{ Events []Event }

// Add records an event.
func (l *Log) Add(e Event) {
	if l != nil {
		l.Events = append(l.Events, e)
	}
}

// Kind is what sort of thing happened.
type Kind string

// The kinds of event, and the fields that each one fills in beside Text.
const (
	Reveal       Kind = "reveal"        // Pairs; Seat has the better of it, or is Nobody
	OpenChoice   Kind = "open-choice"   // Seat chose in the open: one Pair, with that seat's symbol only
	Deflection   Kind = "deflection"    // Seat's blow came to nothing: Title
	Rolled       Kind = "rolled"        // one of Sums, or both seats' in a contest that Seat won; Title is what it means for Seat
	CriticalHit  Kind = "critical-hit"  // Seat rolled it; Title is the result, and Sums any roll on its table
	CriticalMiss Kind = "critical-miss" // likewise
	Loss         Kind = "loss"          // Seat lost Amount, before any floor
	Gain         Kind = "gain"          // Seat gained Amount
	Foresight    Kind = "foresight"     // Seat will see the other's next choice
	Spoil        Kind = "spoil"         // Seat spent its win: Title, and Sums for any duration
	Note         Kind = "note"          // anything else; the screen shows it if it has a Title
	Result       Kind = "result"        // Seat won, or Nobody did. Not made by rulesets
	Correction   Kind = "correction"    // a GM's command. Not made by rulesets
	Undo         Kind = "undo"          // a step was taken back. Not made by rulesets
	Outside      Kind = "outside"       // Seat's numbers were changed by another duel or an edit. Not made by rulesets
)

// Reach is who may see an event when a duelist's numbers are hidden.
type Reach string

// The reaches. With nobody hidden, everyone sees every event but a Cover.
const (
	Everyone Reach = ""
	Private  Reach = "private" // only the GM, if either duelist is hidden
	Covert   Reach = "covert"  // only the GM, if Seat is hidden
	Cover    Reach = "cover"   // only the public, and only if Seat is hidden: it stands in for Covert events
)

// Event is one thing that happened, in shapes that every screen can show.
type Event struct {
	Kind Kind `json:"kind"`
	Seat Seat `json:"seat"`
	// Title is a headline for the screen, of about 16 letters at most. It is
	// about Seat, and reads rightly after that seat's name.
	Title Text `json:"title,omitempty"`
	// Text is a sentence for the log. It does not repeat Sums.
	Text   Text   `json:"text,omitempty"`
	Pairs  []Pair `json:"pairs,omitempty"`
	Sums   []Sum  `json:"sums,omitempty"`
	Amount int    `json:"amount,omitempty"`
	Reach  Reach  `json:"reach,omitempty"`
	// Cue asks for a line of narration, which the duel's log puts in Narration.
	Cue       Cue    `json:"cue,omitzero"`
	Narration string `json:"narration,omitempty"`
}

// Pair is a symbol of each seat's, shown against each other.
type Pair struct {
	Symbols [2]Symbol `json:"symbols"`
	// From is the seat whose symbol strikes the other's, or Nobody.
	From Seat `json:"from"`
	// Note is a few letters between the two, such as "+6" or "half".
	Note Text `json:"note,omitempty"`
	// Toll is what the strike costs the other seat whatever the dice say, such as "-2".
	Toll Text `json:"toll,omitempty"`
}

// Sum is a roll with its arithmetic.
type Sum struct {
	Seat  Seat   `json:"seat"`
	Label string `json:"label"`
	Terms []Term `json:"terms"`
	Total int    `json:"total"`
	// Hidden is set when a term is, and Total is then 0.
	Hidden bool `json:"hidden,omitempty"`
	// Target is the number that the total was tested against, if any, and its
	// label says how: "at most" or "at least".
	Target *Term `json:"target,omitempty"`
}

// Term is one number in a sum.
type Term struct {
	Label string `json:"label"`
	Value int    `json:"value"`
	// Sides is the size of the die that showed Value, or 0.
	Sides int `json:"sides,omitempty"`
	// Owner is the duelist whose numbers this gives away, or Nobody.
	Owner  Seat `json:"owner"`
	Hidden bool `json:"hidden,omitempty"`
}

// Face is a die that anyone may see.
func Face(sides, face int) Term {
	return Term{Label: fmt.Sprint("d", sides), Value: face, Sides: sides, Owner: Nobody}
}

// Opposed is a die that this seat rolls against the other's. Anyone who saw it
// and knew who won could work out this seat's numbers, so it is hidden with them.
// Naturals are faces that are shown all the same, such as a critical 20.
func (s Seat) Opposed(sides, face int, naturals ...int) Term {
	term := Face(sides, face)
	if !slices.Contains(naturals, face) {
		term.Owner = s
	}
	return term
}

// Plain is a number that anyone may see.
func Plain(label string, value int) Term { return Term{Label: label, Value: value, Owner: Nobody} }

// Term is one of this seat's own numbers, or one worked out from them.
func (s Seat) Term(label string, value int) Term { return Term{Label: label, Value: value, Owner: s} }

// Add makes a sum of the terms.
func Add(seat Seat, label string, terms ...Term) Sum {
	sum := Sum{Seat: seat, Label: label, Terms: terms}
	for _, term := range terms {
		sum.Total += term.Value
	}
	return sum
}

// Against returns the sum with a target.
func (s Sum) Against(target Term) Sum {
	s.Target = &target
	return s
}

// String writes the arithmetic out: "14 (d20) + 9 (Power) = 23".
func (s Sum) String() string {
	var b strings.Builder
	for i, term := range s.Terms {
		if i > 0 && term.Value < 0 {
			term.Value = -term.Value
			b.WriteString(" - ")
		} else if i > 0 {
			b.WriteString(" + ")
		}
		b.WriteString(Shown(term.Value, term.Hidden))
		if term.Label != "" {
			fmt.Fprintf(&b, " (%s)", term.Label)
		}
	}
	if len(s.Terms) > 1 {
		b.WriteString(" = " + Shown(s.Total, s.Hidden))
	}
	if s.Target != nil {
		fmt.Fprintf(&b, ", needing %s %s", s.Target.Label, Shown(s.Target.Value, s.Target.Hidden))
	}
	return b.String()
}

// Shown spells a number, or "?" for a hidden one.
func Shown(value int, hidden bool) string {
	if hidden {
		return "?"
	}
	return fmt.Sprint(value)
}
