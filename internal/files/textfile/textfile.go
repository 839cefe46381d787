// Package textfile turns a file that a user saved into text, and says where a
// fault in it is.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a fault in a file. Line is 0 if no one line is to blame.
type Error struct {
	File    string
	Line    int
	Message string
	// cause is set if the file could not be read at all.
	cause error
}

func (e *Error) Unwrap() error { return e.cause }

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Read reads up to limit bytes of UTF-8, or of UTF-16 with a byte order mark,
// and ends each line with a line feed. It refuses any other encoding, with advice on
// how to save the file. Its errors are *Error.
func Read(name string, r io.Reader, limit int, advice string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, &Error{File: name, Message: err.Error(), cause: err}
	}
	if len(data) > limit {
		return nil, &Error{File: name, Message: "larger than the limit of " + Size(int64(limit))}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &Error{File: name, Message: err.Error()}
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, &Error{File: name, Line: number, Message: "this is not UTF-8 text; " + advice}
		}
	}
	return text, nil
}

// Size writes a limit in bytes as whole GiB, MiB or KiB.
func Size(bytes int64) string {
	switch {
	case bytes >= 1<<30:
		return fmt.Sprint(bytes>>30, " GiB")
	case bytes >= 1<<20:
		return fmt.Sprint(bytes>>20, " MiB")
	}
	return fmt.Sprint(bytes>>10, " KiB")
}
