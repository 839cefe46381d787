package encounterfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"duelbox/engine/keys"
	"duelbox/internal/files/encounterfile"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee"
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
	} else if !errors.As(err, new(*textfile.Error)) {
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
		"":                                  "it has no encounters",
		"name = 'Temple'":                   "e.toml:1: name: not under an [[encounter]] line",
		temple + "wat = 1":                  "e.toml:14: ",
		temple + temple + "left.wat = 1":    "e.toml:27: ",
		temple + "[[encounter]]\n" + temple: "e.toml:14: encounter.1: this encounter is empty",
		strings.Replace(temple, "same_as = 1", "same_as = 0", 1): "e.toml:13: ",
	} {
		if _, err := rewritten(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestTheMostEncountersAreReadWithTheirLines(t *testing.T) {
	var keysOfADuel strings.Builder
	for _, spoil := range strings.Fields("banish bruise command compel containment death meld search slavery slumber stun switch warp wound") {
		fmt.Fprintf(&keysOfADuel, "house.costs.soul-%s = 5\n", spoil)
	}
	one := "[[encounter]]\nname = 'A'\n" + strings.Repeat("[[encounter.duel]]\nrules = 'spirit'\n"+keysOfADuel.String(), referee.MaxEncounterDuels)
	file, err := encounterfile.Read("e.toml", strings.NewReader(strings.Repeat(one, referee.MaxEncounters)))
	if err != nil || len(file.Encounters) != referee.MaxEncounters {
		t.Fatalf("got %d encounters (%v)", len(file.Encounters), err)
	}
	want := fmt.Sprintf("e.toml:%d: ", 199*strings.Count(one, "\n")+2)
	if err := file.Locate(keys.Errorf("encounter.199.name", "it is taken")); !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

// Whatever is read is written so that it reads the same.
func FuzzRead(f *testing.F) {
	f.Add(temple)
	f.Add("encounter = [{name = 'A', duel = [{}, {left.psi = 3}]}]")
	f.Add("[[encounter]]\nname = 'A'\n[[encounter.duel]]\nrules = 'stances'\nhouse.names.psi = 'Will'\nleft.damage = '1d6'")
	f.Fuzz(func(t *testing.T, text string) {
		once, err := rewritten(t, text)
		if err != nil || strings.Contains(once, `name = ""`) { // the referee refuses an encounter with no name
			return
		}
		if twice, err := rewritten(t, once); err != nil || twice != once {
			t.Errorf("%s\nreads back as %s (%v)", once, twice, err)
		}
	})
}
