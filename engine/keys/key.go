// Package keys describes settings and checks values against them. One
// description serves files, forms, the box's menu and the roster.
package keys

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Kind is what a key holds.
type Kind string

// The kinds of key.
const (
	Number   Kind = "number"   // whole, from Min to Max
	Fraction Kind = "fraction" // exact, with a whole part from Min to Max
	Flag     Kind = "flag"
	Text     Kind = "text"    // one line of up to Max characters
	Lines    Kind = "lines"   // any lines, of up to Max characters in all
	Word     Kind = "word"    // one of Choices
	Dice     Kind = "dice"    // see Roll
	Numbers  Kind = "numbers" // Count numbers from Min to Max
	Words    Kind = "words"   // different Choices: Count of them, or any number if Count is 0
	Names    Kind = "names"   // up to Max different names, each without a comma
)

// MaxName is the length of the longest name, in characters.
const MaxName = 60

// Key describes one setting.
type Key struct {
	// Name is spelled as in a file. A key in a table has a dotted name.
	Name     string   `json:"name"`
	Label    string   `json:"label"` // about ten letters, to fit the screen
	Help     string   `json:"help,omitempty"`
	Kind     Kind     `json:"kind"`
	Min      int      `json:"min"`
	Max      int      `json:"max"`
	Count    int      `json:"count,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	Default  Value    `json:"default,omitzero"`
	Required bool     `json:"required,omitempty"`
	// Open lets a Word be any name that is not one of Choices.
	Open bool `json:"open,omitempty"`
	// Short holds the choice that each abbreviation stands for, by its slug.
	Short map[string]string `json:"-"`
	// Percent marks a number that may be written with a percent sign.
	Percent bool `json:"-"`
	// Main keys come first in forms and menus; the rest are folded away.
	Main bool `json:"main,omitempty"`
	// Level marks a track's starting level, such as power, whose full value
	// comes from other keys.
	Level bool `json:"level,omitempty"`
	// Only, if set, names another key and the word that it must have for forms
	// and menus to offer this one.
	Only [2]string `json:"only,omitzero"`
}

// Error is a fault in one key. Path is the key's dotted name, tables included.
type Error struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Path + ": " + e.Message }

// Errorf makes an Error.
func Errorf(path, format string, args ...any) *Error {
	return &Error{Path: path, Message: fmt.Sprintf(format, args...)}
}

// Within puts a table's name before the path of an *Error. It leaves any other error as it is.
func Within(table string, err error) error {
	if fault, ok := errors.AsType[*Error](err); ok {
		return &Error{Path(table, fault.Path), fault.Message}
	}
	return err
}

// Accepts says in words what the key takes.
func (k Key) Accepts() string {
	switch k.Kind {
	case Number:
		return fmt.Sprintf("a whole number from %d to %d", k.Min, k.Max)
	case Fraction:
		return fmt.Sprintf("a number from %d to %d, such as 16 or 16.5", k.Min, k.Max)
	case Flag:
		return "true or false"
	case Text:
		return fmt.Sprintf("one line of 1 to %d characters", k.Max)
	case Lines:
		return fmt.Sprintf("text of up to %d characters", k.Max)
	case Names:
		return fmt.Sprintf("a list of up to %d names, with commas between them", k.Max)
	case Word:
		return "one of " + strings.Join(k.Choices, ", ")
	case Dice:
		return fmt.Sprintf("dice such as \"2d6\", \"1d8+1\" or \"1d6-1\": up to %d dice of 2 to %d sides", MaxDice, MaxSides)
	case Numbers:
		return fmt.Sprintf("a list of %d whole numbers from %d to %d", k.Count, k.Min, k.Max)
	}
	if k.Count > 0 {
		return fmt.Sprintf("a list of %d of these, with none twice: %s", k.Count, strings.Join(k.Choices, ", "))
	}
	return "a list of any of these, with none twice: " + strings.Join(k.Choices, ", ")
}

// Set is the keys of one table.
type Set []Key

// Find returns the key of that name, however it was spelled. Failing that, it
// tries the names that character sheets use, such as "hit points" for hp.
func (s Set) Find(name string) (Key, bool) {
	i := s.index(name)
	if i < 0 {
		slug := Slug(name)
		i = slices.IndexFunc(s, func(k Key) bool { return Slug(k.Name) == slug })
		for _, meant := range sheetNames[strings.TrimSuffix(slug, ".")] {
			if i < 0 {
				i = s.index(meant)
			}
		}
	}
	if i < 0 {
		return Key{}, false
	}
	return s[i], true
}

// Has reports whether a key has exactly this name.
func (s Set) Has(name string) bool { return s.index(name) >= 0 }

func (s Set) index(name string) int {
	for i := range s {
		if s[i].Name == name {
			return i
		}
	}
	return -1
}

// Names lists the keys' names.
func (s Set) Names() []string {
	names := make([]string, len(s))
	for i, k := range s {
		names[i] = k.Name
	}
	return names
}

// Defaults returns the value of each key that has a default.
func (s Set) Defaults() Values {
	defaults := Values{}
	for i := range s {
		if k := &s[i]; !k.Default.IsZero() {
			defaults[k.Name] = k.Default
		}
	}
	return defaults
}

// Check returns the values under their keys' own names, each checked, with
// unset ones left out. An *Error's path starts with table, unless that is "".
func (s Set) Check(table string, values Values) (Values, error) {
	checked := Values{}
	for _, name := range values.Names() {
		path := Path(table, name)
		key, ok := s.Find(name)
		switch {
		case !ok:
			return nil, Errorf(path, "no such key; %s", Suggest(name, s.Names()))
		case checked.Has(key.Name):
			return nil, Errorf(path, "set twice; keep one")
		case values[name].IsZero():
			continue
		}
		value, err := key.Check(values[name])
		if err != nil {
			return nil, Errorf(path, "%v", err)
		}
		checked[key.Name] = value
	}
	return checked, nil
}

// Path joins a table's name and a key's.
func Path(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}
