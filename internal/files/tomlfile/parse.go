package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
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
	// take, if it is set, is given each part of the file.
	take func(*File) error
	// values counts the keys, tables and list items in this part.
	values int
}

func emptyFile(name string) *File {
	return &File{Name: name, Values: keys.Values{}, lines: map[string]int{}}
}

func (w *walker) read(name string, r io.Reader, limit int) error {
	w.file, w.members, w.set, w.line = emptyFile(name), map[string]int{}, map[string]bool{}, 1
	text, err := textfile.Read(name, r, limit, "save the file as UTF-8")
	if err != nil {
		return err
	}
	w.parser.Reset(text)
	if offset, found := oversized(text); found {
		w.moveTo(offset)
		return w.errorf("this is more than one key can hold; the limit is %d items, nested %d deep", maxValues, maxDepth)
	}
	table := ""
	for w.parser.NextExpression() {
		node := w.parser.Expression()
		if w.take != nil && startsPart(node) {
			if err := w.endPart(); err != nil {
				return err
			}
		}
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

func startsPart(node *unstable.Node) bool {
	if node.Kind != unstable.ArrayTable {
		return false
	}
	parts := node.Key()
	return parts.Next() && parts.IsLast()
}

func (w *walker) endPart() error {
	part := w.file
	w.file, w.set, w.values = emptyFile(part.Name), map[string]bool{}, 0
	return w.take(part)
}

func (w *walker) errorf(format string, args ...any) error {
	return &textfile.Error{File: w.file.Name, Line: w.line, Message: fmt.Sprintf(format, args...)}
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
	cause := fault.Message
	// For a character of several bytes, the parser's message names only the first byte.
	if r, size := utf8.DecodeRune(text[w.offset:]); size > 1 {
		cause = "it has " + characterName(r)
	}
	return w.errorf(`cannot read %s (%s); write key = 12, key = true or key = "text", with straight quotes`,
		keys.Quote(string(bytes.TrimSpace(line))), cause)
}

// characterName names the characters that word processors put in.
func characterName(r rune) string {
	switch {
	case r == '\u00a0' || r == '\u202f':
		return fmt.Sprintf("a no-break space, %U, where a plain space belongs", r)
	case unicode.IsSpace(r):
		return fmt.Sprintf("a special space, %U, where a plain space belongs", r)
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("an invisible character, %U", r)
	case unicode.Is(unicode.Quotation_Mark, r):
		return fmt.Sprintf("a curly quote, %#U", r)
	case unicode.Is(unicode.Dash, r):
		return fmt.Sprintf("a typographic dash, %#U, where a plain - belongs", r)
	}
	return fmt.Sprintf("%#U outside quotes", r)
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
	if w.values++; w.values > maxValues {
		return "", w.errorf("there are more than the limit of %d keys and items here", maxValues)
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
		w.values += len(w.file.Values[path].Items())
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
