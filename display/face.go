package display

import (
	"embed"
	"maps"
	"slices"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"duelbox/engine"
)

//go:embed faces/*.txt
var faceFiles embed.FS

// face is a typeface. The text that it sets has one row above the capitals,
// for accents.
type face struct {
	capitals int // rows
	space    int // columns
	glyphs   func() map[rune]bitmap
}

// The faces. The small ones have accents, Greek and Cyrillic, and the
// large ones only ASCII.
var (
	plain  = newFace("plain", 7, 2, nil)
	narrow = newFace("narrow", 7, 1, plain)
	// airy is narrow with wider spaces, which keep a row of numbers apart.
	airy = &face{narrow.capitals, 2, narrow.glyphs}
	bold = newFace("bold", 9, 3, nil)
	big  = newFace("big", 13, 4, nil)
)

// unknown stands in for a character that no face has.
const unknown = unicode.ReplacementChar

// newFace returns a face that reads its file when first used, over the glyphs of any base.
func newFace(name string, capitals, space int, base *face) *face {
	return &face{capitals, space, sync.OnceValue(func() map[rune]bitmap {
		glyphs := map[rune]bitmap{}
		if base != nil {
			maps.Copy(glyphs, base.glyphs())
		}
		file, err := faceFiles.ReadFile("faces/" + name + ".txt")
		if err != nil {
			panic(err) // it is embedded
		}
		for character, rows := range engine.Pictures(string(file)) {
			glyphs[[]rune(character)[0]] = fromRows(rows).down(1)
		}
		return glyphs
	})}
}

// accents are the combining marks that are drawn. Any other is left off its letter.
var accents = map[rune]bitmap{
	'\u0300': pixels("#. .#"),        // grave
	'\u0301': pixels(".# #."),        // acute
	'\u0302': pixels(".#. #.#"),      // circumflex
	'\u0303': pixels(".#.# #.#."),    // tilde
	'\u0304': pixels("... ###"),      // macron
	'\u0306': pixels("#..# .##."),    // breve
	'\u0307': pixels(". #"),          // dot
	'\u0308': pixels("... #.#"),      // diaeresis
	'\u030a': pixels(".#. #.# .#."),  // ring
	'\u030b': pixels(".#.# #.#."),    // double acute
	'\u030c': pixels("#.# .#."),      // caron
	'\u0323': pixels("#").down(8),    // dot below
	'\u0326': pixels("#.").down(8),   // comma below
	'\u0327': pixels("##.").down(8),  // cedilla
	'\u0328': pixels("..##").down(8), // ogonek
}

// lookalikes are drawn as the plainer character.
var lookalikes = map[rune]rune{'‘': '\'', '’': '\'', '“': '"', '”': '"', '–': '-', '—': '-', '−': '-', 'і': 'i'}

// set returns a line of text as a picture, and whether the face had every character.
func (f *face) set(text string) (line bitmap, whole bool) {
	glyphs := f.glyphs()
	line, whole = make(bitmap, 0, len(text)*(f.capitals-1)), true
	var letter rune
	last := 0 // where the latest letter starts
	for _, r := range norm.NFD.String(text) {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			whole = whole && f.capitals == plain.capitals
			if accent, ok := accents[r]; ok && letter != 0 {
				line = append(line[:last], accented(letter, line[last:], accent)...)
				letter = 0 // there is room for one
			}
			continue
		}
		if alike, ok := lookalikes[r]; ok {
			r = alike
		}
		glyph, ok := glyphs[r]
		if unicode.IsSpace(r) {
			glyph = make(bitmap, f.space)
		} else if !ok {
			glyph, whole = plain.glyphs()[unknown], false
		}
		if len(line) > 0 {
			line = append(line, 0)
		}
		letter, last = r, len(line)
		line = append(line, glyph...)
	}
	return line, whole
}

// accented returns a small face's glyph with an accent. To make room for one
// above, a capital loses two rows, and i and j their dots.
func accented(letter rune, glyph, accent bitmap) bitmap {
	glyph = slices.Clone(glyph)
	if above := slices.Max(accent) < 1<<plain.capitals; above && unicode.IsUpper(letter) {
		for x, column := range glyph {
			glyph[x] = column&band(1, 1)<<2 | column&band(3, 3)<<1 | column&band(7, 2)
		}
	} else if above && (letter == 'i' || letter == 'j') {
		glyph.erase(0, 3)
	}
	both := make(bitmap, max(len(glyph), len(accent)))
	both.centre(0, glyph)
	both.centre(0, accent)
	return both
}

// text returns a line of text as a picture.
func (f *face) text(text string) bitmap {
	line, _ := f.set(text)
	return line
}
