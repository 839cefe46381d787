package encounterfile_test

import (
	"errors"
	"strings"
	"testing"

	"duelbox/internal/files/encounterfile"
	"duelbox/internal/files/tomlfile"
)

const temple = `[[encounter]]
name = "Temple"

[[encounter.duel]]
rules = "spirit"
campaign = true
left.willpower = 12
right.preset = "imp"

[[encounter.duel]]
rules = "spirit"
left.name = "Bob"
right.same_as = 1
`

func rewritten(t *testing.T, text string) (string, error) {
	file, err := encounterfile.Read("e.toml", strings.NewReader(text))
	var out strings.Builder
	if err == nil {
		err = encounterfile.Write(&out, file.Encounters)
	} else if !errors.As(err, new(*tomlfile.Error)) {
		t.Errorf("%v does not name the file", err)
	}
	return out.String(), err
}

func TestAFileAsPeopleSaveItIsWrittenBackTheSame(t *testing.T) {
	for _, text := range []string{
		temple,
		"\ufeff" + strings.ReplaceAll(temple, "\n", "\r\n\r\n"),
		strings.NewReplacer("encounter", "Encounter", "right.same_as", "RIGHT.Same-As", "campaign", "Campaign").Replace(temple),
	} {
		if got, err := rewritten(t, text); err != nil || !strings.HasSuffix(got, temple) {
			t.Errorf("%q gave %v:\n%s", text, err, got)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "it has no encounters",
		"name = 'Temple'":  "e.toml:1: name: not under an [[encounter]] line",
		temple + "wat = 1": "e.toml:14: ",
		strings.Replace(temple, "same_as = 1", "same_as = 0", 1): "e.toml:13: ",
	} {
		if _, err := rewritten(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(temple)
	f.Add("encounter = [{name = 'A', duel = [{}, {left.psi = 3}]}]")
	f.Fuzz(func(t *testing.T, text string) { _, _ = rewritten(t, text) })
}
