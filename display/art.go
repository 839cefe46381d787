package display

import (
	_ "embed"

	"duelbox/engine"
)

//go:embed pictures.txt
var pictureSheet string

// art has the pictures that belong to no ruleset, by name.
var art = readSheet(pictureSheet)

var (
	padlock      = art["padlock"] // a seat has chosen
	smallPadlock = art["small-padlock"]
	hand         = art["hand"]   // cover your buttons
	bolt         = art["bolt"]   // a critical hit
	skull        = art["skull"]  // a critical miss
	crown        = art["crown"]  // a win, and its spoils
	flag         = art["flag"]   // a defeat
	scales       = art["scales"] // a draw
	pencil       = art["pencil"] // a GM's correction
	rewind       = art["rewind"] // an undo
	die          = art["die"]    // a roll is awaited
	arrowhead    = art["arrowhead"]
	shield       = fromIcon(engine.Shield) // a deflection

	// A pip is a circle that is empty or filled.
	pips      = map[bool]bitmap{false: art["ring"], true: art["dot"]}
	largePips = map[bool]bitmap{false: art["large-ring"], true: art["large-dot"]}
)

// arrow returns an arrow that points at the other seat's half.
func (h half) arrow() bitmap {
	if h.facing {
		return art["arrow-up"]
	}
	return h.oriented(art["arrow"])
}

// pointer returns an arrow that points at the half's outer edge, where the seat's name is.
func (h half) pointer() bitmap { return h.oriented(art["pointer-left"]) }

// oriented takes a picture that was drawn for the left half, and mirrors it if the half is mirrored.
func (h half) oriented(picture bitmap) bitmap {
	if h.mirrored() {
		return picture.flipped()
	}
	return picture
}
