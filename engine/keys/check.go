package keys

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Check returns the value in the key's own shape and spelling, or an error
// that says what the key accepts.
func (k Key) Check(v Value) (Value, error) {
	if k.IsList() {
		return k.checkList(v)
	}
	if v.shape == listShape {
		return Value{}, k.refuse(v)
	}
	text := strings.TrimSpace(v.text)
	switch k.Kind {
	case Number, Fraction:
		return k.checkNumber(v)
	case Flag:
		if word, ok := Match(text, []string{"true", "false", "yes", "no", "on", "off"}); ok {
			return Bool(word == "true" || word == "yes" || word == "on"), nil
		}
	case Text, Lines:
		return k.checkText(text)
	case Word:
		if word, ok := Match(text, k.Choices); ok {
			return String(word), nil
		}
		if word, ok := k.Short[Slug(text)]; ok {
			return String(word), nil
		}
		if k.Open {
			return Key{Kind: Text, Max: MaxName}.Check(v)
		}
		return Value{}, fmt.Errorf("%s is unknown; %s", Quote(text), Suggest(text, k.Choices))
	case Dice:
		if roll, ok := ParseRoll(text); ok {
			return String(roll.String()), nil
		}
	}
	return Value{}, k.refuse(v)
}

// Choose returns the choice that was typed, however it was spelled, or else an *Error at this path.
func Choose[T ~string](path string, typed T, choices ...T) (T, error) {
	key := Key{Kind: Word}
	for _, choice := range choices {
		key.Choices = append(key.Choices, string(choice))
	}
	word, err := key.Check(String(string(typed)))
	if err != nil {
		return "", Errorf(path, "%v", err)
	}
	return T(word.text), nil
}

// IsList reports whether the key holds a list.
func (k Key) IsList() bool { return k.Kind == Numbers || k.Kind == Words || k.Kind == Names }

func (k Key) refuse(v Value) error {
	return fmt.Errorf("%s will not do; it takes %s", Quote(v.String()), k.Accepts())
}

var (
	pairSyntax = regexp.MustCompile(`^([+-]?\d{1,3}) */ *(\d{1,3})$`)
	// Half the world writes a thousand as 1.000, which must not be read as 1.
	thousandsSyntax = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}\.000$`)
)

// CurrentAndFull splits a track that is written as on a character sheet: "7/12".
func (v Value) CurrentAndFull() (current, full Value, ok bool) {
	if !strings.Contains(v.text, "/") {
		return Value{}, Value{}, false
	}
	m := pairSyntax.FindStringSubmatch(strings.TrimSpace(plain(v.text)))
	if m == nil {
		return Value{}, Value{}, false
	}
	return Literal(m[1]), Literal(m[2]), true
}

func (k Key) checkNumber(v Value) (Value, error) {
	if v.shape == numberShape && !strings.Contains(v.text, ".") && v.Int() >= k.Min && v.Int() <= k.Max {
		return v, nil
	}
	text := strings.Replace(strings.TrimSpace(plain(v.text)), ",", ".", 1)
	if k.Percent {
		text = strings.TrimSpace(strings.TrimSuffix(text, "%"))
	}
	switch current, full, pair := v.CurrentAndFull(); {
	case pair && current.text == full.text:
		text = full.text
	case pair && (k.Kind == Number || current.Int() < full.Int()):
		return Value{}, fmt.Errorf("%s is two numbers; write only one, such as %s. It takes %s", Quote(v.text), current, k.Accepts())
	case k.Kind == Number && (strings.Contains(text, "/") || thousandsSyntax.MatchString(text)):
		return Value{}, k.refuse(v)
	}
	r := String(text).rat()
	if r == nil || !r.IsInt() && k.Kind == Number ||
		r.Cmp(big.NewRat(int64(k.Min), 1)) < 0 || r.Cmp(big.NewRat(int64(k.Max)+1, 1)) >= 0 {
		return Value{}, k.refuse(v)
	}
	return Rat(r), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (k Key) checkText(text string) (Value, error) {
	text, forbidden := norm.NFC.String(text), unicode.IsControl
	if k.Kind == Lines {
		text, forbidden = lineEnds.Replace(text), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	}
	switch n := utf8.RuneCountInString(text); {
	case n > k.Max:
		return Value{}, fmt.Errorf("%s has %d characters; it takes %s", Quote(text), n, k.Accepts())
	case n == 0 || !utf8.ValidString(text) || strings.ContainsFunc(text, forbidden):
		return Value{}, k.refuse(String(text))
	}
	return String(text), nil
}

// EmptyList is the word for a list with nothing in it.
const EmptyList = "none"

// listItems returns a list's items, or those of a text that has commas or
// semicolons between them.
func listItems(v Value) []Value {
	items := v.list
	if v.shape != listShape {
		for item := range strings.FieldsFuncSeq(v.text, separatesItems) {
			if strings.TrimSpace(item) != "" {
				items = append(items, String(item))
			}
		}
	}
	if len(items) == 1 && slices.Contains([]string{EmptyList, "nil", ""}, Slug(items[0].text)) {
		return nil
	}
	return items
}

func separatesItems(r rune) bool { return r == ',' || r == ';' }

func (k Key) checkList(v Value) (Value, error) {
	if len(v.text) > longestList {
		return Value{}, k.refuse(v)
	}
	items := listItems(v)
	if k.Count > 0 && len(items) != k.Count || k.Kind == Names && len(items) > k.Max {
		return Value{}, k.refuse(v)
	}
	each, checked := k, List()
	switch k.Kind {
	case Numbers:
		each.Kind = Number
	case Names:
		each.Kind, each.Max = Text, MaxName
	default:
		each.Kind = Word
	}
	for _, item := range items {
		item, err := each.Check(item)
		if err != nil {
			return Value{}, err
		}
		if strings.ContainsFunc(item.text, separatesItems) {
			return Value{}, fmt.Errorf("%s has a comma or semicolon in it; list each name by itself", Quote(item.text))
		}
		if _, listed := Match(item.text, checked.Strings()); listed && k.Kind != Numbers {
			return Value{}, fmt.Errorf("%q is listed twice; it takes %s", item.text, k.Accepts())
		}
		checked.list = append(checked.list, item)
	}
	return checked, nil
}
