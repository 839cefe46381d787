package mindscape

import (
	_ "embed" // for the tables and pictures
	"encoding/csv"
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

// The tables of modifiers, indexed by attack and then by defense.
var (
	smallTable = readTable(smallCSV)
	// bigTable is read at its first use, to keep it out of every start.
	bigTable = sync.OnceValue(func() [][]int { return readTable(bigCSV) })
)

// readTable returns a table's cells, without its headings. The tables are
// embedded and the tests read both, so a fault in one is a panic.
func readTable(text string) [][]int {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		panic(err)
	}
	table := make([][]int, len(records)-1)
	for i, record := range records[1:] {
		for _, cell := range record[1:] {
			modifier, err := strconv.Atoi(cell)
			if err != nil {
				panic(err)
			}
			table[i] = append(table[i], modifier)
		}
	}
	return table
}

var pictures = engine.Icons(pictureSheet)
