package display

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

//go:embed faces/*.txt
var faceFiles embed.FS

// face is a typeface. A line of text has one row above the capitals, for accents.
type face struct {
	capitals int // the height of a capital
	space    int // the width of a space
	glyphs   func() *glyphs
}

// glyphs has a face's picture of each character. Those of ASCII, which is nearly all text, need no hashing.
type glyphs struct {
	ascii  [utf8.RuneSelf]bitmap
	others map[rune]bitmap
}

// The faces. The small ones have accents, Greek and Cyrillic, and the
// large ones only ASCII.
var (
	plain  = newFace(7, 2, "plain")
	narrow = newFace(7, 1, "plain", "narrow")
	// airy is narrow with wider spaces, which keep a row of numbers apart.
	airy = &face{narrow.capitals, 2, narrow.glyphs}
	bold = newFace(9, 3, "bold")
	big  = newFace(13, 4, "big")
)

// newFace returns a face that reads its files when first used. A later file's glyph replaces an earlier one's.
func newFace(capitals, space int, files ...string) *face {
	return &face{capitals, space, sync.OnceValue(func() *glyphs {
		all := &glyphs{others: map[rune]bitmap{}}
		for _, name := range files {
			sheet, err := faceFiles.ReadFile("faces/" + name + ".txt")
			if err != nil {
				panic(err) // it is embedded
			}
			for character, glyph := range readSheet(string(sheet)) {
				if r, _ := utf8.DecodeRuneInString(character); r < utf8.RuneSelf {
					all.ascii[r] = glyph.down(1)
				} else {
					all.others[r] = glyph.down(1)
				}
			}
		}
		return all
	})}
}

// of returns a character's glyph, or nil if there is none.
func (g *glyphs) of(r rune) bitmap {
	if r < utf8.RuneSelf {
		return g.ascii[r]
	}
	if alike, ok := lookalikes[r]; ok {
		return g.of(alike)
	}
	return g.others[r]
}

// lookalikes are drawn as the plainer character.
var lookalikes = map[rune]rune{'‘': '\'', '’': '\'', '“': '"', '”': '"', '–': '-', '—': '-', '−': '-', 'і': 'i'}

// accents are the combining marks that are drawn. Any other is left off its letter.
var accents = map[rune]bitmap{
	'\u0300': art["grave"], '\u0301': art["acute"], '\u0302': art["circumflex"], '\u0303': art["tilde"],
	'\u0304': art["macron"], '\u0306': art["breve"], '\u0307': art["dot-above"], '\u0308': art["diaeresis"],
	'\u030a': art["ring-above"], '\u030b': art["double-acute"], '\u030c': art["caron"],

	'\u0323': art["dot-below"].down(lineHeight), '\u0326': art["comma-below"].down(lineHeight),
	'\u0327': art["cedilla"].down(lineHeight), '\u0328': art["ogonek"].down(lineHeight),
}

// isMark reports whether a character takes no room of its own, as an accent does.
func isMark(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf) }

// draw draws a line of text on b, with its top left corner at x and y. It returns the line's width,
// and whether the face had every character. With a nil b it only measures.
func (f *face) draw(b bitmap, x, y int, text string) (width int, whole bool) {
	glyphs, left := f.glyphs(), x
	var letter rune
	var glyph bitmap // the letter's, which is drawn once any accent has been added
	whole = true
	for _, r := range norm.NFD.String(text) {
		if isMark(r) {
			whole = whole && f.capitals == plain.capitals
			if accent, ok := accents[r]; ok && letter != 0 {
				glyph, letter = accented(letter, glyph, accent), 0 // there is room for only one
			}
			continue
		}
		if glyph != nil {
			b.stamp(x, y, glyph)
			x += len(glyph) + 1
		}
		switch letter, glyph = r, glyphs.of(r); {
		case glyph != nil:
		case unicode.IsSpace(r):
			glyph = blank[:f.space]
		default:
			glyph, whole = plain.glyphs().of(unicode.ReplacementChar), false
		}
	}
	b.stamp(x, y, glyph)
	return x + len(glyph) - left, whole
}

// blank is as wide as the widest space.
var blank [4]uint64

// accented returns a small face's glyph with an accent. To make room for one
// above, a capital loses two rows, and i and j their dots.
func accented(letter rune, glyph, accent bitmap) bitmap {
	glyph = slices.Clone(glyph)
	if above := slices.Max(accent) < 1<<plain.capitals; above && unicode.IsUpper(letter) {
		for x, column := range glyph {
			glyph[x] = column&band(1, 1)<<2 | column&band(3, 3)<<1 | column&band(7, 2)
		}
	} else if above && strings.ContainsRune("ijі", letter) {
		glyph.erase(0, 3)
	}
	both := make(bitmap, max(len(glyph), len(accent)))
	both.centre(0, glyph)
	both.centre(0, accent)
	return both
}

// width returns how many columns a line of text takes.
func (f *face) width(text string) int {
	width, _ := f.draw(nil, 0, 0, text)
	return width
}

// fits reports whether the face has every character of a line, and sets it in at most w columns.
func (f *face) fits(text string, w int) bool {
	width, whole := f.draw(nil, 0, 0, text)
	return whole && width <= w
}

// text returns a line of text as a picture.
func (f *face) text(text string) bitmap {
	line := make(bitmap, f.width(text))
	f.draw(line, 0, 0, text)
	return line
}
