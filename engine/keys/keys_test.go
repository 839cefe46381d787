package keys_test

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"duelbox/engine/keys"
)

var (
	number   = keys.Key{Name: "miss_die", Kind: keys.Number, Min: -5, Max: 20}
	fraction = keys.Key{Name: "willpower", Kind: keys.Fraction, Min: 1, Max: 99}
	flag     = keys.Key{Name: "hidden", Kind: keys.Flag}
	text     = keys.Key{Name: "name", Kind: keys.Text, Max: 4}
	word     = keys.Key{Name: "preset", Kind: keys.Word, Choices: []string{"pit-fiend", "imp"}}
	dice     = keys.Key{Name: "damage", Kind: keys.Dice}
	numbers  = keys.Key{Name: "edge", Kind: keys.Numbers, Count: 2, Max: 9}
	words    = keys.Key{Name: "known", Kind: keys.Words, Choices: word.Choices}
	skill    = keys.Key{Name: "dodge", Kind: keys.Number, Max: 999, Percent: true}
	lines    = keys.Key{Name: "notes", Kind: keys.Lines, Max: 5}
	names    = keys.Key{Name: "groups", Kind: keys.Names, Max: 2}
	all      = keys.Set{number, fraction, flag, text, word, dice, numbers, words, skill, lines, names}
)

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		key      keys.Key
		accepted map[string]string
		refused  []string
	}{
		{number, map[string]string{"-5": "-5", "20": "20", "+7": "7", "7.0": "7", "010": "10"}, []string{"-6", "21", "1.5", "", "1e1", "0x10", "99999999999", "1/0"}},
		{fraction, map[string]string{"1": "1", "99.99": "99.99", "16.50": "16.5", "110/36": "55/18"}, []string{"033/2", "0.99", "100", "nan"}},
		{flag, map[string]string{"TRUE": "true", "yes": "true", "Off": "false"}, []string{"1", "maybe"}},
		{text, map[string]string{"  Zoë  ": "Zoë", "Zoe\u0308y": "Zoëy", "<b>": "<b>"}, []string{"", "Aldric", "a\nb", "\x1b[0m", "\xff"}},
		{word, map[string]string{"Pit Fiend": "pit-fiend", "PIT_FIEND": "pit-fiend"}, []string{"pit", ""}},
		{dice, map[string]string{"2D6": "2d6", "d8 + 1": "1d8+1", "20d100+99": "20d100+99"}, []string{"0d6", "21d6", "1d1", "1d101", "1d6+100", "1d6-6", "6"}},
		{dice, map[string]string{"1D6-1": "1d6-1", "1d6 − 1": "1d6-1", "2d4–1": "2d4-1", "1d8\u00a0+\u00a01": "1d8+1"}, nil},
		{number, map[string]string{"12/12": "12", "12 / 12": "12", "−3": "-3", "–3": "-3", "７": "7", "7,0": "7", "\u200e7\u00a0": "7"},
			[]string{"7/12", "12/6", "2000/1000", "1.000", "1,000", "1 0", "15%", "1²", "12/12/12"}},
		{fraction, map[string]string{"16/16": "16", "16,5": "16.5", "33/2": "16.5"}, []string{"7/16", "16½", "1,2,3"}},
		{skill, map[string]string{"75%": "75", "75\u202f%": "75", "75": "75"}, []string{"%", "0.75", "75%%"}},
		{words, map[string]string{"none": "", "Nil": "", "—": "", "imp; pit fiend,": "imp, pit-fiend"}, []string{"none, imp"}},
		{lines, map[string]string{"a\r\nb\tc\n": "a\nb\tc"}, []string{"abcdef", "\x1b[0m"}},
		{names, map[string]string{"The Party,temple": "The Party, temple", "none": ""}, []string{"a,b,c", "a, A"}},
		{numbers, map[string]string{"6, 3": "6, 3"}, []string{"6", "6,3,1", "6,10"}},
		{words, map[string]string{"IMP, pit fiend": "imp, pit-fiend", "": ""}, []string{"imp,Imp", "orc"}},
	} {
		for typed, want := range c.accepted {
			if got, err := c.key.Check(keys.String(typed)); err != nil || got.String() != want {
				t.Errorf("%s %q gives %q (%v), want %q", c.key.Kind, typed, got, err, want)
			}
		}
		for _, typed := range c.refused {
			if got, err := c.key.Check(keys.String(typed)); err == nil {
				t.Errorf("%s %q is accepted as %q", c.key.Kind, typed, got)
			}
		}
	}
}

