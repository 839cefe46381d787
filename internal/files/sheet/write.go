package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/roster"
)

// The separators that a sheet can be written with.
const (
	Comma = ','
	Tab   = '\t'
)

// Write writes duelists as a sheet, with a column for each key that any of them
// has. What duels leave behind is left out, so that an import of the sheet on a
// later day does not bring it back.
func Write(w io.Writer, duelists []engine.Duelist, separator rune) error {
	used := map[string]bool{engine.NameKey: true}
	for _, d := range duelists {
		for name := range roster.Settings(d) {
			used[name] = name != roster.BodyKey && name != roster.PossessedByKey
		}
	}
	columns := slices.DeleteFunc(slices.Clone(roster.Keys()), func(key keys.Key) bool { return key.Level || !used[key.Name] })

	// A byte order mark is how Excel knows that the file is UTF-8.
	marked := transform.NewWriter(w, unicode.UTF8BOM.NewEncoder())
	out := csv.NewWriter(marked)
	out.Comma, out.UseCRLF = separator, true
	if err := out.Write(columns.Names()); err != nil {
		return err
	}
	for _, d := range duelists {
		values, cells := roster.Settings(d), make([]string, len(columns))
		for i, key := range columns {
			cells[i] = cellText(key, values[key.Name])
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	if out.Flush(); out.Error() != nil {
		return out.Error()
	}
	return marked.Close()
}

func cellText(key keys.Key, value keys.Value) string {
	switch {
	case key.Kind == keys.Number:
		return value.String()
	case key.IsList() && !value.IsZero() && len(value.Items()) == 0:
		return keys.EmptyList
	}
	return Inert(value.String())
}

// A spreadsheet could start a formula at the start of a cell, or after a
// character that some split cells at.
var (
	formula        = regexp.MustCompile(`(^|[;\t\r\n])([\s"']*[-=+@])`)
	guardedFormula = regexp.MustCompile(`(^|[;\t\r\n])'([\s"']*[-=+@])`)
)

// Inert makes a spreadsheet read a cell as text.
func Inert(text string) string {
	if !strings.ContainsAny(text, "-=+@") {
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

// fromInert undoes Inert.
func fromInert(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return guardedFormula.ReplaceAllString(text, "$1$2")
}
