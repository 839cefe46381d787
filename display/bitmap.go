package display

import (
	"math/bits"
	"slices"

	"duelbox/engine"
)

// bitmap is a picture of up to 64 rows. Each number is a column, with bit 0 on top.
// A slice of a bitmap shares its pixels, and clips whatever is drawn on it.
type bitmap []uint64

// readSheet returns the pictures of a sheet by name. See engine.Pictures for its form.
func readSheet(sheet string) map[string]bitmap {
	pictures := map[string]bitmap{}
	for name, rows := range engine.Pictures(sheet) {
		b := make(bitmap, len(rows[0]))
		for y, row := range rows {
			for x := range len(row) {
				if row[x] == '#' {
					b[x] |= 1 << y
				}
			}
		}
		pictures[name] = b
	}
	return pictures
}

func fromIcon(icon engine.Icon) bitmap {
	b := make(bitmap, engine.IconSize)
	for y, row := range icon {
		for ; row != 0; row &= row - 1 {
			b[engine.IconSize-1-bits.TrailingZeros16(row)] |= 1 << y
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

// window returns the w columns from x, cut off at the edges of b.
func (b bitmap) window(x, w int) bitmap {
	from := min(max(x, 0), len(b))
	return b[from:max(from, min(x+w, len(b)))]
}

// ink returns a column with a bit for each row in which anything is lit.
func (b bitmap) ink() (rows uint64) {
	for _, column := range b {
		rows |= column
	}
	return rows
}

// stamp draws a picture with its top left corner at x and y.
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

// beside joins pictures from left to right, with a gap between them. It skips empty ones.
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

// flipped returns a copy in which left and right are swapped.
func (b bitmap) flipped() bitmap {
	b = slices.Clone(b)
	slices.Reverse(b)
	return b
}

// highlighted returns a copy with a margin at each side, and with the top h rows dark on light.
func (b bitmap) highlighted(h int) bitmap {
	if len(b) == 0 {
		return nil
	}
	padded := make(bitmap, len(b)+4)
	padded.stamp(2, 0, b)
	padded.invert(0, 0, len(padded), h)
	return padded
}

// doubled returns a picture of up to 32 rows at twice the size. It smooths
// diagonals by the Scale2x rule: a corner takes the shade of its two neighbours if
// they agree, and the two opposite them do not.
func (b bitmap) doubled() bitmap {
	large, padded := make(bitmap, 2*len(b)), slices.Concat(bitmap{0}, b, bitmap{0})
	for x := range large {
		// Every pixel of a column is worked out at once, a bit each.
		own, near, far := padded[x/2+1], padded[x/2+x%2*2], padded[x/2+2-x%2*2]
		corner := func(next, opposite uint64) uint64 {
			smoothed := ^(near ^ next) & (near ^ far) & (near ^ opposite)
			return own&^smoothed | near&smoothed
		}
		upper, lower := corner(own<<1, own>>1), corner(own>>1, own<<1)
		for y := range bits.Len64(upper | lower) {
			large[x] |= (upper>>y&1 | lower>>y&1<<1) << (2 * y)
		}
	}
	return large
}

// shrunk returns a picture at three quarters of the size, by leaving out the
// second of every four rows and columns.
func (b bitmap) shrunk() bitmap {
	small := make(bitmap, len(b)*3/4)
	for x := range small {
		for y, rest := 0, b[(4*x+2)/3]; rest != 0; y, rest = y+3, rest>>4 {
			small[x] |= (rest&0b0001 | rest&0b1100>>1) << y
		}
	}
	return small
}
