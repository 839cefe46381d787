package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"duelbox/engine/keys"
)

// walker flattens a document one expression at a time.
type walker struct {
	file   *File
	parser unstable.Parser
	// members counts each array of tables so far, by slug.
	members map[string]int
	// set holds the slug of each key that has a value.
	set map[string]bool
	// line is the line at offset, which only moves forward.
	line, offset int
}

func (f *File) parse(text []byte) error {
	w := walker{file: f, members: map[string]int{}, set: map[string]bool{}, line: 1}
	w.parser.Reset(text)
	table := ""
	for w.parser.NextExpression() {
		node := w.parser.Expression()
		var err error
		if node.Kind == unstable.KeyValue {
			err = w.keyValue(table, node)
		} else {
			table, err = w.path("", node)
		}
		if err != nil {
			return err
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](w.parser.Error()); ok {
		return w.syntaxError(fault)
	}
	return w.parser.Error()
}

func (w *walker) errorf(format string, args ...any) error {
	return &Error{File: w.file.Name, Line: w.line, Message: fmt.Sprintf(format, args...)}
}

func (w *walker) moveTo(offset int) {
	if offset > w.offset {
		w.line += bytes.Count(w.parser.Data()[w.offset:offset], []byte("\n"))
		w.offset = offset
	}
}

func (w *walker) syntaxError(fault *unstable.ParserError) error {
	text := w.parser.Data()
	// The highlight is a slice of the text, and may be empty.
	w.moveTo(min(len(text), cap(text)-cap(fault.Highlight)))
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:w.offset], '\n')+1:], []byte("\n"))
	if !utf8.Valid(line) {
		return w.errorf("this is not UTF-8 text; save the file as UTF-8")
	}
	return w.errorf(`cannot read %s (%s); write key = 12, key = true or key = "text", with straight quotes`,
		keys.Quote(string(bytes.TrimSpace(line))), fault.Message)
}

// path returns the dotted name of a table or key, and notes its line.
func (w *walker) path(path string, node *unstable.Node) (string, error) {
	for parts := node.Key(); parts.Next(); {
		w.moveTo(int(parts.Node().Raw.Offset))
		part := string(parts.Node().Data)
		if strings.ContainsFunc(part, unicode.IsControl) || len(path)+len(part) > maxPath {
			return "", w.errorf("%s is not a key", keys.Quote(part))
		}
		path = keys.Path(path, part)
		slug := keys.Slug(path)
		if node.Kind == unstable.ArrayTable && parts.IsLast() {
			w.members[slug]++
		}
		if count := w.members[slug]; count > 0 {
			path = keys.Path(path, strconv.Itoa(count-1))
		}
		w.note(path)
	}
	return path, nil
}

// maxPath bounds how deeply a file can nest.
const maxPath = 200

func (w *walker) note(path string) {
	if slug := keys.Slug(path); w.file.lines[slug] == 0 {
		w.file.lines[slug] = w.line
	}
}

func (w *walker) keyValue(table string, node *unstable.Node) error {
	path, err := w.path(table, node)
	if err != nil {
		return err
	}
	return w.value(path, node.Value())
}

func (w *walker) value(path string, node *unstable.Node) error {
	switch {
	case node.Kind == unstable.InlineTable:
		for entries := node.Children(); entries.Next(); {
			if err := w.keyValue(path, entries.Node()); err != nil {
				return err
			}
		}
	case node.Kind == unstable.Array && node.Child() != nil && node.Child().Kind == unstable.InlineTable:
		for i, members := 0, node.Children(); members.Next(); i++ {
			if err := w.value(keys.Path(path, strconv.Itoa(i)), members.Node()); err != nil {
				return err
			}
		}
	case w.set[keys.Slug(path)]:
		return w.errorf("%s: already set on line %d; keep one", path, w.file.Line(path))
	default:
		w.set[keys.Slug(path)], w.file.Values[path] = true, plain(node)
	}
	return nil
}

func plain(node *unstable.Node) keys.Value {
	text := string(node.Data)
	switch node.Kind {
	case unstable.Array:
		var items []keys.Value
		for children := node.Children(); children.Next(); {
			items = append(items, plain(children.Node()))
		}
		return keys.List(items...)
	case unstable.Bool:
		return keys.Bool(text == "true")
	case unstable.Integer:
		if n, err := strconv.ParseInt(text, 0, 32); err == nil {
			return keys.Int(int(n))
		}
	case unstable.Float:
		return keys.Literal(strings.ReplaceAll(text, "_", ""))
	}
	return keys.String(text)
}
