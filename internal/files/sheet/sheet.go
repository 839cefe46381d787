// Package sheet reads and writes duelists as the rows of a spreadsheet: CSV,
// tab-separated text, or cells copied from one.
package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee/roster"
)

// MaxSize is the size of the largest sheet, in bytes. It leaves room for other
// columns, and for UTF-16.
const MaxSize = 2 * roster.MaxSize

// HowToSave is the advice for a sheet that is not UTF-8 text.
const HowToSave = `save the sheet as "CSV UTF-8", or copy its cells and paste them on the GM's page`

// Sheet is what a spreadsheet says about its duelists.
type Sheet struct {
	// Rows holds each duelist's filled cells by key, with its name among them.
	Rows []keys.Values
	// Skipped has a sentence for each column or row that was left out.
	Skipped []string
}

// Read reads a sheet of that name, and checks every cell. Its errors are *textfile.Error.
func Read(name string, r io.Reader) (Sheet, error) {
	text, err := textfile.Read(name, r, MaxSize, HowToSave)
	if err != nil {
		return Sheet{}, err
	}
	sheet, err := parse(string(text))
	if err != nil {
		return Sheet{}, &textfile.Error{File: name, Message: err.Error()}
	}
	return sheet, nil
}

func parse(text string) (Sheet, error) {
	head, rows, err := readTable(text)
	if err != nil {
		return Sheet{}, err
	}
	columns, skipped, err := readColumns(head, rows)
	if err != nil {
		return Sheet{}, err
	}
	sheet, rowOf := Sheet{Skipped: skipped}, map[string]int{}
	for _, row := range rows {
		values := readRow(columns, row)
		if len(values) == 0 {
			continue
		}
		if name := values[engine.NameKey].String(); slices.Contains(summaryNames, strings.TrimSuffix(keys.Slug(name), ":")) {
			sheet.Skipped = append(sheet.Skipped, fmt.Sprintf("Skipped row %d (%s), which sums up the others.", row.number, keys.Quote(name)))
			continue
		}
		if len(sheet.Rows) == roster.MaxDuelists {
			return Sheet{}, fmt.Errorf("row %d: that makes more than the limit of %d duelists", row.number, roster.MaxDuelists)
		}
		d, err := roster.New(values, nil)
		if earlier, found := rowOf[keys.Slug(d.Name)]; found && err == nil {
			err = keys.Errorf(engine.NameKey, "%s is already in row %d; keep one, or rename one", keys.Quote(d.Name), earlier)
		}
		if fault, ok := errors.AsType[*keys.Error](err); ok {
			i := slices.IndexFunc(columns, func(c column) bool { return c.key.Name == fault.Path })
			return Sheet{}, fmt.Errorf("row %d, %s: %s", row.number, columns[i], fault.Message)
		}
		sheet.Rows, rowOf[keys.Slug(d.Name)] = append(sheet.Rows, values), row.number
	}
	if len(sheet.Rows) == 0 {
		return Sheet{}, fmt.Errorf("it has no duelists; put one in each row under the headings in row %d", head.number)
	}
	return sheet, nil
}

// summaryNames holds the slugs of what stands in the Name column of a row that is no duelist.
var summaryNames = []string{"total", "totals", "subtotal", "grand-total", "sum", "average", "summe", "gesamt", "totale", "totaal"}

func readRow(columns []column, row row) keys.Values {
	values := keys.Values{}
	for _, c := range columns {
		if value := c.read(row); !value.IsZero() {
			values[c.key.Name] = value
		}
	}
	return values
}

// flagWords holds what a ticked and an unticked cell are saved as, in the
// languages of the common spreadsheets.
var flagWords = map[bool][]string{
	true: strings.Fields("1 y x ✓ ✔ ☑ wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz doğru истина істина αληθες " +
		"ja oui sí si sì sim tak да"),
	false: strings.Fields("0 n ☐ falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanlış yanliş ложь хибність ψευδες " +
		"nein non nee nej não nie нет"),
}

// cellValue is unset for a cell that says nothing.
func cellValue(key keys.Key, cell string) keys.Value {
	slug := keys.Slug(cell)
	switch {
	case cell == "":
		return keys.Value{}
	case key.Name == engine.NameKey || key.Kind == keys.Lines || key.IsList():
	case slug == "" || slug == "n/a":
		return keys.Value{}
	case key.Kind == keys.Flag:
		for flag, words := range flagWords {
			if slices.Contains(words, slug) {
				return keys.Bool(flag)
			}
		}
	}
	return keys.String(fromInert(cell))
}
