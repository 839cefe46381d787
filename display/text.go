package display

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// lineHeight is the rows that a line of small text takes, descenders included.
const lineHeight = 8

// fitting returns the widest small face in which text takes at most w columns, or else the narrowest.
func fitting(text string, w int) *face {
	for _, f := range []*face{plain, airy} {
		if len(f.text(text)) <= w {
			return f
		}
	}
	return narrow
}

var lastNumber = regexp.MustCompile(` \d{1,3}$`)

// fit sets small text in at most w columns: plain, or narrow, or cut short.
// Its capitals start at row 1.
func fit(text string, w int) bitmap {
	line := fitting(text, w).text(text)
	if len(line) <= w {
		return line
	}
	// The number at the end of a name such as "Cultist 2" is what tells it from the others.
	dots := narrow.text("…" + lastNumber.FindString(text))
	for end := w - len(dots) - 1; end > 0; end-- {
		if line[end] == 0 && line[end-1] != 0 {
			return beside(1, line[:end], dots)
		}
	}
	return nil
}

// fitLarge sets text as large as fits in w columns, up to the given face, and
// centred on where that face's capitals would be.
func fitLarge(text string, w int, largest *face) bitmap {
	for _, f := range []*face{big, bold} {
		if f.capitals > largest.capitals {
			continue
		}
		if line, whole := f.set(text); whole && len(line) <= w {
			return line.down((largest.capitals - f.capitals) / 2)
		}
	}
	return fit(text, w).down((largest.capitals - plain.capitals) / 2)
}

// write puts small text at the left, with its capitals starting at row y.
func (b bitmap) write(y int, text string) { b.stamp(0, y-1, fit(text, len(b))) }

// say is write, centred.
func (b bitmap) say(y int, text string) { b.centre(y-1, fit(text, len(b))) }

// shout is say in as large a face as fits.
func (b bitmap) shout(y int, text string, largest *face) {
	b.centre(y-1, fitLarge(text, len(b), largest))
}

// entry writes a label at the left and a value at the right. The label gives
// way, down to a third of the width.
func (b bitmap) entry(y int, label, value string) {
	const gap = 3
	shown := fit(value, len(b)-min(len(narrow.text(label)), len(b)/3)-gap)
	if len(narrow.text(label))+gap+len(shown) > len(b) && len(narrow.text(value)) < len(shown) {
		shown = narrow.text(value)
	}
	b.right(y-1, shown)
	if value != "" {
		b = b.window(0, len(b)-len(shown)-gap)
	}
	b.write(y, label)
}

// paragraph centres wrapped text in the h rows from y, cutting short what does not fit.
func (b bitmap) paragraph(y, h int, text string) {
	most := max(h/lineHeight, 1)
	lines := wrap(text, len(b), plain)
	if len(lines) > most {
		lines = wrap(text, len(b), narrow)
	}
	if len(lines) > most {
		lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
	}
	pitch := min(h/max(len(lines), 1), lineHeight+2)
	y += (h - (len(lines)-1)*pitch - lineHeight) / 2
	for i, line := range lines {
		b.say(y+i*pitch, line)
	}
}

// wrap breaks text into lines of at most w columns. It keeps line breaks, and
// splits a word only if it is too long for a line even when set narrow.
func wrap(text string, w int, f *face) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && len(f.text(line+" "+word)) <= w {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			pieces := split(word, w, f)
			lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
		}
		lines = append(lines, line)
	}
	return lines
}

func split(word string, w int, f *face) []string {
	if len(narrow.text(word)) <= w {
		return []string{word}
	}
	var pieces []string
	start := 0
	for at, r := range word {
		if at > start && len(f.text(word[start:at]+string(r))) > w {
			pieces, start = append(pieces, word[start:at]), at
		}
	}
	return append(pieces, word[start:])
}

// legible reports whether any character of a name can be drawn.
func legible(name string) bool {
	return slices.ContainsFunc([]rune(name), func(r rune) bool {
		_, known := plain.set(string(r))
		return known && !unicode.IsSpace(r) && !unicode.In(r, unicode.Mn, unicode.Cf)
	})
}

// sentence starts text with a capital.
func sentence[T ~string](text T) string {
	runes := []rune(string(text))
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}
