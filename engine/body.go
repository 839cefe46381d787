package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// bodily reports whether a key, in any ruleset, describes a body and not the mind in it.
func bodily(key string) bool {
	return slices.Contains([]string{"kind", "hp", "might", "str", "con", "siz", "dex"}, key) || strings.HasPrefix(key, "locations.")
}

// SwapBodies puts each mind where the other was. A body's numbers and wounds
// stay with the body.
func SwapBodies(a, b *Duelist) {
	a.Body, b.Body = cmp.Or(b.Body, b.Name), cmp.Or(a.Body, a.Name)
	for _, d := range []*Duelist{a, b} {
		if d.Body == d.Name {
			d.Body = ""
		}
	}
	a.Values, b.Values = combine(a.Values, b.Values), combine(b.Values, a.Values)
	a.Now, b.Now = combine(a.Now, b.Now), combine(b.Now, a.Now)
	a.Banked, b.Banked = combine(a.Banked, b.Banked), combine(b.Banked, a.Banked)
}

// SameBody reports whether two records give their bodies the same numbers and wounds.
func SameBody(a, b Duelist) bool {
	bodyOf := func(d Duelist) Duelist { return Duelist{Values: combine(nil, d.Values), Now: combine(nil, d.Now)} }
	return bodyOf(a).Equal(bodyOf(b))
}

// combine returns a new table with the mind's keys from the first and the body's from the second.
func combine[M ~map[string]V, V any](mind, body M) M {
	table := M{}
	maps.Copy(table, mind)
	maps.DeleteFunc(table, func(key string, _ V) bool { return bodily(key) })
	for key, value := range body {
		if bodily(key) {
			table[key] = value
		}
	}
	return table
}
