package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

// code draws an entry of several presses, under its title.
func (h half) code(side engine.Side, first bool, last outcome) {
	h = h.part(1, len(h.bitmap)-2)
	h.say(stageTop, side.Prompt.Title)
	h.presses(side)
	switch {
	case side.Again:
		h.say(footRow, tryAgain)
	case first:
		h.say(footRow, cmp.Or(marks(side), coverHand))
	default:
		h.say(footRow, cmp.Or(marks(side), last.summary()))
	}
}

// presses draws a pip for each press of a code, and the name of the next.
func (h half) presses(side engine.Side) {
	steps, entered := side.Prompt.Steps, side.Entered
	if side.Locked {
		entered = len(steps)
	}
	var row bitmap
	for i := range steps {
		row = beside(4, row, largePips[i < entered])
	}
	h.centre(stageTop+11, row)
	switch {
	case entered < len(side.Prompt.Labels):
		// Only the first sign fits.
		labels := side.Prompt.Labels[entered]
		h.say(verdictRow, strings.ReplaceAll(strings.Join(labels[:], " "), " +", " "))
	case entered < len(steps):
		h.say(verdictRow, sentence(steps[entered]))
	case side.Locked:
		h.centre(verdictRow, smallPadlock)
	}
}

var largePips = map[bool]bitmap{
	false: pixels("...#####... ..#.....#.. .#.......#. #.........# #.........# #.........# #.........# #.........# .#.......#. ..#.....#.. ...#####..."),
	true:  pixels("...#####... ..#######.. .#########. ########### ########### ########### ########### ########### .#########. ..#######.. ...#####..."),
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

// keys draws the buttons that have labels: in two columns if they are short or many, and else in one.
func (h half) keys(title string, locked bool, labels [engine.Buttons]string) {
	const lines, shortLabel = stageHeight / lineHeight, 19
	var used []int
	short := true
	for button, label := range labels {
		if label != "" {
			used = append(used, button)
		}
		short = short && len(narrow.text(label)) <= shortLabel
	}
	key := func(b bitmap, y, button int) {
		number := narrow.text(fmt.Sprint(button + 1)).plate(lineHeight + 1)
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
	h.shout(stageTop+20, words, bold)
	h.say(footRow, wanted.Purpose)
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
		b.say(footRow, "5: no   6: yes")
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
		b.say(footRow, "1↑ 2↓ 5← 6✓")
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
