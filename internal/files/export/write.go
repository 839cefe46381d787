package export

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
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

// One writes a duel. In JSON it is a Duel.
func One(w io.Writer, format Format, audience engine.Audience, history duel.History) error {
	if format == JSON {
		return json.NewEncoder(w).Encode(Show(history, audience))
	}
	return All(w, format, audience, func(yield func(duel.History, error) bool) { yield(history, nil) })
}

// All writes duels, holding one at a time. In JSON they are a list of Duel, one to a line.
func All(w io.Writer, format Format, audience engine.Audience, duels iter.Seq2[duel.History, error]) error {
	out := bufio.NewWriter(w)
	// A bufio.Writer keeps its first error, which Flush returns.
	style := map[Format]struct {
		head, between, tail string
		duel                func(*bufio.Writer, Duel) error
	}{
		Text: {"", "\n", "", writeText},
		CSV:  {byteOrderMark + duelColumns + "\r\n", "", "", writeRows},
		JSON: {"[\n", ",", "]\n", func(out *bufio.Writer, d Duel) error { return json.NewEncoder(out).Encode(d) }},
	}[format]
	_, _ = out.WriteString(style.head)
	between := ""
	for history, err := range duels {
		if err != nil {
			return err
		}
		_, _ = out.WriteString(between)
		if err := style.duel(out, Show(history, audience)); err != nil {
			return err
		}
		between = style.between
	}
	_, _ = out.WriteString(style.tail)
	return out.Flush()
}
