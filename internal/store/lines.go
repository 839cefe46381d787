package store

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// The limits of a backup once it is unzipped, in bytes. A line is large because one step can hold four
// copies of a duelist, and the first release let a duelist reach 3 MiB.
const (
	maxLine = 32 << 20
	// maxPart bounds what has to be in memory at once, such as the roster.
	maxPart     = 128 << 20
	maxUnzipped = 16 << 30
)

var errNoBackup = fmt.Errorf("this file %w: it is not a backup from the GM's page or from duelbox backup", ErrUnfit)

// lineReader reads a downloaded backup a line at a time.
type lineReader struct {
	*bufio.Scanner
	// ahead is set when the scanner has a line that is still to be taken.
	ahead       bool
	line        int
	part, total int64
}

func readLines(backup io.Reader) (*lineReader, error) {
	zipped, err := gzip.NewReader(backup)
	if err != nil {
		return nil, errNoBackup
	}
	r := &lineReader{Scanner: bufio.NewScanner(zipped)}
	r.Buffer(make([]byte, 64<<10), maxLine+len("\n"))
	// ScanLines alone would search a long line from its start after every read.
	searched := 0
	r.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	return r, nil
}

func (r *lineReader) fault(err error) error {
	return fmt.Errorf("the backup %w, and nothing was changed: line %d: %w", ErrUnfit, r.line, err)
}

func (r *lineReader) damage() error {
	if errors.Is(r.Err(), bufio.ErrTooLong) {
		return r.fault(fmt.Errorf("it is longer than the limit of %d MiB for a line", maxLine>>20))
	}
	return r.fault(fmt.Errorf("the file is damaged or cut short (%w)", cmp.Or(r.Err(), io.ErrUnexpectedEOF)))
}

func (r *lineReader) beginPart() { r.part = 0 }

// more reports whether there is another line.
func (r *lineReader) more() bool {
	r.ahead = r.ahead || r.Scan()
	return r.ahead
}

// take moves on to a line that must be there. Bytes returns it, until more is called.
func (r *lineReader) take() error {
	if r.line++; !r.more() || r.Err() != nil {
		return r.damage()
	}
	size := int64(len(r.Bytes()) + 1)
	if r.ahead, r.part, r.total = false, r.part+size, r.total+size; r.part > maxPart || r.total > maxUnzipped {
		return r.fault(fmt.Errorf("once unzipped, the file is larger than the limit of %d MiB for the roster, or %d GiB in all", maxPart>>20, maxUnzipped>>30))
	}
	return nil
}

// takeSome returns the next lines, up to most of them or about a megabyte.
func (r *lineReader) takeSome(most int) (lines [][]byte, err error) {
	for r.beginPart(); len(lines) < most && r.part < 1<<20; {
		if err := r.take(); err != nil {
			return nil, err
		}
		lines = append(lines, bytes.Clone(r.Bytes()))
	}
	return lines, nil
}

// decode takes a line and reads it into a pointer.
func (r *lineReader) decode(into any) error {
	if err := r.take(); err != nil {
		return err
	}
	if err := json.Unmarshal(r.Bytes(), into); err != nil {
		return r.fault(err)
	}
	return nil
}
