package display

import (
	"math/bits"

	"duelbox/engine"
	"duelbox/hw/output"
)

const (
	screenWidth  = output.Width
	screenHeight = output.Height
	halfWidth    = screenWidth / 2
)

// screen is a picture being drawn. In the facing layout, each half is drawn upright
// and turned at the end.
type screen struct {
	columns [screenWidth]uint64
	facing  bool
}

// Draw returns the picture of a scene. A nil scene is dark.
func Draw(scene Scene, layout Layout) output.Picture {
	s := screen{facing: layout == Facing}
	if scene != nil {
		scene.draw(&s)
	}
	if s.facing {
		s.turn()
	}
	return s.picture()
}

// whole returns the screen within its margins, which leave room for Shifted.
func (s *screen) whole() bitmap { return s.columns[1 : screenWidth-1] }

// upright returns whole, and keeps the scene from being turned in the facing layout.
func (s *screen) upright() bitmap {
	s.facing = false
	return s.whole()
}

// shared returns where to draw what both players read: the whole screen once,
// or each half.
func (s *screen) shared() []bitmap {
	if s.facing {
		return []bitmap{s.half(engine.Left).bitmap, s.half(engine.Right).bitmap}
	}
	return []bitmap{s.whole()}
}

// half is one seat's part of the screen.
type half struct {
	bitmap
	seat   engine.Seat
	facing bool
}

func (s *screen) half(seat engine.Seat) half {
	return half{bitmap(s.columns[:]).window(int(seat)*halfWidth+1, halfWidth-2), seat, s.facing}
}

func (s *screen) halves() [2]half { return [2]half{s.half(engine.Left), s.half(engine.Right)} }

// mirrored reports whether the half runs from right to left, as the right one
// does beside the left.
func (h half) mirrored() bool { return h.seat == engine.Right && !h.facing }

// part returns w columns, starting x from the half's outer edge.
func (h half) part(x, w int) half {
	if h.mirrored() {
		x = len(h.bitmap) - x - w
	}
	h.bitmap = h.window(x, w)
	return h
}

// after returns all but the x outermost columns.
func (h half) after(x int) half { return h.part(x, len(h.bitmap)-x) }

// outer draws a picture against the half's outer edge.
func (h half) outer(y int, picture bitmap) { h.part(0, len(picture)).stamp(0, y, picture) }

// inner draws a picture against the edge that is nearest the middle of the screen.
func (h half) inner(y int, picture bitmap) { h.after(len(h.bitmap)-len(picture)).stamp(0, y, picture) }

// turn gives each half a quarter turn, so that its foot is at its own end.
func (s *screen) turn() {
	var turned [screenWidth]uint64
	for x, column := range s.columns {
		for ; column != 0; column &= column - 1 {
			if y := bits.TrailingZeros64(column); x < halfWidth {
				turned[halfWidth-1-y] |= 1 << x
			} else {
				turned[halfWidth+y] |= 1 << (screenWidth - 1 - x)
			}
		}
	}
	s.columns = turned
}

func (s *screen) picture() output.Picture {
	var f output.Picture
	for page := range f {
		for x, column := range &s.columns {
			f[page][x] = byte(column >> (8 * page))
		}
	}
	return f
}

func fromPicture(f *output.Picture) bitmap {
	b := make(bitmap, screenWidth)
	for page := range f {
		for x, eight := range &f[page] {
			b[x] |= uint64(eight) << (8 * page)
		}
	}
	return b
}

// Shifted returns the picture moved by a pixel, against burn-in. Step 0 leaves
// it in place, and the next two move it one way and the other. It does not move
// along an axis on which that would push something off the screen.
func Shifted(f output.Picture, step int) output.Picture {
	if step%3 == 0 {
		return f
	}
	b, nudge, edgeColumn, edgeRow := fromPicture(&f), 1, screenWidth-1, screenHeight-1
	if step%3 != 1 {
		nudge, edgeColumn, edgeRow = -1, 0, 0
	}
	x, y := nudge, nudge
	if b[edgeColumn] != 0 {
		x = 0
	}
	if b.ink()&band(edgeRow, 1) != 0 {
		y = 0
	}
	var s screen
	bitmap(s.columns[:]).stamp(x, y, b)
	return s.picture()
}
