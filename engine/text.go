package engine

import (
	"fmt"
	"regexp"
	"strings"
)

// Text is words in which each duelist's numbers carry their owner. It is fit
// to show only after View.For, which unwraps or hides them.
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

func (t Text) shown(hidden Hidden) Text {
	if !strings.ContainsRune(string(t), ownedEnd) {
		return t
	}
	return Text(owned.ReplaceAllStringFunc(string(t), func(part string) string {
		if hidden[part[0]-ownedBy] {
			return "?"
		}
		return part[1 : len(part)-1]
	}))
}
