// Package tomlfile reads TOML as people save it, into values that remember
// their lines, so that a fault in any key can be pointed at.
package tomlfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"duelbox/engine/keys"
)

// Error is a fault in a file. Line is 0 if no one line is to blame.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// File is a TOML file, flattened. A key's name is dotted, with its tables
// before it, and the members of an array of tables are numbered from 0:
// "left.scores.mind-blank", "duelist.2.name".
type File struct {
	Name   string
	Values keys.Values
	// lines holds the line of each key and table, by slug.
	lines map[string]int
}

// Load reads a file of up to limit bytes. Its errors are *Error.
func Load(path string, limit int) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, &Error{File: path, Message: errors.Unwrap(err).Error()}
	}
	defer f.Close()
	return Read(path, f, limit)
}

// Read reads up to limit bytes as a file of that name. Its errors are *Error.
func Read(name string, r io.Reader, limit int) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, &Error{File: name, Message: err.Error()}
	}
	if len(data) > limit {
		return nil, &Error{File: name, Message: fmt.Sprintf("larger than the limit of %d KiB", limit/1024)}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, &Error{File: name, Message: err.Error()}
	}
	file := &File{Name: name, Values: keys.Values{}, lines: map[string]int{}}
	if err := file.parse(text); err != nil {
		return nil, err
	}
	return file, nil
}

// Line returns the line of a key, or else of the nearest table around it, or 0.
func (f *File) Line(path string) int {
	for slug := keys.Slug(path); ; {
		dot := strings.LastIndexByte(slug, '.')
		if line, ok := f.lines[slug]; ok || dot < 0 {
			return line
		}
		slug = slug[:dot]
	}
}

// Locate turns a *keys.Error into an *Error at its key's line. It leaves any
// other error, and nil, as it is.
func (f *File) Locate(err error) error {
	if fault, ok := errors.AsType[*keys.Error](err); ok {
		return &Error{File: f.Name, Line: f.Line(fault.Path), Message: fault.Error()}
	}
	return err
}
