package display

import (
	"strings"

	"duelbox/engine"
)

// bitmap is columns of up to 64 pixels, with bit 0 on top. A slice of one is a
// window onto it, and nothing drawn there can land outside.
type bitmap []uint64

// pixels makes a bitmap from rows of "#" and ".", with white space between rows.
func pixels(art string) bitmap { return fromRows(strings.Fields(art)) }

func fromRows(rows []string) bitmap {
	b := make(bitmap, len(rows[0]))
	for y, row := range rows {
		for x := range len(row) {
			if row[x] == '#' {
				b[x] |= 1 << y
			}
		}
	}
	return b
}

func fromIcon(icon engine.Icon) bitmap {
	b := make(bitmap, engine.IconSize)
	for x := range b {
		for y := range engine.IconSize {
			if icon.Lit(x, y) {
				b[x] |= 1 << y
			}
		}
	}
	return b
}

// lowered moves a column down, or up for a negative y.
func lowered(column uint64, y int) uint64 {
	if y < 0 {
		return column >> -y
	}
	return column << y
}

// band is a column with h rows lit from y down.
func band(y, h int) uint64 { return lowered(1<<max(h, 0)-1, y) }

// window returns as much of the w columns from x as there is.
func (b bitmap) window(x, w int) bitmap {
	from := min(max(x, 0), len(b))
	return b[from:max(from, min(x+w, len(b)))]
}

func (b bitmap) lit(x, y int) bool { return x >= 0 && x < len(b) && y >= 0 && b[x]>>y&1 == 1 }

// ink is the rows in which anything is lit.
func (b bitmap) ink() (rows uint64) {
	for _, column := range b {
		rows |= column
	}
	return rows
}

func (b bitmap) stamp(x, y int, picture bitmap) {
	for i := max(0, -x); i < len(picture) && x+i < len(b); i++ {
		b[x+i] |= lowered(picture[i], y)
	}
}

func (b bitmap) centre(y int, picture bitmap) { b.stamp((len(b)-len(picture))/2, y, picture) }

func (b bitmap) right(y int, picture bitmap) { b.stamp(len(b)-len(picture), y, picture) }

func (b bitmap) fill(x, y, w, h int) {
	for i, part := 0, b.window(x, w); i < len(part); i++ {
		part[i] |= band(y, h)
	}
}

func (b bitmap) invert(x, y, w, h int) {
	for i, part := 0, b.window(x, w); i < len(part); i++ {
		part[i] ^= band(y, h)
	}
}

// erase darkens whole rows.
func (b bitmap) erase(y, h int) {
	for x := range b {
		b[x] &^= band(y, h)
	}
}

// hatch lights every other pixel.
func (b bitmap) hatch(x, y, w, h int) {
	for i, part := 0, b.window(x, w); i < len(part); i++ {
		part[i] |= band(y, h) & (0x5555555555555555 << (i % 2))
	}
}

// outline draws a box with its corners left off.
func (b bitmap) outline(x, y, w, h int) {
	b.fill(x+1, y, w-2, 1)
	b.fill(x+1, y+h-1, w-2, 1)
	b.fill(x, y+1, 1, h-2)
	b.fill(x+w-1, y+1, 1, h-2)
}

// beside joins pictures from left to right, with a gap between those that are there.
func beside(gap int, pictures ...bitmap) bitmap {
	var joined bitmap
	for _, picture := range pictures {
		if len(joined) > 0 && len(picture) > 0 {
			joined = append(joined, make(bitmap, gap)...)
		}
		joined = append(joined, picture...)
	}
	return joined
}

// down returns a copy that is y rows lower.
func (b bitmap) down(y int) bitmap {
	moved := make(bitmap, len(b))
	moved.stamp(0, y, b)
	return moved
}

// plate returns a picture dark on a lit ground of h rows.
func (b bitmap) plate(h int) bitmap {
	if len(b) == 0 {
		return nil
	}
	plate := make(bitmap, len(b)+4)
	plate.stamp(2, 0, b)
	plate.invert(0, 0, len(plate), h)
	return plate
}

// doubled returns a picture of up to 32 rows at twice the size. It rounds off
// stairs by the Scale2x rule: a corner takes the shade of its two neighbours if
// they agree, and the two opposite them do not.
func (b bitmap) doubled() bitmap {
	large := make(bitmap, 2*len(b))
	for x := range large {
		for y := range screenHeight {
			u, v, du, dv := x/2, y/2, x%2*2-1, y%2*2-1
			lit, side := b.lit(u, v), b.lit(u+du, v)
			if side == b.lit(u, v+dv) && side != b.lit(u-du, v) && side != b.lit(u, v-dv) {
				lit = side
			}
			if lit {
				large[x] |= 1 << y
			}
		}
	}
	return large
}

// shrunk returns a picture at three quarters of the size, by leaving out every
// fourth row and column.
func (b bitmap) shrunk() bitmap {
	small := make(bitmap, len(b)*3/4)
	for x := range small {
		for y := range screenHeight * 3 / 4 {
			if b.lit((4*x+2)/3, (4*y+2)/3) {
				small[x] |= 1 << y
			}
		}
	}
	return small
}
