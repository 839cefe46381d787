package engine

import (
	"iter"
	"strings"
)

// IconSize is an icon's width and height in pixels.
const IconSize = 16

// Icon is a small picture: a row to each number, and the highest bit on the left.
type Icon [IconSize]uint16

// Lit reports whether a pixel is lit. None is outside the icon.
func (i Icon) Lit(x, y int) bool {
	return x >= 0 && x < IconSize && y >= 0 && y < IconSize && i[y]>>(IconSize-1-x)&1 == 1
}

// Pictures reads a sheet of pictures, and yields each one's name and its rows of
// "#" and ".". A sheet is blocks with a blank line between them, and in a block
// the pictures stand side by side under their names.
func Pictures(sheet string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for block := range strings.SplitSeq(sheet, "\n\n") {
			heading, art, _ := strings.Cut(block, "\n")
			names, cells := strings.Fields(heading), strings.Fields(art)
			for i, name := range names {
				rows := make([]string, 0, len(cells)/len(names))
				for at := i; at < len(cells); at += len(names) {
					rows = append(rows, cells[at])
				}
				if !yield(name, rows) {
					return
				}
			}
		}
	}
}

// Icons reads a sheet of Pictures that are icons.
func Icons(sheet string) map[string]Icon {
	icons := map[string]Icon{}
	for name, rows := range Pictures(sheet) {
		var icon Icon
		for y, row := range rows {
			for x, pixel := range row {
				if pixel == '#' {
					icon[y] |= 1 << (IconSize - 1 - x)
				}
			}
		}
		icons[name] = icon
	}
	return icons
}

// Shield is the icon of a blow that is turned aside.
var Shield = Icons(`shield
	.......##.......
	....########....
	.##############.
	.##.....#######.
	.##.....#######.
	.##.....#######.
	.##.....#######.
	.#######.....##.
	.#######.....##.
	..######....##..
	..######....##..
	...#####...##...
	....####..##....
	.....######.....
	.......##.......`)["shield"]
