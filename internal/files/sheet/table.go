package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee/roster"
)

const (
	// MaxColumns is the most columns that a sheet can have.
	MaxColumns = 500
	// maxRow is the size of the longest row, in bytes.
	maxRow = 128 << 10
	// maxRows is how many filled rows may follow the headings. Some may be no duelist, such as a total.
	maxRows = roster.MaxDuelists + 500
	// maxTitleRows is how many filled rows may come before the headings.
	maxTitleRows = 20
)

// row is the cells of a row, trimmed, and its number as a spreadsheet shows it.
type row struct {
	number int
	cells  []string
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// readTable finds the row of headings, and the filled rows under it.
func readTable(text string) (head row, body []row, err error) {
	text += "\n" // so that a quote left open in the last row takes in a line end, as in any other
	separator, head, err := findHeadings(text)
	if err != nil {
		return row{}, nil, err
	}
	for r, err := range rows(text, separator) {
		if err != nil {
			return row{}, nil, err
		}
		// Rows copied from a chat may have a code fence after them.
		if r.number <= head.number || slices.Equal(r.cells, head.cells) || slices.Equal(r.cells, []string{"```"}) {
			continue
		}
		for i := len(head.cells); i < len(r.cells); i++ {
			if r.cells[i] != "" {
				return row{}, nil, fmt.Errorf("row %d, column %s: the headings end before this cell; give it a heading, or put quotes around a cell that has %q in it",
					r.number, letters(i), separator)
			}
		}
		if body = append(body, r); len(body) > maxRows {
			return row{}, nil, fmt.Errorf("row %d: that makes more than the limit of %d duelists, with %d rows to spare for totals", r.number, roster.MaxDuelists, maxRows-roster.MaxDuelists)
		}
	}
	return head, body, nil
}

// findHeadings finds the row of headings and the separator. It tries each separator on the first rows,
// and takes the row with a Name cell that names the most keys.
func findHeadings(text string) (separator rune, head row, err error) {
	most := 0
	for _, candidate := range "\t,;|" {
		looked := 0
		for r, fault := range rows(text, candidate) {
			if errors.Is(fault, errTooWide) && err == nil {
				err = fault
			}
			if looked++; fault != nil || looked > maxTitleRows {
				break
			}
			if names := keysOf(r); slices.Contains(names, engine.NameKey) {
				// Among equals, the separator that finds other columns too is the real one.
				if score := len(names)*(MaxColumns+1) + len(r.cells); score > most {
					separator, head, most = candidate, r, score
				}
			}
		}
	}
	switch {
	case most > 0:
		return separator, head, nil
	case err != nil:
		return 0, row{}, err
	}
	return 0, row{}, errors.New(`no column is headed "Name"; begin with a row of headings, such as Name, Willpower and WIS, and put one duelist in each row under it`)
}

var errTooWide = fmt.Errorf("it has more than the limit of %d columns or %s in a row", MaxColumns, textfile.Size(maxRow))

// rows yields each row that has anything in it. It stops after an error.
func rows(text string, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		// A csv.Reader holds all of a row's cells at once, so it is cut off in a row that is far too long.
		source := &io.LimitedReader{R: strings.NewReader(text)}
		in := newReader(source, separator)
		// A spreadsheet copies a cell such as 6'2" without quotes around it.
		in.LazyQuotes, in.ReuseRecord = true, true
		breaksInCells := 0
		for start := int64(0); start < int64(len(text)); start = in.InputOffset() {
			source.N = 2 * maxRow
			cells, err := in.Read()
			if err != nil {
				continue // with lazy quotes, it fails only when it finds nothing but blank lines
			}
			line, _ := in.FieldPos(0)
			r, raw := row{number: line - breaksInCells}, strings.Trim(text[start:in.InputOffset()], "\n")
			filled, breaks := false, 0
			for i, cell := range cells {
				breaks += strings.Count(cell, "\n")
				cells[i] = strings.TrimSpace(cell)
				filled = filled || cells[i] != ""
			}
			breaksInCells += breaks
			switch isWhole := text[in.InputOffset()-1] == '\n'; {
			case len(raw) > maxRow || !isWhole:
				err = fmt.Errorf(`row %d: %w, or a quote (") in it is never closed`, r.number, errTooWide)
			case len(cells) > MaxColumns && strings.Join(cells[MaxColumns:], "") != "":
				err = fmt.Errorf("row %d: %w", r.number, errTooWide)
			case breaks > 0:
				err = checkQuotes(raw, separator, r.number)
			}
			if filled || err != nil {
				r.cells = slices.Clone(cells[:min(len(cells), MaxColumns)])
				if !yield(r, err) || err != nil {
					return
				}
			}
		}
	}
}

func newReader(r io.Reader, separator rune) *csv.Reader {
	in := csv.NewReader(r)
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace = separator, -1, separator != '\t'
	return in
}

// checkQuotes refuses a row of several lines in which a stray quote may have
// swallowed the rows after it.
func checkQuotes(raw string, separator rune, number int) error {
	if cells, err := newReader(strings.NewReader(raw), separator).Read(); err != nil {
		return fmt.Errorf(`row %d, column %s: a quote (") is out of place or never closed; put quotes around the whole cell, and write each one inside it twice`,
			number, letters(len(cells)))
	}
	return nil
}

// letters names a column as a spreadsheet does, counting from 0.
func letters(i int) string {
	if i >= 26 {
		return letters(i/26-1) + letters(i%26)
	}
	return string(rune('A' + i))
}
