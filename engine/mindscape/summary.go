package mindscape

import (
	"slices"

	"duelbox/engine/keys"
)

// A monster's psionic summary lists its modes by abbreviation, or says All or
// Nil, and gives one score for them all.

const everything = "all"

// abbreviations holds each mode under the slug of its abbreviation. Mind blank's is M-.
var abbreviations = [2]map[string]string{
	attack:  abbreviate(attack, "mt", "ew", "ii", "psc", "pb"),
	defense: abbreviate(defense, "m", "ts", "mb", "if", "tw"),
}

func abbreviate(r role, short ...string) map[string]string {
	names := map[string]string{}
	for i, mode := range modes[r] {
		names[short[i]] = mode.name
	}
	return names
}

// inferImagery turns imagery off for a duelist who is copied from such a summary,
// unless it sets imagery itself or knows a symbol.
func inferImagery(side, _ keys.Values) keys.Values {
	lists := func(powers []power) bool {
		return slices.ContainsFunc(roles[:], func(r role) bool {
			names := r.names(powers)
			return slices.ContainsFunc(side[knownKey[r]].Strings(), func(name string) bool { return slices.Contains(names, name) })
		})
	}
	if side.Has(imageryKey) || lists(symbols) || !lists(bareModes) && !side.Has(scoreKey) {
		return nil
	}
	return keys.Values{imageryKey: keys.Bool(false)}
}
