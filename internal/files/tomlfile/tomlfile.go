// Package tomlfile reads TOML as people save it, into values that remember
// their lines, so that a fault in any key can be pointed at.
//
// Keys are compared by their slugs, which ignore letter case and the difference
// between spaces, hyphens and underscores.
package tomlfile

import (
	"errors"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
)

// File is a TOML file, flattened. A key's name is dotted, with its tables
// before it, and the members of an array of tables are numbered from 0:
// "left.scores.mind-blank", "duelist.2.name".
type File struct {
	Name   string
	Values keys.Values
	// lines holds the line of each key and table, by slug.
	lines map[string]int
}

// Load reads a file of up to limit bytes. Its errors are *textfile.Error.
func Load(path string, limit int) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, &textfile.Error{File: path, Message: errors.Unwrap(err).Error()}
	}
	defer f.Close()
	return Read(path, f, limit)
}

// Read reads up to limit bytes as a file of that name. Its errors are *textfile.Error.
func Read(name string, r io.Reader, limit int) (*File, error) {
	var w walker
	if err := w.read(name, r, limit); err != nil {
		return nil, err
	}
	return w.file, nil
}

// ReadParts reads a file as Read does, but never holds all of its values. It
// hands them over a part at a time, and a new part starts at each member of an
// array of tables that is not inside another table. It stops at the first error.
func ReadParts(name string, r io.Reader, limit int, take func(*File) error) error {
	w := walker{take: take}
	if err := w.read(name, r, limit); err != nil {
		return err
	}
	return w.endPart()
}

// AddLines lets Line and Locate also find the keys of another part of the same file.
func (f *File) AddLines(part *File) { maps.Copy(f.lines, part.lines) }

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

// Locate turns a *keys.Error into an *textfile.Error at its key's line. It leaves any
// other error, and nil, as it is.
func (f *File) Locate(err error) error {
	if fault, ok := errors.AsType[*keys.Error](err); ok {
		return &textfile.Error{File: f.Name, Line: f.Line(fault.Path), Message: fault.Error()}
	}
	return err
}

// Members splits values into those of each member of an array of tables, by its number, and the rest.
func Members(values keys.Values, array string) (tables map[int]keys.Values, rest keys.Values) {
	tables, rest = map[int]keys.Values{}, keys.Values{}
	for path, value := range values {
		table, inner, _ := strings.Cut(path, ".")
		number, key, _ := strings.Cut(inner, ".")
		i, err := strconv.Atoi(number)
		if err != nil || keys.Slug(table) != array {
			rest[path] = value
			continue
		}
		if tables[i] == nil {
			tables[i] = keys.Values{}
		}
		tables[i][key] = value
	}
	return tables, rest
}
