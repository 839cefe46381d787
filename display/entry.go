package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

// code draws a choice of several presses: what to press now, a pip for each press, and a line of advice.
func (h half) code(side engine.Side, foot string) {
	h = h.part(1, len(h.bitmap)-2)
	prompt, entered := side.Prompt, side.Entered
	if side.Locked {
		entered = len(prompt.Steps)
		h.centre(verdictRow-1, smallPadlock)
	}
	switch {
	case entered < len(prompt.Labels):
		h.writeCentred(stageTop, prompt.Title)
		// There is room for only the first plus sign.
		h.writeCentred(verdictRow, strings.ReplaceAll(strings.Join(prompt.Labels[entered][:], " "), " +", " "))
	case entered < len(prompt.Steps):
		// The name changes at every press. In the facing layout this width is six pages of the OLED.
		const width = 48
		h.window((len(h.bitmap)-width)/2, width).writeCentred(stageTop+2, sentence(prompt.Steps[entered]))
	}
	const gap = 4
	pitch := len(largePips[true]) + gap
	for i := range prompt.Steps {
		h.stamp((len(h.bitmap)-len(prompt.Steps)*pitch+gap)/2+i*pitch, stageTop+11, largePips[i < entered])
	}
	h.writeCentred(footRow, foot)
}

// codeFoot returns the line under a seat's code. Nothing in it depends on the choice being made.
func codeFoot(view engine.View, seat engine.Seat) string {
	switch side := view.Sides[seat]; {
	case side.Again:
		return tryAgain
	case view.Turn == 0:
		return cmp.Or(marks(side), coverHand)
	default:
		return cmp.Or(marks(side), outcomesOf(view.Events)[seat].summary())
	}
}

// buttons lists a prompt's options by their buttons.
func (h half) buttons(side engine.Side) {
	var labels [engine.Buttons]string
	for i, option := range side.Prompt.Options[:min(len(side.Prompt.Options), len(labels))] {
		if !option.Barred {
			labels[i] = label(option)
		}
	}
	title := side.Prompt.Title
	if side.Again {
		title = tryAgain
	}
	h.keys(title, side.Locked, labels)
}

func label(option engine.Option) string { return cmp.Or(option.Symbol.Label, sentence(option.Words)) }

// keys lists the buttons that have labels. It uses two columns if the labels are short or many.
func (h half) keys(title string, locked bool, labels [engine.Buttons]string) {
	const lines, shortLabel = stageHeight / lineHeight, 19
	var used []int
	short := true
	for button, label := range labels {
		if label != "" {
			used = append(used, button)
		}
		short = short && narrow.width(label) <= shortLabel
	}
	key := func(b bitmap, y, button int) {
		number := narrow.text(fmt.Sprint(button + 1)).highlighted(lineHeight + 1)
		b.stamp(0, y-1, number)
		b.window(len(number)+2, len(b)).write(y, labels[button])
	}
	switch {
	case len(used) > lines || short && len(used) > engine.Buttons/2:
		h.title(title, locked)
		const rows = engine.Buttons / 2
		for _, button := range used {
			key(h.window(button/rows*halfWidth/2, halfWidth/2-1), stageTop+11+button%rows*rowPitch, button)
		}
	case len(used) == lines:
		h.title("", locked)
		for i, button := range used {
			key(h.bitmap, stageTop+i*lineHeight, button)
		}
	default:
		h.title(title, locked)
		pitch := min((stageHeight-lineHeight)/max(len(used), 1), rowPitch)
		for i, button := range used {
			key(h.bitmap, stageTop+pitch+i*pitch, button)
		}
	}
}

// realDie asks for a die that a person rolls.
func (h half) realDie(wanted engine.DieView, entry *DieEntry) {
	if wanted.Sides > 0 && entry != nil {
		h.keys(entry.Title, false, entry.Keys)
		return
	}
	words := fmt.Sprint("Roll d", wanted.Sides)
	if wanted.Sides == 0 {
		words = "GM rolls"
	}
	h.centre(stageTop+2, die)
	h.writeLarge(stageTop+20, words, bold)
	h.writeCentred(footRow, wanted.Purpose)
}

// moves draws a list of moves on the stage, or asks for one to be confirmed.
func (b bitmap) moves(list Cursor, side engine.Side) {
	if side.Locked {
		b.centre(totalRow+1, padlock)
		return
	}
	at := min(max(list.At, 0), len(list.Options)-1)
	if chosen := list.Options[at]; list.Confirm {
		b.entry(stageTop+1, label(chosen)+"?", chosen.Detail)
		b.paragraph(stageTop+9, footRow-stageTop-8, chosen.Help)
		b.writeCentred(footRow, "5: no   6: yes")
		return
	}
	rows := make([]Row, len(list.Options))
	for i, option := range list.Options {
		rows[i] = Row{label(option), option.Detail}
		switch {
		case option.Barred:
			rows[i].Label = "✗ " + rows[i].Label
		case len(option.More) > 0:
			rows[i].Value += " ▶"
		}
	}
	b.pointedRows(rows, at)
	if len(b) < halfWidth {
		b.writeCentred(footRow, "1↑ 2↓ 5← 6✓")
	} else {
		b.entry(footRow, side.Prompt.Title, "1↑ 2↓ 5← 6: take")
	}
}

// pointedRows draws the page of a list that holds the row at the cursor, between two pointers.
func (b bitmap) pointedRows(rows []Row, at int) {
	const perPage = (footRow - stageTop) / lineHeight
	b, first := b.scrolled(stageTop, perPage*lineHeight-1, perPage, len(rows), at)
	left, right := plain.text("▶"), plain.text("◀")
	if len(b) < halfWidth {
		right = nil
	}
	for i, row := range rows[first:min(first+perPage, len(rows))] {
		y := stageTop + i*lineHeight
		b.window(len(left)+2, len(b)-len(left)-len(right)-4).entry(y, row.Label, row.Value)
		if first+i == at {
			b.stamp(0, y-1, left)
			b.right(y-1, right)
		}
	}
}
