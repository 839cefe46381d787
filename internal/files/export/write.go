package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"

	"duelbox/engine"
	"duelbox/engine/keys"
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
	key := keys.Key{Name: "format", Kind: keys.Word, Choices: []string{string(Text), string(CSV), string(JSON)}}
	word, err := key.Check(keys.String(name))
	if err != nil {
		return "", keys.Errorf(key.Name, "%v", err)
	}
	return Format(word.String()), nil
}

// One writes a duel, holding one step at a time. In JSON it is a Duel.
func One(w io.Writer, format Format, audience engine.Audience, record duel.Record, log duel.Log) error {
	style := styles[format]
	if format == JSON {
		style.head, style.tail = "", ""
	}
	return style.write(w, func(yield func(shown, error) bool) { yield(show(record, log, audience)) })
}

// All writes every duel. In JSON they are a list of Duel, one to a line.
func All(w io.Writer, format Format, audience engine.Audience, now store.Snapshot) error {
	return styles[format].write(w, func(yield func(shown, error) bool) {
		for record, err := range now.Records() {
			var d shown
			if err == nil {
				d, err = show(record, now.Log(record.ID), audience)
			}
			if !yield(d, err) {
				return
			}
		}
	})
}

// style is how a format writes a list of duels.
type style struct {
	head, between, tail string
	duel                func(*bufio.Writer, shown) error
}

var styles = map[Format]style{
	Text: {"", "\n", "", writeText},
	CSV:  {byteOrderMark + duelColumns + "\r\n", "", "", writeRows},
	JSON: {"[\n", ",", "]\n", writeJSON},
}

func (s style) write(w io.Writer, duels iter.Seq2[shown, error]) error {
	// A bufio.Writer keeps its first error, which Flush returns.
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(s.head)
	between := ""
	for d, err := range duels {
		if err != nil {
			return err
		}
		_, _ = out.WriteString(between)
		if err := s.duel(out, d); err != nil {
			return err
		}
		between = s.between
	}
	_, _ = out.WriteString(s.tail)
	return out.Flush()
}

// writeJSON writes a Duel without holding its entries, which come last in it.
func writeJSON(out *bufio.Writer, d shown) error {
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
