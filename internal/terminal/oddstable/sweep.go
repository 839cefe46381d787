package oddstable

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/odds"
	"duelbox/internal/files/duelfile"
)

// MaxRows is the most values that one sweep takes.
const MaxRows = 100

// Sweep is a run of values for one key of a duel file.
type Sweep struct {
	table, key string
	values     []int
}

var sweepSyntax = regexp.MustCompile(`^\s*(\w+)\.([^=]+?)\s*=\s*(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})\s*$`)

// ParseSweep reads text such as "right.willpower=14..25". The run may go down.
func ParseSweep(text string, rules *engine.Ruleset) (Sweep, error) {
	parts := sweepSyntax.FindStringSubmatch(text)
	if parts == nil {
		return Sweep{}, fmt.Errorf("%s will not do; it takes a key and two whole numbers, as in right.willpower=14..25", keys.Quote(text))
	}
	sweep, set := Sweep{table: keys.Slug(parts[1])}, rules.House
	if seat, ok := engine.ParseSeat(sweep.table); ok {
		set = rules.Duelist[seat]
	} else if sweep.table != engine.HouseTable {
		return Sweep{}, fmt.Errorf("%s is no table; %s", keys.Quote(parts[1]), keys.Suggest(parts[1], []string{"left", "right", engine.HouseTable}))
	}
	key, ok := set.Find(parts[2])
	if !ok {
		numbers := slices.DeleteFunc(slices.Clone(set), func(k keys.Key) bool { return k.Kind != keys.Number && k.Kind != keys.Fraction })
		if len(numbers) == 0 {
			numbers = set
		}
		return Sweep{}, fmt.Errorf("[%s] has no key %s; %s", sweep.table, keys.Quote(parts[2]), keys.Suggest(parts[2], numbers.Names()))
	}
	sweep.key = key.Name
	from, _ := strconv.Atoi(parts[3]) // the syntax allows only small numbers
	to, _ := strconv.Atoi(parts[4])
	for value := min(from, to); value <= max(from, to); value++ {
		if _, err := key.Check(keys.Int(value)); err != nil {
			return Sweep{}, fmt.Errorf("%s: %w", sweep.path(), err)
		}
		if sweep.values = append(sweep.values, value); len(sweep.values) > MaxRows {
			return Sweep{}, fmt.Errorf("%d..%d is too long; a sweep takes up to %d values", from, to, MaxRows)
		}
	}
	if from > to {
		slices.Reverse(sweep.values)
	}
	return sweep, nil
}

func (s Sweep) path() string { return keys.Path(s.table, s.key) }

// Setups resolves the file with each value in turn. The roster may be nil.
func (s Sweep) Setups(file *duelfile.File, roster engine.Roster) ([]engine.Setup, error) {
	var setups []engine.Setup
	for _, value := range s.values {
		changed := *file
		changed.Setup = file.Setup.Clone()
		values := changed.Setup.House
		if seat, ok := engine.ParseSeat(s.table); ok {
			values = changed.Setup.Sides[seat]
		}
		values[s.key] = keys.Int(value)
		setup, err := changed.Resolve(roster)
		if err != nil {
			return nil, fmt.Errorf("with %s = %d: %w", s.path(), value, err)
		}
		setups = append(setups, setup)
	}
	return setups, nil
}

// Row is the odds at one value of a sweep.
type Row struct {
	Key   string `json:"key"`
	Value int    `json:"value"`
	odds.Result
}

// Rows pairs each value with the odds of its set-up.
func (s Sweep) Rows(results []odds.Result) []Row {
	rows := make([]Row, len(results))
	for i, result := range results {
		rows[i] = Row{s.path(), s.values[i], result}
	}
	return rows
}

// Table describes the odds of each set-up, under the named ruleset.
func (s Sweep) Table(rules string, results []odds.Result) string {
	left, right := results[0].Sides[engine.Left].Name, results[0].Sides[engine.Right].Name
	var page table
	page.row(fmt.Sprintf("%s v %s (%s)", left, right, rules))
	page.row()
	var rows []labelled
	for i, result := range results {
		rows = append(rows, labelled{strconv.Itoa(s.values[i]), result})
	}
	page.comparison(s.path(), engine.Left, [2]string{left + " wins", right + " wins"}, [2]string{left + " keeps", right + " keeps"}, rows)
	return page.String()
}
