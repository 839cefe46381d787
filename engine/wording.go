package engine

import (
	"fmt"
	"strings"

	"duelbox/engine/keys"
)

// NamesTable is the table of keys that rename things. Renaming changes only what is shown.
const NamesTable = "names"

// NameFor returns the key that renames something.
func NameFor(name, label string) keys.Key {
	return keys.Key{Name: keys.Path(NamesTable, name), Label: label, Kind: keys.Text, Max: keys.MaxName,
		Help: "What to show in place of " + label + "."}
}

// Renamed returns what a table of values calls something, or "".
func Renamed(values keys.Values, name string) string {
	return values[keys.Path(NamesTable, name)].String()
}

// TrackWords lists, for a track that a campaign can rename, the ways in which a
// ruleset's sentences spell it.
type TrackWords struct {
	Track string
	// Words starts with the track's label. Singular is the words for one point of
	// it, such as "tangent". Those are replaced by the new name without its final s.
	Words, Singular []string
}

// Vocabulary is the tracks of one ruleset that a campaign can rename.
type Vocabulary []TrackWords

// Keys returns the house keys that rename the tracks.
func (v Vocabulary) Keys() (set keys.Set) {
	for _, track := range v {
		set = append(set, NameFor(track.Track, track.Words[0]))
	}
	return set
}

// Wording returns the names that these house rules give the tracks.
func (v Vocabulary) Wording(house keys.Values) Wording {
	var plain, escaped []string
	replace := func(words []string, name string) {
		for _, word := range words {
			plain, escaped = append(plain, word, name), append(escaped, word, strings.ReplaceAll(name, "%", "%%"))
		}
	}
	for _, track := range v {
		if name := Renamed(house, track.Track); name != "" {
			replace(track.Words, name)
			replace(track.Singular, strings.TrimSuffix(name, "s"))
		}
	}
	if plain == nil {
		return Wording{}
	}
	return Wording{strings.NewReplacer(plain...), strings.NewReplacer(escaped...)}
}

// Wording puts a campaign's names for tracks into a ruleset's own sentences.
// The zero Wording changes nothing.
type Wording struct{ plain, escaped *strings.Replacer }

// Say rewords one of the ruleset's own texts. It must not be given a user's, such as a name.
func (w Wording) Say(text string) string {
	if w.plain == nil {
		return text
	}
	return w.plain.Replace(text)
}

// Textf rewords the format, and leaves the arguments as they are.
func (w Wording) Textf(format string, args ...any) Text {
	if w.escaped == nil {
		return Textf(format, args...)
	}
	return Text(fmt.Sprintf(w.escaped.Replace(format), args...))
}
