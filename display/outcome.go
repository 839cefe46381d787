package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
)

// outcome sums up a step's events for one seat.
type outcome struct {
	// symbol is what the seat revealed, if each seat revealed just one.
	symbol engine.Symbol
	// strikes is set when symbol got through, and note is what that was worth.
	strikes bool
	note    string
	// deflected is the headline of a deflection.
	deflected string
	// open is set when symbol was chosen in the open, and waits for an answer.
	open bool
	sum  *engine.Sum
	// terms, unless 0, is how many of sum's terms have been added so far.
	terms int
	// verdict is the latest headline about the seat.
	verdict string
	// ahead is set when sum won a contest.
	ahead bool
	// critical is the kind of any critical that the seat rolled.
	critical   engine.Kind
	lost, gain int
}

// outcomes has each seat's outcome, and a third for the events about Nobody.
type outcomes [3]outcome

func outcomesOf(events []engine.Event) outcomes {
	var all outcomes
	for _, e := range events {
		all.add(e)
	}
	return all
}

func (all *outcomes) add(e engine.Event) {
	own := &all[e.Seat]
	switch e.Kind {
	case engine.Reveal:
		if len(e.Pairs) == 1 {
			pair := e.Pairs[0]
			for _, seat := range engine.Seats {
				all[seat] = outcome{symbol: pair.Symbols[seat], strikes: pair.From == seat}
				if pair.From != seat.Other() {
					all[seat].note = string(pair.Note)
				} else {
					all[seat].note = string(pair.Toll)
				}
			}
		}
	case engine.OpenChoice:
		own.symbol, own.open = e.Pairs[0].Symbols[e.Seat], true
	case engine.Deflection:
		own.deflected, own.verdict = string(e.Title), string(e.Title)
	case engine.Rolled:
		for i, sum := range e.Sums {
			rolled := &all[sum.Seat]
			rolled.roll(&e.Sums[i])
			if !rolled.pictured() {
				rolled.deflected = "" // it was an earlier roll's
			}
			rolled.verdict, rolled.ahead = "", contest(e) && sum.Seat == e.Seat
			if contest(e) {
				rolled.lost, rolled.gain = 0, 0 // they were the last contest's
			}
			if e.Seat == engine.Nobody {
				rolled.verdict = string(e.Title)
			}
		}
		if own.verdict = string(e.Title); own.open {
			own.symbol, own.open = engine.Symbol{}, false // what the roll did to this seat takes its place
		}
	case engine.CriticalHit, engine.CriticalMiss:
		own.critical, own.verdict = e.Kind, string(e.Title)
		if own.sum == nil && len(e.Sums) > 0 {
			own.roll(&e.Sums[0])
		}
	case engine.Note:
		own.verdict = cmp.Or(string(e.Title), own.verdict)
	case engine.Loss:
		own.lost += e.Amount
	case engine.Gain:
		own.gain, own.verdict = own.gain+e.Amount, cmp.Or(string(e.Title), own.verdict)
	}
}

// changed reports whether either seat has lost or gained anything.
func (all *outcomes) changed() bool {
	return all[engine.Left].change() != "" || all[engine.Right].change() != ""
}

// contest reports whether an event is both seats' rolls against each other.
func contest(e engine.Event) bool { return e.Kind == engine.Rolled && len(e.Sums) > 1 }

// roll records a sum, which takes the place of a choice made in the open.
func (o *outcome) roll(sum *engine.Sum) {
	if o.sum = sum; o.open {
		o.symbol, o.open = engine.Symbol{}, false
	}
}

// pictured reports whether the seat revealed a symbol that has a picture.
func (o outcome) pictured() bool { return o.symbol.Icon != engine.Icon{} }

// change is the seat's gain or else its loss, with its sign, or "".
func (o outcome) change() string {
	switch {
	case o.gain > 0:
		return fmt.Sprintf("%+d", o.gain)
	case o.lost > 0:
		return fmt.Sprint(-o.lost)
	}
	return ""
}

var criticalMarks = map[engine.Kind]string{engine.CriticalHit: "★", engine.CriticalMiss: "✗"}

// arithmetic writes a sum's terms as "14 + 9 +6": a die and a score, and then
// the modifiers. A sum of one term is named instead.
func arithmetic(sum engine.Sum) string {
	if len(sum.Terms) == 1 {
		if term := sum.Terms[0]; term.Sides > 0 {
			return fmt.Sprintf("%s d%d", sentence(sum.Label), term.Sides)
		}
		return sentence(sum.Label)
	}
	var b strings.Builder
	for i, term := range sum.Terms {
		sign := " +"
		if i > 0 && term.Value < 0 {
			sign, term.Value = " -", -term.Value
		}
		if i > 0 {
			b.WriteString(sign)
		}
		if i == 1 {
			b.WriteString(" ")
		}
		b.WriteString(engine.Shown(term.Value, term.Hidden))
	}
	return b.String()
}

// partialSum returns the sum of the first few terms.
func partialSum(sum engine.Sum, terms int) engine.Sum {
	part := engine.Add(sum.Seat, sum.Label, sum.Terms[:terms]...)
	part.Hidden = slices.ContainsFunc(part.Terms, func(t engine.Term) bool { return t.Hidden })
	return part
}

func total(sum engine.Sum) string { return engine.Shown(sum.Total, sum.Hidden) }

// equation writes a whole sum on a line: "14 + 9 +6 = 29", or "d20: 7".
func equation(sum engine.Sum) string {
	if len(sum.Terms) == 1 {
		return cmp.Or(sum.Terms[0].Label, sentence(sum.Label)) + ": " + total(sum)
	}
	return arithmetic(sum) + " = " + total(sum)
}

// target writes what a sum needed, as "≤16", or nothing.
func target(sum engine.Sum) string {
	if sum.Target == nil {
		return ""
	}
	sign := map[string]string{"at most": "≤", "at least": "≥"}[sum.Target.Label]
	return sign + engine.Shown(sum.Target.Value, sum.Target.Hidden)
}

// brief is a seat's outcome in one line.
func (o outcome) brief() string {
	words := criticalMarks[o.critical]
	switch known := o.sum != nil && !o.sum.Hidden; {
	case known && o.lost > 0:
		words += fmt.Sprint(" ", o.sum.Total, ": lost ", o.lost)
	case known:
		words += fmt.Sprint(" Rolled ", o.sum.Total)
	case o.lost > 0:
		words += fmt.Sprint(" Lost ", o.lost)
	}
	return strings.TrimSpace(words)
}

// summary is the seat's latest headline, after the mark of any critical.
func (o outcome) summary() string {
	return strings.TrimSpace(criticalMarks[o.critical] + " " + o.verdict)
}
