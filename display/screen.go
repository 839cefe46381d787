package display

import (
	"math/bits"

	"duelbox/engine"
	"duelbox/hw/output"
)

const (
	screenWidth  = 128
	screenHeight = 64
	halfWidth    = screenWidth / 2
)

// screen is a frame being drawn. When it is facing, each half is drawn upright
// and turned at the end.
type screen struct {
	columns [screenWidth]uint64
	facing  bool
}

// Draw returns the picture of a scene. A nil scene is dark.
func Draw(scene Scene, layout Layout) output.Picture {
	g := screen{facing: layout == Facing}
	if scene != nil {
		scene.draw(&g)
	}
	if g.facing {
		g.turn()
	}
	return g.frame()
}

// whole is the screen within its margins, which leave room for Shifted.
func (g *screen) whole() bitmap { return g.columns[1 : screenWidth-1] }

// upright is whole, for a scene that is not turned in any layout.
func (g *screen) upright() bitmap {
	g.facing = false
	return g.whole()
}

// shared returns where to draw what both players read: the whole screen once,
// or each half.
func (g *screen) shared() []bitmap {
	if g.facing {
		return []bitmap{g.half(engine.Left).bitmap, g.half(engine.Right).bitmap}
	}
	return []bitmap{g.whole()}
}

// half is one seat's part of the screen.
type half struct {
	bitmap
	seat   engine.Seat
	facing bool
}

func (g *screen) half(seat engine.Seat) half {
	return half{bitmap(g.columns[:]).window(int(seat)*halfWidth+1, halfWidth-2), seat, g.facing}
}

func (g *screen) halves() [2]half { return [2]half{g.half(engine.Left), g.half(engine.Right)} }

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

func (h half) outer(y int, picture bitmap) { h.part(0, len(picture)).stamp(0, y, picture) }

func (h half) inner(y int, picture bitmap) { h.after(len(h.bitmap)-len(picture)).stamp(0, y, picture) }

// turn gives each half a quarter turn, so that its foot is at its own end.
func (g *screen) turn() {
	var turned [screenWidth]uint64
	for x, column := range g.columns {
		for ; column != 0; column &= column - 1 {
			if y := bits.TrailingZeros64(column); x < halfWidth {
				turned[halfWidth-1-y] |= 1 << x
			} else {
				turned[halfWidth+y] |= 1 << (screenWidth - 1 - x)
			}
		}
	}
	g.columns = turned
}

func (g *screen) frame() output.Picture {
	var f output.Picture
	for page := range f {
		for x, column := range &g.columns {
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

// Shifted returns the frame nudged by a pixel, against burn-in. Step 0 leaves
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
	var g screen
	bitmap(g.columns[:]).stamp(x, y, b)
	return g.frame()
}
