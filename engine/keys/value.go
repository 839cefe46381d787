package keys

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type shape uint8

const (
	unset shape = iota
	numberShape
	flagShape
	textShape
	listShape
)

// Value is what a key holds: an exact number, a flag, a text or a list.
// The zero Value is unset, and reads as 0, false, "" or an empty list.
type Value struct {
	shape shape
	text  string
	list  []Value
}

// Int makes a whole number.
func Int(n int) Value { return Value{shape: numberShape, text: strconv.Itoa(n)} }

// Rat makes an exact fraction. It is written as a decimal where one is exact.
func Rat(r *big.Rat) Value {
	if digits, exact := r.FloatPrec(); exact && digits <= 12 {
		return Value{shape: numberShape, text: r.FloatString(digits)}
	}
	return String(r.RatString())
}

// Bool makes a flag.
func Bool(b bool) Value { return Value{shape: flagShape, text: strconv.FormatBool(b)} }

// String makes a text. Key.Check turns it into whatever the key holds, so it
// also stands for anything typed into a form or a command line.
func String(s string) Value { return Value{shape: textShape, text: s} }

// List makes a list.
func List(items ...Value) Value { return Value{shape: listShape, list: items} }

// Strings makes a list of texts.
func Strings(items ...string) Value {
	list := List()
	for _, item := range items {
		list.list = append(list.list, String(item))
	}
	return list
}

// Literal makes a number from its spelling in a file, without rounding it.
func Literal(spelling string) Value {
	if r := String(spelling).rat(); r != nil {
		return Rat(r)
	}
	return String(spelling)
}

// Exponents are left out, so that a short text cannot ask for a huge number.
// So is a fraction with a leading 0, which big.Rat would read as octal.
var numberSyntax = regexp.MustCompile(`^[+-]?(\d{1,9}(\.\d+)?|[1-9]\d*/[1-9]\d*)$`)

// longestNumber is the most bytes that a number may be spelled in. It has room for
// any Willpower, which grows by exact fractions with denominators up to 100 x 99 x 99.
const longestNumber = 240

// longestList is the most bytes that a list may be spelled in, which is far
// more than any key takes. Its items need many times that memory.
const longestList = 64 << 10

func (v Value) rat() *big.Rat {
	text := strings.TrimSpace(v.text)
	if len(text) > longestNumber || !numberSyntax.MatchString(text) {
		return nil
	}
	r, _ := new(big.Rat).SetString(text)
	return r
}

// IsZero reports whether the value is unset.
func (v Value) IsZero() bool { return v.shape == unset }

// IsBlank reports whether the value is unset or an empty text. An empty list is
// not blank: it says that there is none.
func (v Value) IsBlank() bool { return v.shape != listShape && strings.TrimSpace(v.text) == "" }

// Rat returns the exact number.
func (v Value) Rat() *big.Rat {
	if r := v.rat(); r != nil {
		return r
	}
	return new(big.Rat)
}

// Int returns the number's whole part.
func (v Value) Int() int {
	if n, err := strconv.Atoi(v.text); err == nil {
		return n
	}
	r := v.Rat()
	return int(new(big.Int).Quo(r.Num(), r.Denom()).Int64())
}

// Plus returns the number with n added, exactly.
func (v Value) Plus(n int) Value {
	if whole, err := strconv.Atoi(v.text); err == nil {
		return Int(whole + n)
	}
	return Rat(new(big.Rat).Add(v.Rat(), big.NewRat(int64(n), 1)))
}

// Bool returns the flag.
func (v Value) Bool() bool { return v.text == "true" }

// Items returns the list's items.
func (v Value) Items() []Value { return v.list }

// Strings returns the list's items as text.
func (v Value) Strings() []string {
	var items []string
	for _, item := range v.list {
		items = append(items, item.text)
	}
	return items
}

// Roll returns the dice that the value spells.
func (v Value) Roll() Roll {
	roll, _ := ParseRoll(v.text)
	return roll
}

// String spells the value as a person would type it; Key.Check reads it back.
func (v Value) String() string {
	if v.shape == listShape {
		return strings.Join(v.Strings(), ", ")
	}
	return v.text
}

// TOML spells the value as a TOML file does.
func (v Value) TOML() string {
	switch v.shape {
	case textShape:
		return strconv.Quote(v.text)
	case listShape:
		items := make([]string, len(v.list))
		for i, item := range v.list {
			items[i] = item.TOML()
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	return v.text
}

// MarshalJSON writes the value in JSON's own shapes.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.shape {
	case unset:
		return []byte("null"), nil
	case textShape:
		return json.Marshal(v.text)
	case listShape:
		return json.Marshal(append([]Value{}, v.list...))
	}
	return []byte(v.text), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	switch text := string(data); {
	case text == "null":
	case text == "true" || text == "false":
		*v = Bool(text == "true")
	case bytes.HasPrefix(data, []byte(`"`)):
		v.shape = textShape
		return json.Unmarshal(data, &v.text)
	case bytes.HasPrefix(data, []byte("[")):
		if len(data) > longestList {
			return errors.New("a list is too long")
		}
		v.shape = listShape
		return json.Unmarshal(data, &v.list)
	case bytes.HasPrefix(data, []byte("{")):
		return errors.New("a value is a number, a flag, a text or a list")
	default:
		*v = Literal(text)
	}
	return nil
}

// Values holds values by key name. A key in a table has a dotted name, such
// as "scores.mind-blank".
type Values map[string]Value

// Has reports whether the key is set.
func (vs Values) Has(name string) bool { return !vs[name].IsZero() }

// Names returns the keys that are set, in order.
func (vs Values) Names() []string { return slices.Sorted(maps.Keys(vs)) }

// With returns a copy that also has each layer's values. Where keys repeat, the last layer wins.
func (vs Values) With(layers ...Values) Values {
	merged := Values{}
	maps.Copy(merged, vs)
	for _, layer := range layers {
		maps.Copy(merged, layer)
	}
	return merged
}
