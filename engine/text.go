package engine

import (
	"fmt"
	"regexp"
	"strings"
)

// Text is a sentence in which each duelist's numbers are marked with their owner.
// It can be shown only after View.For, which hides a number or removes its marks.
type Text string

// A number's owner is marked with control characters, which no name can hold.
const (
	ownedBy  = '\x01' // plus the seat
	ownedEnd = '\x03'
)

var owned = regexp.MustCompile("[\x01\x02][^\x03]*\x03")

// Textf formats a Text. A duelist's numbers go in through Seat.Own.
func Textf(format string, args ...any) Text { return Text(fmt.Sprintf(format, args...)) }

// Own formats something that gives away this seat's numbers. It does not nest.
func (s Seat) Own(format string, args ...any) Text {
	return Textf("%c%s%c", ownedBy+rune(s), fmt.Sprintf(format, args...), ownedEnd)
}

// text removes the marks of ownership, and puts "?" in place of what is hidden.
func (h Hidden) text(t Text) Text {
	if !strings.ContainsRune(string(t), ownedEnd) {
		return t
	}
	return Text(owned.ReplaceAllStringFunc(string(t), func(part string) string {
		if h[part[0]-ownedBy] {
			return "?"
		}
		return part[1 : len(part)-1]
	}))
}
