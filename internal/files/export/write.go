package export

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/sheet"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Text Format = "text"
	CSV  Format = "csv"
	JSON Format = "json"
)

// ParseFormat reads a format's name in any letter case. Its errors are *keys.Error.
func ParseFormat(name string) (Format, error) {
	return keys.Choose("format", Format(name), Text, CSV, JSON)
}

// One writes a duel, holding one step at a time. In JSON it is a Duel.
func One(w io.Writer, format Format, audience engine.Audience, record duel.Record, log duel.Log) error {
	out := newDuelWriter(w, format, audience)
	if err := out.add(record, log); err != nil {
		return err
	}
	return out.text.Flush()
}

// All writes every duel. In JSON they are a list of Duel, one to a line.
func All(w io.Writer, format Format, audience engine.Audience, now store.Snapshot) error {
	out := newDuelWriter(w, format, audience)
	marks, between := listMarks[format], ""
	fmt.Fprint(out.text, marks.before)
	for record, err := range now.Records() {
		if err != nil {
			return err
		}
		fmt.Fprint(out.text, between)
		if err := out.add(record, now.Log(record.ID)); err != nil {
			return err
		}
		between = marks.between
	}
	fmt.Fprint(out.text, marks.after)
	return out.text.Flush()
}

// listMarks is what each format writes around the duels of a list.
var listMarks = map[Format]struct{ before, between, after string }{
	Text: {"", "\n", ""},
	JSON: {"[\n", ",", "]\n"},
}

// duelWriter writes duels in one format, as one audience may see them.
type duelWriter struct {
	format   Format
	audience engine.Audience
	// text keeps its first error, which Flush returns. rows writes straight into it.
	text *bufio.Writer
	rows *csv.Writer
}

func newDuelWriter(w io.Writer, format Format, audience engine.Audience) duelWriter {
	out := duelWriter{format: format, audience: audience, text: bufio.NewWriter(w)}
	if format == CSV {
		out.rows = sheet.NewWriter(out.text, sheet.Comma, duelColumns)
	}
	return out
}

func (w duelWriter) add(record duel.Record, log duel.Log) error {
	switch d, err := show(record, log, w.audience); {
	case err != nil:
		return err
	case w.format == CSV:
		return d.writeRows(w.rows)
	case w.format == JSON:
		return d.writeJSON(w.text)
	default:
		return d.writeText(w.text)
	}
}

// writeJSON writes a Duel without holding its entries, which come last in it.
func (d shown) writeJSON(out *bufio.Writer) error {
	const end = "]}"
	empty, err := json.Marshal(Duel{d.Heading, []Entry{}})
	if err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(empty, []byte(end)))
	err = d.entries(func(entry Entry) error {
		if entry.Step > 0 {
			_ = out.WriteByte(',')
		}
		text, err := json.Marshal(entry)
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	})
	if err == nil {
		_, err = out.WriteString(end + "\n")
	}
	return err
}
