package mindscape

import (
	_ "embed" // for the tables and pictures
	"strconv"
	"strings"
	"sync"

	"duelbox/engine"
)

var (
	//go:embed attack-vs-defense.csv
	smallCSV string
	//go:embed harbinger-vs-construct.csv
	bigCSV string
	//go:embed pictures.txt
	pictureSheet string
)

// The modifiers, by attack and then by defense, in the order of modes. The big
// table waits for the first duel; the small one is on the card.
var (
	smallTable = readTable(smallCSV)
	bigTable   = sync.OnceValue(func() [][]int { return readTable(bigCSV) })
)

// readTable returns a table's cells, without its headings.
func readTable(csv string) [][]int {
	var table [][]int
	for _, line := range strings.Fields(csv)[1:] {
		var row []int
		for _, cell := range strings.Split(line, ",")[1:] {
			modifier, err := strconv.Atoi(cell)
			if err != nil {
				panic(err) // the tests read both tables
			}
			row = append(row, modifier)
		}
		table = append(table, row)
	}
	return table
}

var pictures = readPictures(pictureSheet)

// readPictures reads blocks of pictures, which stand side by side under their names.
func readPictures(sheet string) map[string]engine.Icon {
	icons := map[string]engine.Icon{}
	for block := range strings.SplitSeq(sheet, "\n\n") {
		heading, art, _ := strings.Cut(block, "\n")
		names, rows := strings.Fields(heading), strings.Fields(art)
		for i, name := range names {
			var own [engine.IconSize]string
			for y := range own {
				own[y] = rows[y*len(names)+i]
			}
			icons[name] = engine.Pixels(strings.Join(own[:], " "))
		}
	}
	return icons
}