func TestSetCheck(t *testing.T) {
	if got, err := all.Check("left", keys.Values{"Miss Die": keys.Int(3), "name": {}}); err != nil || len(got) != 1 || got["miss_die"].Int() != 3 {
		t.Errorf("got %v (%v)", got, err)
	}
	for want, values := range map[string]keys.Values{
		`left.wilpower: no such key; did you mean "willpower"?`:                  {"wilpower": keys.Int(3)},
		`left.preset: "pit feind" is unknown; did you mean "pit-fiend"?`:         {"preset": keys.String("pit feind")},
		`left.miss_die: "21" will not do; it takes a whole number from -5 to 20`: {"miss_die": keys.Int(21)},
		`left.miss_die: "3" will not do`:                                         {"miss_die": keys.List(keys.Int(3))},
		`left.name: set twice`:                                                   {"name": keys.String("A"), "NAME": keys.String("B")},
		`left.xyzzy: no such key; accepted: miss_die, willpower`:                 {"xyzzy": keys.Int(3)},
	} {
		if _, err := all.Check("left", values); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNamesThatLookAlikeAreOne(t *testing.T) {
	for name, twins := range map[string][]string{
		"Ra'keth": {"Ra’keth", "RA‘KETH", "Raʼketh", "Ra`keth", "Ra´keth", "Ra'keth\u200b", "Ｒａ'keth", "Ra'\u00adketh"},
		"So-ut":   {"So–ut", "So‑ut", "So\u00a0ut", "-so--ut-"},
		`"Zoë"`:   {"“Zoe\u0308”"},
		"Ζευς":    {"ΖΕΥΣ"},
	} {
		for _, twin := range twins {
			if keys.Slug(twin) != keys.Slug(name) {
				t.Errorf("%q is not %q", twin, name)
			}
		}
	}
	if keys.Slug("Zoë") == keys.Slug("Zoe") || keys.Slug("Ra'keth") == keys.Slug("Raketh") {
		t.Error("names that look different are one")
	}
	if got, _ := keys.Match("Ra’keth", []string{"Ra'keth", "Ra’keth"}); got != "Ra’keth" {
		t.Errorf("the exact spelling lost to %q", got)
	}
}

func TestACharacterSheetsNamesAreRead(t *testing.T) {
	set := keys.Set{{Name: "wit"}, {Name: "hp"}, {Name: "wisdom"}, {Name: "level"}, {Name: "hit_dice"}, {Name: "intelligence"}}
	for typed, want := range map[string]string{"WIS": "wisdom", "Wis.": "wisdom", "HD": "hit_dice", "Hit Points": "hp", "INT": "intelligence", "PSPs": ""} {
		if got, _ := set.Find(typed); got.Name != want {
			t.Errorf("%s is %q, want %q", typed, got.Name, want)
		}
	}
	if got, _ := set[:4].Find("HD"); got.Name != "level" {
		t.Errorf("without hit dice, HD is %q", got.Name)
	}
}

func TestValuesSurviveJSON(t *testing.T) {
	const want = `{"a":16.1,"b":"1/3","c":true,"d":"12","e":[6,"x"],"f":[],"g":null}`
	written, err := json.Marshal(keys.Values{
		"a": keys.Literal("16.1"), "b": keys.Rat(big.NewRat(1, 3)), "c": keys.Bool(true), "d": keys.String("12"),
		"e": keys.List(keys.Int(6), keys.String("x")), "f": keys.List(), "g": {},
	})
	var read keys.Values
	if err != nil || string(written) != want || json.Unmarshal(written, &read) != nil {
		t.Fatalf("wrote %s (%v)", written, err)
	}
	if again, _ := json.Marshal(read); string(again) != want || read["a"].Rat().Cmp(big.NewRat(161, 10)) != 0 || read["a"].Int() != 16 {
		t.Errorf("read back %s", again)
	}
}

func FuzzParseRoll(f *testing.F) {
	for _, seed := range []string{"2d6", "D20", "1d8 + 1", "999d999+999", "d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		roll, ok := keys.ParseRoll(typed)
		if !ok {
			return
		}
		if again, _ := keys.ParseRoll(roll.String()); again != roll || roll.Count < 1 || roll.Sides < 2 || roll.Count*roll.Sides+roll.Bonus > 2099 {
			t.Errorf("%q gives %+v", typed, roll)
		}
	})
}

// Whatever a key accepts, it accepts again as it spelled it.
func FuzzCheck(f *testing.F) {
	for _, seed := range []string{"16.5", "1/3", "yes", "Pit Fiend", "6,3", "08/09"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, key := range all {
			if value, err := key.Check(keys.String(typed)); err == nil {
				if again, err := key.Check(keys.String(value.String())); err != nil || again.String() != value.String() {
					t.Errorf("%s %q gives %q, and that gives %q (%v)", key.Kind, typed, value, again, err)
				}
			}
		}
	})
}

func TestAHugeListIsRefusedUnread(t *testing.T) {
	items := strings.Repeat("1,", 1<<20) + "1"
	if _, err := words.Check(keys.String(items)); err == nil || !strings.Contains(err.Error(), "will not do") {
		t.Errorf("as text it gives %v", err)
	}
	if err := json.Unmarshal([]byte("["+items+"]"), new(keys.Value)); err == nil {
		t.Error("as JSON it is read")
	}
}

func TestChoose(t *testing.T) {
	if got, err := keys.Choose("kind", keys.Kind(" Flag"), keys.Number, keys.Flag); err != nil || got != keys.Flag {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := keys.Choose("kind", "flog", "number", "flag"); err == nil || !strings.HasPrefix(err.Error(), `kind: "flog" is unknown; did you mean "flag"?`) {
		t.Errorf("got %v", err)
	}
}

// A value that has been read from JSON is written so that it reads the same again.
func FuzzValueJSON(f *testing.F) {
	for _, seed := range []string{"16.5", "1e3", "-0", `"1/3"`, `[1, ["a"], null]`, "true", "{}"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var value, again keys.Value
		if json.Unmarshal(data, &value) != nil {
			return
		}
		written, err := json.Marshal(value)
		if err != nil || json.Unmarshal(written, &again) != nil || again.String() != value.String() {
			t.Errorf("%q is written as %q, which reads as %q (%v)", data, written, again, err)
		}
	})
}

// A name matches its own slug, or else a name that had been stored could not be found.
func FuzzSlug(f *testing.F) {
	for _, seed := range []string{"Pit Fiend", "-a--b_", "Ｚoë’s", "ΟΔΟΣ", "\u0374"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if slug := keys.Slug(name); keys.Slug(slug) != slug {
			t.Errorf("%+q has the slug %+q, whose own is %+q", name, slug, keys.Slug(slug))
		}
	})
}
