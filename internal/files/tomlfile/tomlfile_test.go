package tomlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"duelbox/engine/keys"
	"duelbox/internal/files/tomlfile"
)

func read(text string) (*tomlfile.File, error) {
	return tomlfile.Read("a.toml", strings.NewReader(text), 1024)
}

const sample = `# A comment
rules = "spirit"

[left]
name = 'Zoë'
willpower = 16.1
scores = { mind-blank = 1_5 }
known = [
  "a", 2,
]

[[duelist]]
hidden = true
[[duelist]]
hidden = false`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = "map[duelist.0.hidden:true duelist.1.hidden:false left.known:a, 2 left.name:Zoë left.scores.mind-blank:15 left.willpower:16.1 rules:spirit]"
	windows := strings.ReplaceAll(sample+"\n", "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{
		"plain": sample, "Windows": windows, "Notepad": "\ufeff" + windows, "UTF-16": little, "UTF-16 BE": big,
		"old Mac":  strings.ReplaceAll(sample, "\n", "\r"),
		"indented": strings.ReplaceAll(sample, "\n", "  \n\t"),
	} {
		file, err := read(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := fmt.Sprint(file.Values); got != want {
			t.Errorf("%s reads as %s", name, got)
		}
		for path, want := range map[string]int{"rules": 2, "LEFT.Willpower": 6, "left.scores.mind_blank": 7, "left.power": 4, "duelist.1.hidden": 15, "right.name": 0} {
			if got := file.Line(path); got != want {
				t.Errorf("%s: %s is on line %d, want %d", name, path, got, want)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\nname = Aldric":                  `a.toml:2: cannot read "name = Aldric"`,
		"\n\nname = “Aldric”":                   "a.toml:3: cannot read",
		"a = 1\nname = \"Zo\xeb\"":              "a.toml:2: this is not UTF-8 text",
		"a =\u00a012":                           "a no-break space, U+00A0",
		"a\u00a0= 12":                           "a no-break space, U+00A0",
		"a = 12\u00a0":                          "a no-break space, U+00A0",
		"\u00a0[left]":                          "a no-break space, U+00A0",
		"[left]\u00a0":                          "a no-break space, U+00A0",
		"a = [1,\u00a02]":                       "a no-break space, U+00A0",
		"a = true\u200b":                        "an invisible character, U+200B",
		"a = −3":                                "a typographic dash, U+2212",
		"a = ‘x’":                               "a curly quote, U+2018",
		"é = 1":                                 "U+00E9 'é' outside quotes",
		"a\x00 \x00=\x00":                       "a.toml:1: this is not UTF-8 text",
		"a = 1\nb = " + strings.Repeat("[", 21): "a.toml:2: this is more than one key can hold",
		"[left\na = 1":                          "a.toml:1: cannot read",
		"a = 1\nb =":                            "a.toml:2: cannot read",
		"[x]\nKey = 1\n[X]\nkey = 2":            "a.toml:4: X.key: already set on line 2",
		`"\u001b[2J" = 1`:                       `a.toml:1: "\x1b[2J" is not a key`,
		strings.Repeat("#", 1025):               "a.toml: larger than the limit of 1 KiB",
		strings.Repeat("a.", 200) + "a=1":       "is not a key",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
	if _, err := read(strings.Repeat("#", 1024)); err != nil {
		t.Errorf("a file of exactly the limit gives %v", err)
	}
}

func TestLocate(t *testing.T) {
	file, _ := read(sample)
	if got := file.Locate(keys.Errorf("left.name", "too long")).Error(); got != "a.toml:5: left.name: too long" {
		t.Error(got)
	}
	if err := file.Locate(nil); err != nil {
		t.Error(err)
	}
}

func TestOnlyRealItemsCountTowardTheLimit(t *testing.T) {
	many := strings.Repeat("1,", 60_000)
	for text, refused := range map[string]bool{
		`a = "\"` + many + `"`:                                            false,
		`a = '\'` + "\n# " + many:                                         false,
		"a = '''\n'" + many + "'''":                                       false,
		"a = [" + many + "]":                                              true,
		`a = ["""x"""", '\', ` + many + "]":                               true,
		"a = [ # \"\n" + strings.ReplaceAll(many, ",", ",\n") + "]":       true,
		"a = [" + many[:60_000] + "]\nb = [" + many[:60_000] + "]\nc = 1": true,
	} {
		_, err := tomlfile.Read("a.toml", strings.NewReader(text), 1<<20)
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "50000") {
			t.Errorf("%.30q gives %v", text, err)
		}
	}
}
