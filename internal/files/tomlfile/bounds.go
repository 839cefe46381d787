package tomlfile

import "bytes"

// The parser builds all of a key's value before it hands any of it over, at
// many times the size of its text. These limits keep that small.
const (
	maxValues = 50_000
	maxDepth  = 20
)

// oversized finds the start of the first key whose value is past the limits,
// without parsing anything.
func oversized(text []byte) (offset int, found bool) {
	depth, values := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case '"', '\'':
			i += stringLength(text[i:]) - 1
		case '[', '{':
			depth, values = depth+1, values+1
		case ']', '}':
			depth = max(0, depth-1)
		case ',', '.':
			values++
		case '\n':
			if depth == 0 {
				offset, values = i+1, 0
			}
		}
		if values > maxValues || depth > maxDepth {
			return offset, true
		}
	}
	return 0, false
}

// stringLength measures the string that text starts with, quotes included.
func stringLength(text []byte) int {
	quote := text[:1]
	if len(text) > 2 && text[1] == text[0] && text[2] == text[0] {
		quote = text[:3]
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\' && text[0] == '"':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return i
		case text[i] == text[0] && bytes.HasPrefix(text[i:], quote):
			// A string of several lines may end in quotes of its own.
			for len(quote) == 3 && bytes.HasPrefix(text[i+1:], quote) {
				i++
			}
			return i + len(quote)
		}
	}
	return len(text)
}
