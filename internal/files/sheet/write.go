package sheet

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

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
	var rows [][]string
	for _, d := range duelists {
		values, cells := roster.Settings(d), make([]string, len(columns))
		for i, key := range columns {
			cells[i] = cellText(key, values[key.Name])
		}
		rows = append(rows, cells)
	}
	return NewWriter(w, separator, columns.Names()).WriteAll(rows)
}

// NewWriter begins a sheet with its row of headings. Rows end as RFC 4180 says,
// and a byte order mark tells Excel that the file is UTF-8.
func NewWriter(w io.Writer, separator rune, headings []string) *csv.Writer {
	// The csv.Writer adopts this buffer, which keeps its first error for the next write or Flush.
	buffer := bufio.NewWriter(w)
	_, _ = buffer.WriteString("\ufeff")
	out := csv.NewWriter(buffer)
	out.Comma, out.UseCRLF = separator, true
	_ = out.Write(headings)
	return out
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

// Inert puts an apostrophe before anything that a spreadsheet could take for a formula.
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
