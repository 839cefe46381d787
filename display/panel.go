package display

import (
	"cmp"
	"strings"

	"duelbox/engine"
)

// A panel is one seat's half of the stage. It fills up during a step: first a symbol or sum at
// the outer edge, and then its result beside that. Each part stays where it first appears.
const (
	totalRow   = 33
	verdictRow = 48
	largeIcon  = 2 * engine.IconSize
	// asideWidth is the width of the aside: the part of a panel nearest the middle, where the result goes.
	asideWidth = 26
)

// panel draws a seat's outcome. With a sum and no picture it leaves the foot
// free, and has room for a line of words.
func (h half) panel(o outcome, words string) {
	switch {
	case o.pictured():
		h.symbol(o)
	case o.sum != nil:
		h.sum(o, words)
	case o.change() != "":
		h.aside().centre(totalRow-1, o.changeBadge())
		h.line(verdictRow, words)
	case o.symbol.Label != "":
		h.writeLarge(totalRow, o.symbol.Label, big)
		h.writeCentred(verdictRow+2, cmp.Or(words, o.note))
	default:
		h.paragraph(stageTop, footRow-stageTop, words)
	}
}

func (h half) aside() half { return h.after(len(h.bitmap) - asideWidth) }

// line writes small text from the outer edge, within a margin.
func (h half) line(y int, text string) { h.part(1, len(h.bitmap)-2).writeOuter(y, text) }

// squeezed takes the spaces out of arithmetic that would otherwise be cut short in w columns.
func squeezed(text string, w int) string {
	if narrow.width(text) <= w {
		return text
	}
	return strings.NewReplacer(" + ", "+", " +", "+", " - ", "-", " -", "-", " = ", "=").Replace(text)
}

func (o outcome) changeBadge() bitmap {
	return fitLarge(o.change(), asideWidth-4, big).highlighted(big.capitals + 2)
}

// framed returns a total with a margin, which is lit if the total won.
func framed(total bitmap, won bool) bitmap {
	if won {
		return total.highlighted(big.capitals + 2)
	}
	return total.highlighted(0)
}

// symbol draws a symbol large. Under it goes its label, or its sum once that has been rolled.
func (h half) symbol(o outcome) {
	h.outer(stageTop, fromIcon(o.symbol.Icon).doubled())
	aside := h.aside()
	switch {
	case o.change() != "":
		aside.centre(stageTop, o.changeBadge())
	case o.note != "":
		aside.writeLarge(stageTop+1, o.note, big)
	case o.deflected != "":
		aside.centre(stageTop, shield)
	}
	if o.sum == nil {
		if o.strikes {
			aside.centre(stageTop+19, h.arrow())
		}
		h.line(footRow, cmp.Or(o.deflected, o.symbol.Label))
		return
	}
	sum, room := *o.sum, len(h.bitmap)-2
	whole := squeezed(equation(sum), room)
	line := fit(whole, room)
	if o.terms > 0 {
		sum, line = partialSum(sum, o.terms), firstTerms(line, whole, o.terms)
	}
	aside.centre(stageTop+16, framed(fitLarge(total(sum), asideWidth-4, big), o.ahead))
	h.after(1).outer(footRow-1, line)
}

// firstTerms takes line, the picture of an equation, and erases all but its first terms.
func firstTerms(line bitmap, equation string, terms int) bitmap {
	end := 0
	for range terms {
		end += 1 + strings.IndexAny(equation[end+1:], "+-=")
	}
	f, _ := fitting(equation, len(line))
	clear(line.window(f.width(equation[:end]), len(line)))
	return line
}

// sum draws a seat's arithmetic over its total, with a line of words beneath.
func (h half) sum(o outcome, words string) {
	if terms := arithmetic(*o.sum); len(o.sum.Terms) > 1 || narrow.width(terms) <= len(h.bitmap)-2 {
		h.line(stageTop, squeezed(terms, len(h.bitmap)-2))
	} else {
		h.line(stageTop, sentence(o.sum.Label))
	}
	room, sign := len(h.bitmap)-asideWidth-4, bitmap(nil)
	if len(o.sum.Terms) > 1 {
		sign = big.text("=")
		room -= len(sign) + 2
	}
	h.outer(totalRow-1, framed(beside(2, sign, fitLarge(total(*o.sum), room, big)), o.ahead))
	if aside, needed := h.aside(), target(*o.sum); o.change() != "" {
		aside.centre(totalRow-1, o.changeBadge())
	} else if o.deflected != "" {
		aside.centre(totalRow-1, shield)
	} else if needed != "" {
		// "Needs" keeps a failed roll from reading as a false statement.
		aside.writeCentred(totalRow-1, "needs")
		aside.writeCentred(totalRow+7, needed)
	}
	h.line(verdictRow, words)
}

// recap draws a seat's outcome in the rows above the ring. Its symbol is
// shrunk, so as not to be taken for one of the options, and its loss stays where it was.
func (h half) recap(o outcome) {
	h.aside().centre(stageTop, o.changeBadge())
	if o.pictured() {
		small := fromIcon(o.symbol.Icon).shrunk()
		h.outer(stageTop+1, small)
		h = h.after(len(small) + 2)
	}
	if o.sum != nil {
		h.part(0, plain.width("00")).paragraph(stageTop, engine.IconSize, strings.TrimSpace(criticalMarks[o.critical]+"\n"+total(*o.sum)))
	}
}

// pause tells the table that a press will roll the die, if one is waiting for that.
func (s *screen) pause(die *engine.DieView) {
	if !paused(die) {
		return
	}
	for _, place := range s.shared() {
		words := "Press to roll"
		if longer := words + ": " + die.Purpose; plain.width(longer) <= len(place) {
			words = longer
		}
		place.erase(footRow, lineHeight)
		place.writeCentred(footRow, words)
	}
}

func paused(die *engine.DieView) bool { return die != nil && !die.Real }
