package keys

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Slug is the form in which names are compared: "Pit Fiend", "PIT_FIEND" and
// "pit-fiend" have the same slug, and so have names that only look alike.
func Slug(name string) string {
	if isSlug(name) {
		return name
	}
	words := strings.FieldsFunc(strings.ToLower(plain(name)), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	return strings.Join(words, "-")
}

// isSlug quickly recognises most names that are their own slug.
func isSlug(name string) bool {
	for i := range len(name) {
		c := name[i]
		hyphen := c == '-' && i > 0 && i < len(name)-1 && name[i-1] != '-'
		if !hyphen && c != '.' && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

// plain undoes typography: it puts the keyboard's own character in place of
// each that looks like it, and drops those that cannot be seen.
func plain(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r < utf8.RuneSelf && r != '`':
			return r
		case strings.ContainsRune("`´‘’‚‛ʹʻʼ′＇｀", r):
			return '\''
		case strings.ContainsRune("“”„‟″", r):
			return '"'
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case r >= '！' && r <= '～': // the full-width forms of ASCII
			return r - '！' + '!'
		case r == 'ς': // the capital of both sigmas is the same
			return 'σ'
		}
		return r
	}, norm.NFC.String(text)))
}

// Title turns a slug into a label: "pit-fiend" is "Pit Fiend".
func Title(slug string) string {
	words := strings.Split(Slug(slug), "-")
	for i, word := range words {
		if letters := []rune(word); len(letters) > 0 {
			letters[0] = unicode.ToUpper(letters[0])
			words[i] = string(letters)
		}
	}
	return strings.Join(words, " ")
}

// Match returns the name that was typed, however it was spelled.
func Match(typed string, names []string) (string, bool) {
	if slices.Contains(names, typed) {
		return typed, true
	}
	slug := Slug(typed)
	for _, name := range names {
		if Slug(name) == slug {
			return name, true
		}
	}
	return "", false
}

// Nearest returns the name that typed is most likely a misspelling of, or
// "" if none is close.
func Nearest(typed string, names []string) string {
	slug := Slug(clip(typed))
	best, least := "", utf8.RuneCountInString(slug)/3+2
	for _, name := range names {
		distance := levenshtein.ComputeDistance(slug, Slug(name))
		if len(slug) >= 3 && strings.Contains(Slug(name), slug) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best
}

// Suggest is the end of a message about an unknown name: the nearest right
// spelling, and what would be accepted.
func Suggest(typed string, names []string) string {
	const most = 24
	accepted := "accepted: " + strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		accepted += ", ..."
	}
	if near := Nearest(typed, names); near != "" {
		return fmt.Sprintf("did you mean %q? (%s)", near, accepted)
	}
	return accepted
}

// Quote shows what a user typed inside a message: short, and with nothing in
// it that a terminal would obey.
func Quote(typed string) string { return fmt.Sprintf("%q", clip(typed)) }

func clip(typed string) string { return fmt.Sprintf("%.60s", typed) }
