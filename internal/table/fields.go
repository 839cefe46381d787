package table

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// field is one value that buttons can step down and up.
type field struct {
	label string
	// group names the table or list that it belongs to, if any.
	group string
	show  func() string
	step  func(by int)
}

func counter(label string, value *int, least, most int) field {
	return field{label: label, show: func() string { return strconv.Itoa(*value) }, step: func(by int) { *value = min(max(*value+by, least), most) }}
}

// form edits one table of a set-up.
type form struct {
	values keys.Values
	// under is what applies to a key that is not set.
	under keys.Values
}

func (f form) get(key keys.Key) keys.Value {
	if f.values.Has(key.Name) {
		return f.values[key.Name]
	}
	return f.under[key.Name]
}

// offers reports whether a key makes sense beside the others' values.
func (f form) offers(key keys.Key) bool {
	other, word := key.Only[0], key.Only[1]
	return other == "" || f.get(keys.Key{Name: other}).String() == word
}

// put sets a key, or unsets it if that comes to the same: a saved duelist's
// numbers must not be frozen into the remembered set-up.
func (f form) put(key keys.Key, value keys.Value) {
	f.values[key.Name] = value
	if value.IsZero() || value.String() == f.under[key.Name].String() {
		delete(f.values, key.Name)
	}
}

// unsetMark stands for a key with no value.
const unsetMark = "-"

// unsetWords stand for the keys of a seat that have no value.
var unsetWords = map[string]string{engine.BotKey: "no", engine.DiceKey: engine.BoxDice}

// fields returns the fields of a key: none for text, and one for each item of a list.
func (f form) fields(key keys.Key) []field {
	one := field{label: key.Label, show: func() string {
		if value := f.get(key); !value.IsZero() {
			return spaced(key, value)
		}
		return cmp.Or(unsetWords[key.Name], unsetMark)
	}}
	if table, _, inside := strings.Cut(key.Name, "."); inside {
		one.group = keys.Title(table)
	}
	switch key.Kind {
	case keys.Number:
		one.step = func(by int) { f.put(key, stepped(key, f.get(key), by)) }
	case keys.Fraction:
		one.step = func(by int) { f.put(key, stepped(key, f.get(key), by)) }
		if value := f.get(key); !value.Rat().IsInt() {
			one.show = func() string { return f.get(key).Rat().FloatString(1) }
		}
	case keys.Flag:
		one.show = func() string { return yesNo(f.get(key).Bool()) }
		one.step = func(int) { f.put(key, keys.Bool(!f.get(key).Bool())) }
	case keys.Word:
		one.step = func(by int) { f.cycle(key, key.Choices, by) }
	case keys.Dice:
		one.step = func(by int) { f.cycle(key, commonDice, by) }
	case keys.Numbers, keys.Words:
		return f.listFields(key)
	default:
		return nil
	}
	return []field{one}
}

// spaced writes a value with its words apart, so that the screen can wrap them.
func spaced(key keys.Key, value keys.Value) string {
	if key.Choices == nil {
		return value.String()
	}
	return strings.ReplaceAll(value.String(), "-", " ")
}

var commonDice = []string{"1d2", "1d3", "1d4", "1d6", "1d8", "2d4", "1d10", "1d12", "2d6", "2d8", "3d6", "1d20", "2d10", "2d12", "3d8", "4d6"}

// cycle moves among the choices, and past unset where nothing lies under the key.
func (f form) cycle(key keys.Key, choices []string, by int) {
	values := keys.Strings(choices...).Items()
	if !f.under.Has(key.Name) {
		// A choice that means the same as unset would seem a press that did nothing.
		values = slices.DeleteFunc(values, func(v keys.Value) bool { return v.String() == unsetWords[key.Name] })
		values = append([]keys.Value{{}}, values...)
	}
	at := slices.IndexFunc(values, func(v keys.Value) bool { return v.String() == f.get(key).String() })
	f.put(key, values[wrap(at+sign(by), len(values))])
}

func sign(n int) int { return min(max(n, -1), 1) }

// usualScore is where a number with no value starts, unless it is a modifier.
const usualScore = 10

// stepped moves a number within its range, keeping any fraction. One step
// below its range is unset.
func stepped(key keys.Key, value keys.Value, by int) keys.Value {
	switch {
	case value.IsZero() && key.Min < 0:
	case value.IsZero() && by > 0:
		return keys.Int(min(max(usualScore, key.Min), key.Max))
	case value.IsZero() || value.Int() == key.Min && by < 0 && key.Default.IsZero() && !key.Required:
		return keys.Value{}
	}
	by = min(max(value.Int()+by, key.Min), key.Max) - value.Int()
	return keys.Rat(new(big.Rat).Add(value.Rat(), big.NewRat(int64(by), 1)))
}

func (f form) listFields(key keys.Key) []field {
	var fields []field
	for i := range key.Count {
		if i >= len(f.get(key).Items()) {
			break
		}
		fields = append(fields, field{
			label: fmt.Sprint(key.Label, " ", i+1),
			show:  func() string { return spaced(key, f.get(key).Items()[i]) },
			step:  func(by int) { f.stepItem(key, i, by) },
		})
	}
	if key.Count > 0 {
		return fields
	}
	// A list of any length is a yes or no for each choice. Unset, it has them all.
	listed := func() []string {
		if value := f.get(key); !value.IsZero() {
			return value.Strings()
		}
		return key.Choices
	}
	for _, choice := range key.Choices {
		fields = append(fields, field{keys.Title(choice), key.Label, func() string { return yesNo(slices.Contains(listed(), choice)) }, func(int) {
			now := slices.DeleteFunc(slices.Clone(key.Choices), func(c string) bool { return slices.Contains(listed(), c) == (c == choice) })
			f.put(key, keys.Strings(now...))
			if len(now) == len(key.Choices) && !f.under.Has(key.Name) {
				f.put(key, keys.Value{})
			}
		}})
	}
	return fields
}

// stepItem steps one number of a list, or swaps one word with its neighbour.
func (f form) stepItem(key keys.Key, i, by int) {
	items := slices.Clone(f.get(key).Items())
	if key.Kind == keys.Numbers {
		items[i] = keys.Int(min(max(items[i].Int()+by, key.Min), key.Max))
	} else {
		wanted := key.Choices[wrap(slices.Index(key.Choices, items[i].String())+sign(by), len(key.Choices))]
		if other := slices.Index(f.get(key).Strings(), wanted); other >= 0 {
			items[other] = items[i]
		}
		items[i] = keys.String(wanted)
	}
	f.put(key, keys.List(items...))
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
