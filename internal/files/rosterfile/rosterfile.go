// Package rosterfile reads and writes the roster as TOML.
package rosterfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
	"duelbox/internal/files/tomlfile"
	"duelbox/internal/referee/roster"
)

// MaxSize is the size of the largest roster file, in bytes. It leaves room for
// comments, for UTF-16, and for what duels add to a full roster.
const MaxSize = 2 * roster.MaxSize

// Write writes duelists as a roster file, from which Read gets them back exactly.
func Write(w io.Writer, duelists []engine.Duelist) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# A Duelbox roster. Load it with: duelbox roster import FILE")
	for _, d := range duelists {
		_, _ = out.Write(roster.TOML(d)) // Flush returns any error
	}
	return out.Flush()
}

var firstDuelist = regexp.MustCompile(`(?im)^\s*(\[\[?\s*["']?duelist|duelist\s*=\s*\[)`)

// Resembles reports whether a text is meant as a roster file, sound or not.
func Resembles(text []byte) bool { return firstDuelist.Match(text[:min(len(text), 64<<10)]) }

// Read reads a roster file of that name. Its errors are *textfile.Error.
func Read(name string, r io.Reader) ([]engine.Duelist, error) {
	in := reader{lines: map[string]int{}}
	if err := tomlfile.ReadParts(name, r, MaxSize, in.take); err != nil {
		return nil, err
	}
	if len(in.duelists) == 0 {
		return nil, &textfile.Error{File: name, Message: `it has no duelists; begin each with [[duelist]], then name = "..."`}
	}
	return in.duelists, nil
}

type reader struct {
	duelists []engine.Duelist
	// lines holds the line of each name, in lower case. Names that only look
	// alike are left to Draft.Import, since both may be saved already.
	lines map[string]int
}

// take reads the duelists in one part of a file.
func (in *reader) take(file *tomlfile.File) error {
	tables, rest := tomlfile.Members(file.Values, engine.DuelistKey)
	if len(rest) > 0 {
		first := slices.MinFunc(rest.Names(), func(a, b string) int { return file.Line(a) - file.Line(b) })
		return file.Locate(keys.Errorf(first, "not under a [[duelist]] line; begin each duelist with one, with two brackets on each side"))
	}
	for _, i := range slices.Sorted(maps.Keys(tables)) {
		line := func(key string) int { return file.Line(fmt.Sprintf("%s.%d.%s", engine.DuelistKey, i, key)) }
		d, err := readDuelist(tables[i])
		err = cmp.Or(err, roster.CheckSize(len(in.duelists)+1))
		if earlier, found := in.lines[strings.ToLower(d.Name)]; found && err == nil {
			err = keys.Errorf(engine.NameKey, "%s is already on line %d; keep one, or rename one", keys.Quote(d.Name), earlier)
		}
		if fault, ok := errors.AsType[*keys.Error](err); ok {
			return &textfile.Error{File: file.Name, Line: line(fault.Path), Message: fault.Error()}
		}
		in.duelists, in.lines[strings.ToLower(d.Name)] = append(in.duelists, d), line(engine.NameKey)
	}
	return nil
}

// readDuelist's errors are *keys.Error.
func readDuelist(values keys.Values) (engine.Duelist, error) {
	tables, own := tomlfile.Members(values, roster.EffectsTable)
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
