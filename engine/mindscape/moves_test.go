package mindscape

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
)

func TestLegalMoves(t *testing.T) {
	for _, c := range []struct {
		left, move string
		legal      bool
	}{
		{"psp=16", "kirre tower", true}, {"psp=15", "kirre tower", false},
		{"psp=0", "none void", true}, {"psp=0", "none none", true}, {"psp=1", "sword none", false},
		{"harbingers=sword", "sword crag", true}, {"harbingers=sword", "flame crag", false}, {"harbingers=", "sword none", false},
		{"constructs=crag", "none crag", true}, {"constructs=crag", "none void", false},
		{"surprised=true", "sword ruins", true}, {"surprised=true", "sword none", true},
		{"surprised=true", "none shield", true}, {"surprised=true", "sword shield", false},
		{"imagery=false", "Ego Whip Tower of Iron Will", true}, {"imagery=false", "sword void", false}, {"", "ego-whip void", false},
		{"names.sword=Cleaver", "sword void", true}, {"names.sword=Cleaver", "cleaver void", false},
	} {
		if _, legal := engine.FindMove(sit(t, c.left, "").State, engine.Left, c.move); legal != c.legal {
			t.Errorf("with %s, %q: legal is %v", c.left, c.move, legal)
		}
	}
	sit(t, "surprised=true", "").choose("sword none", "none none").roll(1, 2, 20, 20).choose("sword shield", "none none").waits("left initiative")
}

func TestPresses(t *testing.T) {
	d := sit(t, "", "imagery=false")
	for buttons, want := range map[[4]int][2]string{
		{3, 2, 1, 1}: {"scorpion void", "id-insinuation mind-blank"},
		{5, 4, 5, 4}: {"tembo crag", "psionic-blast tower-of-iron-will"},
		{6, 5, 6, 6}: {"none none", "none none"},
		{1, 5, 2, 6}: {"unknown unknown", "mind-thrust thought-shield"},
	} {
		for _, seat := range engine.Seats {
			if got := d.State.Prompt(seat).Spell([]int{buttons[0] - 1, buttons[1] - 1, buttons[2] - 1, buttons[3] - 1}); got != want[seat] {
				t.Errorf("%s %v spells %q, want %q", seat, buttons, got, want[seat])
			}
		}
	}
}

func TestTheCardGivesEachSymbolsPresses(t *testing.T) {
	spell, found := sit(t, "", "").State.Prompt(engine.Left).Spell, 0
	for r, section := range Ruleset.Card(nil)[1:3] {
		for _, row := range section.Rows[1:] {
			for _, cell := range row[3:] {
				mode, symbol := int(cell.Label[0]-'1'), int(cell.Label[3]-'1')
				name := strings.Fields(spell([]int{mode, symbol, mode, symbol}))[r]
				if cell.Icon == pictures[name] {
					found++
				}
			}
		}
	}
	if found != 40 {
		t.Errorf("%d symbols stand by their presses", found)
	}
}

func TestReveal(t *testing.T) {
	reveal := sit(t, "names.scorpion=Wasp", "").choose("scorpion void", "dragon denial").last(engine.Reveal)
	symbol := func(label, name string) engine.Symbol { return engine.Symbol{Label: label, Icon: pictures[name]} }
	want := []engine.Pair{
		{Symbols: [2]engine.Symbol{symbol("Wasp", "scorpion"), symbol("Denial", "denial")}, From: engine.Left, Note: "+2"},
		{Symbols: [2]engine.Symbol{symbol("Void", "void"), symbol("Dragon", "dragon")}, From: engine.Right, Note: "+7"},
	}
	if !slices.Equal(reveal.Pairs, want) || reveal.Seat != engine.Right {
		t.Errorf("the reveal is %+v", reveal)
	}
}

func TestNarrationFitsTheReveal(t *testing.T) {
	for moves, want := range map[[2]string]string{
		{"sword none", "none void"}:  "left advance",
		{"none none", "sword none"}:  "right advance",
		{"sword none", "none crag"}:  "right hold",
		{"sword crag", "sword gate"}: "left hold",
		{"sword crag", "sword crag"}: "nobody even",
		{"none crag", "none none"}:   "nobody lull",
	} {
		reveal := sit(t, "", "").choose(moves[0], moves[1]).last(engine.Reveal)
		if got := reveal.Seat.String() + " " + reveal.Cue.Name; got != want || reveal.Cue.Lines() < 300 {
			t.Errorf("%v: %s with %d lines, want %s", moves, got, reveal.Cue.Lines(), want)
		}
	}
}

// expected follows every face of a round's attacks, and returns left's mean tangents.
func expected(s engine.State) float64 {
	die := s.Wait().Die
	if die.Sides == 0 {
		return float64(s.Standing(engine.Left).Tracks[1].Value)
	}
	mean, ways := 0.0, map[engine.State]float64{}
	for face := 1; face <= 20; face++ {
		ways[s.Roll(face, nil)]++
	}
	for next, faces := range ways {
		mean += expected(next) * faces / 20
	}
	return mean
}

func TestPayoffIsTheExpectedTangentsLessAPrice(t *testing.T) {
	for _, construct := range []string{"none", "void", "ruins"} {
		for _, held := range []int{0, 2} {
			d := sit(t, "psp=999", "").set(engine.Left, "tangents", held)
			payoff := d.State.Payoff()(d.moves("scorpion none", "none "+construct))
			gained := expected(d.choose("scorpion none", "none "+construct).roll(1, 2).State) - float64(held)
			// A scorpion costs 3 to 5 PSPs, each worth about two thousandths here.
			if math.Abs(gained-payoff-0.008) > 0.0021 {
				t.Errorf("against %s holding %d: payoff %.4f, but %.4f tangents", construct, held, payoff, gained)
			}
		}
	}
}

func TestHiddenNumbersStayHidden(t *testing.T) {
	public := func(right string) string {
		d := sit(t, "", "hidden=true "+right).choose("sword void", "dragon rune").roll(1, 9, 16, 2, 11, 3, 4, 20)
		shown, err := json.Marshal(d.View(engine.Public))
		if err != nil {
			t.Fatal(err)
		}
		return string(shown)
	}
	if a, b := public("wisdom=18 psp=50"), public("wisdom=11 psp=20 initiative=-2"); a != b {
		t.Errorf("the public views differ:\n%s\n%s", a, b)
	}
}
