package roster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Describe puts a duelist in words for the GM, hidden numbers included: first a
// line of its numbers, then a line for each thing that lasts, its groups and
// its notes.
func Describe(d engine.Duelist) []string {
	var numbers []string
	full := d.Full()
	for _, key := range Keys() {
		level, drained := d.Now[key.Name]
		switch own := d.Values[key.Name]; {
		case drained && full.Has(key.Name):
			numbers = append(numbers, fmt.Sprintf("%s %d of %s", label(key), level, full[key.Name]))
		case drained:
			numbers = append(numbers, fmt.Sprintf("%s down to %d", strings.TrimSuffix(label(key), " now"), level))
		case own.IsZero():
		case own.String() != full[key.Name].String():
			numbers = append(numbers, fmt.Sprintf("%s %s (usually %s)", label(key), shortValue(key, full[key.Name]), shortValue(key, own)))
		default:
			numbers = append(numbers, label(key)+" "+shortValue(key, own))
		}
	}
	lines := []string{cmp.Or(strings.Join(numbers, ", "), "no numbers yet")}
	if d.Body != "" {
		lines = append(lines, "body: "+d.Body)
	}
	if d.PossessedBy != "" {
		lines = append(lines, "possessed by "+d.PossessedBy)
	}
	for _, effect := range d.Effects {
		lines = append(lines, describeEffect(effect))
	}
	if len(d.Groups) > 0 {
		lines = append(lines, "groups: "+strings.Join(d.Groups, ", "))
	}
	if d.Notes != "" {
		lines = append(lines, strings.Split("notes: "+d.Notes, "\n")...)
	}
	return lines
}

// label returns a key's label. A key in a table, such as scores.mind-blank, goes by its full name,
// since its label alone would not say what it is.
func label(key keys.Key) string {
	if strings.Contains(key.Name, ".") && !key.Level {
		return key.Name
	}
	return key.Label
}

func shortValue(key keys.Key, value keys.Value) string {
	switch key.Kind {
	case keys.Fraction:
		if digits, exact := value.Rat().FloatPrec(); !exact || digits > 3 {
			// Cut short and not rounded, since the whole part is what counts.
			whole, fraction, _ := strings.Cut(value.Rat().FloatString(12), ".")
			return "about " + whole + "." + fraction[:3]
		}
	case keys.Flag:
		if value.Bool() {
			return "yes"
		}
		return "no"
	case keys.Words, keys.Numbers:
		return "(" + cmp.Or(value.String(), keys.EmptyList) + ")"
	}
	return value.String()
}

func describeEffect(effect engine.Effect) string {
	parts := []string{effect.Name}
	if effect.Rounds > 0 {
		parts = append(parts, Span(effect.Rounds)+" left")
	}
	for _, name := range slices.Sorted(maps.Keys(effect.Change)) {
		parts = append(parts, fmt.Sprintf("%s %+d", name, effect.Change[name]))
	}
	if effect.Bars {
		parts = append(parts, "cannot duel")
	}
	if effect.Note == "" {
		return strings.Join(parts, ", ")
	}
	return strings.Join(parts, ", ") + ": " + effect.Note
}
