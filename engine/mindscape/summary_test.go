package mindscape

import (
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

func TestASummaryIsTypedAsItIsPrinted(t *testing.T) {
	for summary, want := range map[string]struct {
		imagery           bool
		attacks, defenses []string
	}{
		"left.level=1 left.Att=MT,EW,II,PsC,PB left.Def=M-,TS,MB,IF,TW": {false, attack.names(bareModes), defense.names(bareModes)},
		"left.level=2 left.Att=PsC,EW left.Def=M–,MB":                   {false, []string{"ego-whip", "psychic-crush"}, []string{"mind-blank", "mental-barrier"}},
		"left.level=2 left.Att=Nil left.Def=All":                        {false, nil, defense.names(bareModes)},
		"left.Att=sword left.Def=All":                                   {true, []string{"sword"}, defense.names(symbols)},
		"left.imagery=true":                                             {true, attack.names(symbols), defense.names(symbols)},
	} {
		setup, err := Ruleset.Resolve(enginetest.Setup(summary+" left.Score=14 left.PSPs=50 left.scores.ego-whip=9 right.wisdom=9 right.psp=9"), nil)
		if err != nil {
			t.Errorf("%s: %v", summary, err)
			continue
		}
		r, _, _ := newRules(setup)
		m := r.minds[engine.Left]
		if m.imagery != want.imagery || !slices.Equal(attack.names(m.known[attack][1:]), want.attacks) || !slices.Equal(defense.names(m.known[defense][1:]), want.defenses) {
			t.Errorf("%s gives imagery %v and %v", summary, m.imagery, m.known)
		}
		if m.scores != [2][modesEach]int{{14, 9, 14, 14, 14}, {14, 14, 14, 14, 14}} {
			t.Errorf("%s gives the scores %v", summary, m.scores)
		}
	}
}
