// Package rosterfile reads and writes the roster as TOML.
package rosterfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/tomlfile"
	"duelbox/internal/referee/roster"
)

// MaxSize is the size of the largest roster file, in bytes.
const MaxSize = 4 << 20

// Write writes duelists as a roster file, from which Read gets them back exactly.
func Write(w io.Writer, duelists []engine.Duelist) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# A Duelbox roster. Load it with: duelbox roster import FILE")
	for _, d := range duelists {
		writeTable(out, engine.DuelistKey, roster.Settings(d))
		for _, effect := range d.Effects {
			writeTable(out, keys.Path(engine.DuelistKey, roster.EffectsTable), roster.EffectSettings(effect))
		}
	}
	return out.Flush()
}

// writeTable writes one member of an array of tables. A TOML library would
// write a fraction as a float.
func writeTable(out *bufio.Writer, table string, values keys.Values) {
	fmt.Fprintf(out, "\n[[%s]]\n%s = %q\n", table, engine.NameKey, values[engine.NameKey])
	for _, name := range values.Names() {
		text, _ := values[name].MarshalJSON() // no value can fail
		if text[0] == '"' {
			text = strconv.AppendQuote(nil, values[name].String())
		}
		if name != engine.NameKey {
			fmt.Fprintf(out, "%s = %s\n", name, text)
		}
	}
}

// Read reads a roster file of that name. Its errors are *tomlfile.Error.
func Read(name string, r io.Reader) ([]engine.Duelist, error) {
	file, err := tomlfile.Read(name, r, MaxSize)
	if err != nil {
		return nil, err
	}
	tables, rest := members(file.Values, engine.DuelistKey)
	if len(rest) > 0 {
		first := slices.MinFunc(rest.Names(), func(a, b string) int { return file.Line(a) - file.Line(b) })
		return nil, file.Locate(keys.Errorf(first, "not under a [[duelist]] line; begin each duelist with one, with two brackets on each side"))
	}
	if len(tables) == 0 {
		return nil, &tomlfile.Error{File: name, Message: `it has no duelists; begin each with [[duelist]], then name = "..."`}
	}
	if err := roster.CheckSize(len(tables)); err != nil {
		return nil, file.Locate(err)
	}
	var duelists []engine.Duelist
	lines := map[string]int{}
	for _, i := range slices.Sorted(maps.Keys(tables)) {
		line := func(key string) int { return file.Line(fmt.Sprintf("%s.%d.%s", engine.DuelistKey, i, key)) }
		d, err := readDuelist(tables[i])
		if earlier, found := lines[keys.Slug(d.Name)]; found && err == nil {
			err = keys.Errorf(engine.NameKey, "%s is already on line %d; keep one", keys.Quote(d.Name), earlier)
		}
		if fault, ok := errors.AsType[*keys.Error](err); ok {
			return nil, &tomlfile.Error{File: name, Line: line(fault.Path), Message: fault.Error()}
		}
		duelists, lines[keys.Slug(d.Name)] = append(duelists, d), line(engine.NameKey)
	}
	return duelists, nil
}

// readDuelist's errors are *keys.Error.
func readDuelist(values keys.Values) (engine.Duelist, error) {
	tables, own := members(values, roster.EffectsTable)
	for _, name := range own.Names() {
		if table, _, _ := strings.Cut(keys.Slug(name), "."); table == roster.EffectsTable || table+"s" == roster.EffectsTable {
			return engine.Duelist{}, keys.Errorf(name, "begin each effect with [[%s.%s]]", engine.DuelistKey, roster.EffectsTable)
		}
	}
	var effects []engine.Effect
	for _, i := range slices.Sorted(maps.Keys(tables)) {
		effect, err := roster.ReadEffect(i, tables[i])
		if err != nil {
			return engine.Duelist{}, err
		}
		effects = append(effects, effect)
	}
	return roster.New(own, effects)
}

// members parts values into those of each member of an array of tables, and the rest.
func members(values keys.Values, array string) (tables map[int]keys.Values, rest keys.Values) {
	tables, rest = map[int]keys.Values{}, keys.Values{}
	for path, value := range values {
		table, inner, _ := strings.Cut(path, ".")
		number, key, _ := strings.Cut(inner, ".")
		i, err := strconv.Atoi(number)
		if err != nil || keys.Slug(table) != array {
			rest[path] = value
			continue
		}
		if tables[i] == nil {
			tables[i] = keys.Values{}
		}
		tables[i][key] = value
	}
	return tables, rest
}
