package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"duelbox/engine/keys"
	"duelbox/internal/referee/roster"
)

// column is where a key's values are.
type column struct {
	index   int
	heading string
	key     keys.Key
	// half is 1 or 2 for the part before or after the slash in a cell that holds two keys, and otherwise
	// 0.
	half int
}

func (c column) String() string {
	if c.heading == "" {
		return "column " + letters(c.index)
	}
	return fmt.Sprintf("column %s (%s)", letters(c.index), keys.Quote(c.heading))
}

func (c column) read(r row) keys.Value {
	cell := r.cell(c.index)
	// With no slash, the cell is one word such as All or Nil, which goes for both keys.
	if first, second, found := strings.Cut(cell, "/"); found && c.half > 0 && keys.Slug(cell) != "n/a" {
		cell = strings.TrimSpace([]string{first, second}[c.half-1])
	}
	return cellValue(c.key, cell)
}

// columnsUnder returns the columns that a heading stands for: none, one, or two
// for a psionic summary's "Attack/Defense".
func columnsUnder(index int, heading string) []column {
	name := strings.TrimRight(strings.TrimSuffix(heading, "(%)"), " :*%")
	if len(name) > keys.MaxName {
		return nil
	}
	if key, found := roster.Lookup(name); found {
		return []column{{index, heading, key, 0}}
	}
	if attack, defense, _ := strings.Cut(name, "/"); slices.Contains([]string{"att", "attack"}, keys.Slug(attack)) {
		first, _ := roster.Lookup("attack modes")
		if second, found := roster.Lookup(defense); found && second.IsList() {
			return []column{{index, heading, first, 1}, {index, heading, second, 2}}
		}
	}
	return nil
}

// keysOf names the keys that a row would stand for as headings.
func keysOf(head row) []string {
	var names []string
	for i, heading := range head.cells {
		for _, c := range columnsUnder(i, heading) {
			names = append(names, c.key.Name)
		}
	}
	return names
}

// everydayHeadings are words that character sheets also use for other things,
// such as a player's name. Such a column is read only if a cell in it fits the key.
var everydayHeadings = []string{"player", "weapon", "kind", "style", "size", "dice", "att", "def", "defense", "defence"}

// readColumns finds the columns that are headed by keys, and says which others it skips.
func readColumns(head row, rows []row) (columns []column, skipped []string, err error) {
	names := keysOf(head)
	for i, heading := range head.cells {
		found, whole := columnsUnder(i, heading), column{index: i, heading: heading}
		// Beside SIZ, Power is the characteristic and not a spirit duel's track.
		if keys.Slug(heading) == "power" && slices.Contains(names, "siz") && !slices.Contains(names, "pow") && !slices.Contains(names, "willpower") {
			found = columnsUnder(i, "POW")
		}
		filled := slices.ContainsFunc(rows, func(r row) bool { return r.cell(i) != "" })
		switch {
		case heading == "" && !filled:
		case len(found) == 0:
			skipped = append(skipped, skipping(whole))
		case filled && slices.Contains(everydayHeadings, keys.Slug(heading)) && !slices.ContainsFunc(rows, found[0].fits):
			skipped = append(skipped, fmt.Sprintf("Skipped %s: nothing in it is a value of the key %s.", whole, found[0].key.Name))
		default:
			for _, c := range found {
				if j := slices.IndexFunc(columns, func(other column) bool { return other.key.Name == c.key.Name }); j >= 0 {
					return nil, nil, fmt.Errorf("row %d, %s: %s is already in %s; keep one, or give one another heading", head.number, c, c.key.Name, columns[j])
				}
				columns = append(columns, c)
			}
		}
	}
	return columns, skipped, nil
}

func (c column) fits(r row) bool {
	value := c.read(r)
	_, err := c.key.Check(value)
	return err == nil && !value.IsZero()
}

func skipping(c column) string {
	// Most headings are not meant as keys, so only a small slip in a long one is pointed out.
	if near := keys.Nearest(c.heading, roster.Keys().Names()); len(c.heading) > 5 && near != "" && levenshtein.ComputeDistance(keys.Slug(c.heading), near) <= 2 {
		return fmt.Sprintf("Skipped %s; did you mean %q?", c, near)
	}
	return fmt.Sprintf("Skipped %s.", c)
}
