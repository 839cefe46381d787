package keys

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Slug is the form in which names are compared: "Pit Fiend", "PIT_FIEND" and
// "pit-fiend" have the same slug.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return r == '-' || r == '_' || unicode.IsSpace(r)
	})
	return strings.Join(words, "-")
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

// Match returns the one of names that is typed, however it was spelled.
func Match(typed string, names []string) (string, bool) {
	slug := Slug(typed)
	for _, name := range names {
		if name == typed || Slug(name) == slug {
			return name, true
		}
	}
	return "", false
}

// Nearest returns the one of names that typed is most likely a slip for, or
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
