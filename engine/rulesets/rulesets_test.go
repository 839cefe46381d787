package rulesets_test

import (
	"strings"
	"testing"

	"duelbox/engine/enginetest"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

func TestConformance(t *testing.T) {
	for _, rules := range rulesets.All {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			enginetest.Conform(t, rules, duelfile.Example(rules))
		})
	}
}

func TestFind(t *testing.T) {
	for typed, want := range map[string]string{"": "clash", "Spirit": "spirit", "STANCES": "stances"} {
		if rules, err := rulesets.Find(typed); err != nil || rules.Name != want {
			t.Errorf("Find(%q) gives %v, want %s", typed, err, want)
		}
	}
	if _, err := rulesets.Find("stanses"); err == nil || !strings.Contains(err.Error(), `did you mean "stances"`) {
		t.Errorf("a slip gives %v", err)
	}
}
