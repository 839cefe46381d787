package display

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineHeight is the rows that a line of small text takes, descenders included.
const lineHeight = 8

// fitting returns the widest small face in which text takes at most w columns, or else the
// narrowest, and the text's width in that face.
func fitting(text string, w int) (f *face, width int) {
	for _, f = range [...]*face{plain, airy, narrow} {
		if width = f.width(text); width <= w {
			break
		}
	}
	return f, width
}

var lastNumber = regexp.MustCompile(` \d{1,3}$`)

// fit returns a picture of small text in at most w columns: plain, or narrow, or cut short.
// Its capitals start at row 1.
func fit(text string, w int) bitmap {
	f, width := fitting(text, w)
	line := make(bitmap, width)
	if f.draw(line, 0, 0, text); width <= w {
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

// fitLarge returns a picture of text in the largest face that fits in w columns, up to the given
// one. Smaller text is lowered to the middle of that face's height.
func fitLarge(text string, w int, largest *face) bitmap {
	for _, f := range []*face{big, bold} {
		if f.capitals <= largest.capitals && f.fits(text, w) {
			line := make(bitmap, f.width(text))
			f.draw(line, 0, (largest.capitals-f.capitals)/2, text)
			return line
		}
	}
	return fit(text, w).down((largest.capitals - plain.capitals) / 2)
}

// align is the share of the spare columns that go to the left of a text, in halves.
type align int

const (
	alignLeft align = iota
	alignCentre
	alignRight
)

// writeAligned draws small text as fit sets it, with its capitals starting at row y.
func (b bitmap) writeAligned(y int, text string, at align) {
	if f, width := fitting(text, len(b)); width <= len(b) {
		f.draw(b, (len(b)-width)*int(at)/2, y-1, text)
		return
	}
	short := fit(text, len(b))
	b.stamp((len(b)-len(short))*int(at)/2, y-1, short)
}

func (b bitmap) write(y int, text string) { b.writeAligned(y, text, alignLeft) }

func (b bitmap) writeCentred(y int, text string) { b.writeAligned(y, text, alignCentre) }

// writeOuter draws small text against the half's outer edge.
func (h half) writeOuter(y int, text string) {
	if h.mirrored() {
		h.writeAligned(y, text, alignRight)
	} else {
		h.write(y, text)
	}
}

// writeLarge centres text in the largest face that fits, up to the given one.
func (b bitmap) writeLarge(y int, text string, largest *face) {
	b.centre(y-1, fitLarge(text, len(b), largest))
}

// entry writes a label at the left and a value at the right. If both do not fit, the
// label is cut short, down to a third of the width.
func (b bitmap) entry(y int, label, value string) {
	const gap = 3
	shown := fit(value, len(b)-min(narrow.width(label), len(b)/3)-gap)
	if narrow.width(label)+gap+len(shown) > len(b) && narrow.width(value) < len(shown) {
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
		b.writeCentred(y+i*pitch, line)
	}
}

// wrap breaks text into lines of at most w columns. It keeps line breaks, and
// splits a word only if it is too long for a line even when set narrow.
func wrap(text string, w int, f *face) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && f.width(line+" "+word) <= w {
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

// split breaks a word that is too long for a line into pieces that fit.
func split(word string, w int, f *face) []string {
	if narrow.width(word) <= w {
		return []string{word}
	}
	var pieces []string
	start := 0
	for at, r := range word {
		if at > start && f.width(word[start:at]+string(r)) > w {
			pieces, start = append(pieces, word[start:at]), at
		}
	}
	return append(pieces, word[start:])
}

// legible reports whether any character of a name can be drawn.
func legible(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsSpace(r) && !isMark(r) && plain.fits(string(r), screenWidth)
	})
}

// sentence starts text with a capital.
func sentence[T ~string](text T) string {
	first, size := utf8.DecodeRuneInString(string(text))
	if !unicode.IsLower(first) {
		return string(text)
	}
	return string(unicode.ToUpper(first)) + string(text[size:])
}
