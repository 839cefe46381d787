package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

// outcome is what a step's events have come to for one seat.
type outcome struct {
	// symbol is what the seat showed, if one symbol stood against one.
	symbol engine.Symbol
	// open is set when symbol was chosen in the open, and waits for an answer.
	open bool
	sum  *engine.Sum
	// verdict is the latest headline about the seat.
	verdict string
	// ahead is set when sum won a contest.
	ahead bool
	// critical is the kind of any critical that the seat rolled.
	critical   engine.Kind
	lost, gain int
}

// outcomes can be indexed by Nobody.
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
			all[engine.Left].symbol, all[engine.Right].symbol = pair.Symbols[engine.Left], pair.Symbols[engine.Right]
			all[engine.Left].open, all[engine.Right].open = false, false
		}
	case engine.OpenChoice:
		own.symbol, own.open = e.Pairs[0].Symbols[e.Seat], true
	case engine.Rolled:
		for i, sum := range e.Sums {
			rolled := &all[sum.Seat]
			rolled.sum, rolled.verdict, rolled.ahead = &e.Sums[i], "", len(e.Sums) > 1 && sum.Seat == e.Seat
			rolled.open = false
			if e.Seat == engine.Nobody {
				rolled.verdict = string(e.Title)
			}
		}
		own.verdict = string(e.Title)
	case engine.CriticalHit, engine.CriticalMiss:
		own.critical, own.verdict, own.open = e.Kind, string(e.Title), false
		if own.sum == nil && len(e.Sums) > 0 {
			own.sum = &e.Sums[0]
		}
	case engine.Note:
		own.verdict = cmp.Or(string(e.Title), own.verdict)
	case engine.Loss:
		own.lost += e.Amount
	case engine.Gain:
		own.gain, own.verdict = own.gain+e.Amount, cmp.Or(string(e.Title), own.verdict)
	}
}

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

func total(sum engine.Sum) string { return engine.Shown(sum.Total, sum.Hidden) }

// target writes what a sum needed, as "≤16", or nothing.
func target(sum engine.Sum) string {
	if sum.Target == nil {
		return ""
	}
	sign := map[string]string{"at most": "≤", "at least": "≥"}[sum.Target.Label]
	return sign + engine.Shown(sum.Target.Value, sum.Target.Hidden)
}

// The rows of a half that shows a sum.
const (
	totalRow   = 33
	verdictRow = 48
)

// sum draws a seat's arithmetic over its total, with a line of words beneath.
func (h half) sum(o outcome, words string) {
	if o.sum == nil {
		h.paragraph(stageTop, footRow-stageTop, words)
		return
	}
	terms := arithmetic(*o.sum)
	if len(narrow.text(terms)) > len(h.bitmap) && len(o.sum.Terms) > 1 {
		terms = strings.ReplaceAll(terms, " ", "")
	}
	h.say(stageTop, terms)
	number := big.text(total(*o.sum))
	if len(o.sum.Terms) > 1 {
		number = beside(3, big.text("="), number)
	}
	if o.ahead {
		number = number.plate(big.capitals + 2)
	}
	if needed := target(*o.sum); needed != "" {
		// "Needs" keeps a failed roll from reading as a false statement.
		aside := make(bitmap, len(narrow.text("needs")))
		aside.centre(-1, narrow.text("needs"))
		aside.centre(7, fit(needed, len(aside)))
		number = beside(4, number, aside)
	}
	h.centre(totalRow-1, number)
	h.say(verdictRow, words)
}

// recap draws a seat's outcome in the rows above the legend. Its symbol is
// shrunk, so as not to be taken for part of the legend.
func (h half) recap(o outcome) {
	if o.symbol.Icon != (engine.Icon{}) {
		small := fromIcon(o.symbol.Icon).shrunk()
		h.outer(stageTop+1, small)
		h = h.after(len(small) + 2)
	}
	var rolled bitmap
	if o.sum != nil {
		rolled = beside(1, plain.text(total(*o.sum)), plain.text(criticalMarks[o.critical]))
		h.outer(stageTop+3, rolled)
	}
	h = h.after(len(rolled) + 2)
	h.outer(stageTop+1, fitLarge(o.change(), len(h.bitmap)-4, bold).down(1).plate(bold.capitals+4))
}

// brief is a seat's outcome in one line.
func (o outcome) brief() string {
	words := criticalMarks[o.critical]
	if o.sum != nil {
		words += " =" + total(*o.sum)
	}
	if o.lost > 0 {
		words += fmt.Sprint(" lost ", o.lost)
	}
	return strings.TrimSpace(words)
}

// summary is the few words that go under a seat's sum once the step is over.
func (o outcome) summary() string {
	words := o.verdict
	if o.lost > 0 && words == "" {
		words = fmt.Sprint("Loses ", o.lost)
	}
	return strings.TrimSpace(criticalMarks[o.critical] + " " + words)
}
