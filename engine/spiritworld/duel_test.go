package spiritworld

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

const (
	left  = engine.Left
	right = engine.Right

	// mortal has 2 actions, strike rank 10, no damage modifier and 5 hit points in the head.
	mortal = "left.kind=mortal left.int=10 left.pow=10 left.str=10 left.con=12 left.siz=12 left.dex=10 " +
		"left.attack=50 left.dodge=50 left.parry=50 left.persistence=50 "
	// spirit has 2 actions, strike rank 10, no damage modifier and 20 hit points.
	spirit = "right.int=7 right.pow=20 right.cha=3 right.attack=50 right.dodge=50 right.parry=50 right.persistence=50 "
	armed  = "left.magic_weapon=true left.sees_spirits=true "
	spells = "left.spells.spirit-bane=50 left.spells.spirit-screen=50 "
)

// mortalFirst and spiritFirst start a duel of the two, and roll initiative.
func mortalFirst(t *testing.T, settings string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, Ruleset, mortal+spirit+settings).Roll(10, 1)
}

func spiritFirst(t *testing.T, settings string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, Ruleset, mortal+spirit+settings).Roll(1, 10)
}

func legal(d *enginetest.Duel, seat engine.Seat) string {
	var all []string
	for _, move := range d.State.Moves(seat) {
		all = append(all, words(move))
	}
	return strings.Join(all, ", ")
}

func wantTurn(t *testing.T, d *enginetest.Duel, seat engine.Seat) {
	t.Helper()
	if wait := d.State.Wait(); wait.Choice != engine.Only(seat) || !wait.Fresh {
		t.Errorf("the duel waits for %+v, want %s's action", wait, seat)
	}
}

func shown(t *testing.T, d *enginetest.Duel, audience engine.Audience) string {
	t.Helper()
	text, err := json.Marshal(d.View(audience))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestInitiative(t *testing.T) {
	for _, c := range []struct {
		settings    string
		left, right int
		first       engine.Seat
	}{
		{"", 5, 4, left}, {"", 4, 5, right}, {"", 5, 5, left},
		{"right.cha=5", 7, 5, right}, {"right.cha=5", 8, 5, left}, {"right.cha=1", 5, 7, left},
	} {
		wantTurn(t, enginetest.Begin(t, Ruleset, mortal+spirit+c.settings).Roll(c.left, c.right), c.first)
	}
}

func TestActionsAlternateUntilBothAreOut(t *testing.T) {
	d := spiritFirst(t, "left.dex=19 left.int=1")
	d.Choose("", "wait").Choose("wait", "").Choose("", "wait").Choose("wait", "").Choose("wait", "").Choose("wait", "")
	wantTurn(t, d.Roll(10, 1), left)
}

func TestReactionsRunOutAndRefill(t *testing.T) {
	d := mortalFirst(t, armed+"left.dex=19 right.int=6")
	d.Choose("attack", "").Roll(50).Choose("", "none").Roll(1).Choose("", "wait")
	d.Choose("attack", "").Roll(50).Choose("", "dodge").Roll(51, 2)
	d.Choose("attack", "").Roll(50, 3).Want("hp", 0, 14)
	d.Choose("attack", "").Roll(51).Roll(10, 1)
	d.Choose("attack", "").Roll(50).Choose("", "parry")
}

func TestReactionTable(t *testing.T) {
	// The blow is 2d8, rolled as 11, and the parry AP is 3.
	const success, critical, failed = 50, 5, 51
	for _, c := range []struct {
		attack   int
		reaction string
		dice     []int
		damage   int
	}{
		{success, "none", []int{5, 6}, 11}, {critical, "none", nil, 16},
		{success, "dodge", []int{failed, 5, 6}, 11}, {critical, "dodge", []int{failed}, 16},
		{success, "parry", []int{failed, 5, 6}, 11}, {critical, "parry", []int{failed}, 16},
		{success, "dodge", []int{success}, 2}, {critical, "dodge", []int{success, 5, 6}, 11},
		{success, "dodge", []int{critical}, 0}, {critical, "dodge", []int{critical}, 2},
		{success, "parry", []int{success, 5, 6}, 8}, {critical, "parry", []int{success}, 15},
		{success, "parry", []int{critical, 5, 6}, 5}, {critical, "parry", []int{critical, 5, 6}, 8},
		{success, "parry", []int{critical, 1, 1}, 0},
	} {
		d := mortalFirst(t, armed+"left.weapon=2d8 right.parry_ap=3")
		wantTurn(t, d.Choose("attack", "").Roll(c.attack).Choose("", c.reaction).Roll(c.dice...).Want("hp", 0, 20-c.damage), right)
	}
}

func TestAMortalsBlow(t *testing.T) {
	const weak = armed + "left.str=3 " // -1d4
	for _, c := range []struct {
		settings string
		attack   int
		dice     []int
		damage   int
	}{
		{"", 10, nil, 0},
		{"left.bladesharp=2 left.str=30", 20, nil, 2},
		{"left.bane=true right.visible=true", 50, []int{8}, 8},
		{armed + "left.weapon=1d6+1 left.str=19 left.bladesharp=2", 60, []int{6, 4}, 13},
		{weak, 50, []int{8, 3}, 5},
		{weak, 50, []int{1, 4}, 1},
		{weak, 5, nil, 7},
	} {
		d := mortalFirst(t, c.settings).Choose("attack", "").Roll(c.attack).Choose("", "none").Roll(c.dice...)
		wantTurn(t, d.Want("hp", 0, 20-c.damage), right)
	}
	for settings, misses := range map[string]int{"": 11, "left.bladesharp=2": 21, "right.visible=true": 51} {
		wantTurn(t, mortalFirst(t, settings).Choose("attack", "").Roll(misses), right)
	}
}

func TestASpiritsBlow(t *testing.T) {
	for _, c := range []struct {
		settings string
		dice     []int
		head     int
	}{
		{"", nil, 4},
		{"right.pow=2", nil, 4},
		{"right.pow=58", []int{2, 3}, 0},
		{"right.pow=58 left.magic_armor=1 left.screen=2", []int{2, 3}, 3},
		{"left.magic_armor=4", nil, 5},
	} {
		d := spiritFirst(t, c.settings).Choose("", "attack").Roll(50).Choose("none", "").Roll(c.dice...).Roll(19)
		wantTurn(t, d.Want("head", c.head, 0), left)
	}
	wantTurn(t, spiritFirst(t, "").Choose("", "attack").Roll(50).Choose("dodge", "").Roll(5), left)
}

func TestAMortalParriesOnlyWithMagic(t *testing.T) {
	for settings, want := range map[string]bool{"": false, "left.bladesharp=3": false, armed: true, "left.bane=true": true, "left.screen=1": true} {
		if got := legal(spiritFirst(t, settings).Choose("", "attack").Roll(50), left); strings.Contains(got, "parry") != want {
			t.Errorf("%q may %s", settings, got)
		}
	}
}

func TestDefeat(t *testing.T) {
	for face, want := range map[int]engine.Outcome{1: engine.Undecided, 4: engine.Undecided, 7: engine.RightWins, 10: engine.RightWins, 13: engine.Undecided, 16: engine.Undecided, 19: engine.RightWins} {
		spiritFirst(t, "right.pow=58").Choose("", "attack").Roll(5).Choose("none", "").Roll(face).WantWinner(want)
	}
	mortalFirst(t, armed+"right.hp=3").Choose("attack", "").Roll(5).Choose("", "none").Want("hp", 0, 0).WantWinner(engine.LeftWins)
	d := spiritFirst(t, "").Choose("", "attack").Set(left, "head", 0).Set(left, "left-arm", -9).WantWinner(engine.Undecided)
	d.Set(left, "head", -1).WantWinner(engine.RightWins)
	mortalFirst(t, "").Set(right, "hp", 30).Want("hp", 0, 30).Set(right, "hp", 0).WantWinner(engine.LeftWins)
}

func TestKnockback(t *testing.T) {
	// The blow counts before the parry, against the spirit's POW of 20.
	for face, want := range map[int]string{20: "", 21: "Thrown 1 m", 25: "Thrown 1 m", 26: "Thrown 2 m"} {
		d := mortalFirst(t, armed+"left.weapon=1d100 right.parry_ap=90").Choose("attack", "").Roll(50).Choose("", "parry").Roll(50, face)
		if got := shown(t, d, engine.GM); strings.Contains(got, "Thrown") != (want != "") || !strings.Contains(got, want) {
			t.Errorf("a blow of %d, want %q: %s", face, want, got)
		}
	}
	d := spiritFirst(t, "right.pow=99").Choose("", "attack").Roll(5).Choose("none", "").Roll(1)
	if got := shown(t, d, engine.GM); !strings.Contains(got, "Thrown 3 m") {
		t.Errorf("24 against SIZ 12: %s", got)
	}
}

func TestLegalActions(t *testing.T) {
	for settings, want := range map[string]string{
		"":                          "attack, wait",
		spells + "left.mp=0":        "attack, wait",
		spells + "left.mp=2":        "attack, cast spirit-screen 1, cast spirit-screen 2, wait",
		"left.spells.spirit-bane=0": "attack, cast spirit-bane, wait",
	} {
		if got := legal(mortalFirst(t, settings), left); got != want {
			t.Errorf("%q may %s, want %s", settings, got, want)
		}
	}
	for settings, want := range map[string]bool{
		"": false, "right.possession=dominant": true, "right.possession=dominant left.screen=1": false, "right.possession=covert left.screen=1": true,
	} {
		if got := legal(spiritFirst(t, settings), right); strings.Contains(got, "possess") != want {
			t.Errorf("%q may %s", settings, got)
		}
	}
	if got := legal(enginetest.Begin(t, Ruleset, "left.preset=ghost right.preset=ghost").Roll(1, 1), left); got != "attack, wait" {
		t.Errorf("a ghost may %s a ghost", got)
	}
}

func TestCasting(t *testing.T) {
	marked := func(d *enginetest.Duel, mark engine.Text, want bool) {
		t.Helper()
		if marks := d.State.Standing(left).Marks; slices.Contains(marks, mark) != want {
			t.Errorf("%q among %q is not %v", mark, marks, want)
		}
	}
	cast := func(spell string) *enginetest.Duel {
		return mortalFirst(t, spells+"left.screen=5").Choose("cast "+spell, "").Want("mp", 10, 20).Choose("", "wait")
	}
	marked(cast("spirit-bane").Roll(50).Want("mp", 7, 20), "bane", true)
	marked(cast("spirit-bane").Roll(51).Want("mp", 9, 20), "bane", false)
	marked(cast("spirit-bane").Set(left, "mp", 2).Roll(1).Want("mp", 1, 20), "bane", false)
	marked(cast("spirit-bane").Set(left, "mp", 0).Roll(1).Want("mp", 0, 20), "bane", false)
	marked(cast("spirit-screen 2").Roll(50).Want("mp", 8, 20), "screen 2", true)
	marked(cast("spirit-screen 2").Roll(96).Want("mp", 9, 20), "screen 5", true)

	// Begun with a round's last action, it takes the first of the next.
	d := spiritFirst(t, spells).Choose("", "wait").Choose("wait", "").Choose("", "wait").Choose("cast spirit-bane", "").Roll(10, 1)
	if wait := d.State.Wait(); wait.Die.Sides != 100 || !wait.Fresh {
		t.Fatalf("the duel waits for %+v, want the casting test", wait)
	}
	d.Roll(50).Choose("", "wait").Choose("wait", "").Choose("", "wait").Roll(1, 1).Want("mp", 7, 20)
}

func TestPossession(t *testing.T) {
	for _, c := range []struct {
		name, hostBid, spiritBid string
		spirit, host             int
		possessed                bool
	}{
		{"only the spirit succeeds", "0", "0", 50, 51, true},
		{"only the host succeeds", "0", "0", 51, 50, false},
		{"the higher success", "0", "0", 30, 1, true},
		{"the lower failure", "0", "0", 60, 61, true},
		{"equal successes", "0", "0", 30, 30, false},
		{"equal failures", "0", "0", 70, 70, false},
		{"5 a point", "0", "2", 60, 50, true},
		{"and no more", "0", "2", 61, 50, false},
		{"120 v 75 is 100 v 55", "5", "14", 10, 56, true},
		{"where 55 still succeeds", "5", "14", 10, 55, false},
		{"and 96 still fails", "5", "14", 96, 56, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := spiritFirst(t, "right.possession=dominant").Choose("", "possess").Choose("bid "+c.hostBid, "bid "+c.spiritBid).Roll(c.spirit, c.host)
			if c.possessed {
				d.WantWinner(engine.RightWins)
			} else {
				wantTurn(t, d, left)
			}
		})
	}
}

func TestBids(t *testing.T) {
	d := spiritFirst(t, "right.possession=covert left.mp=1 right.mp=40").Choose("", "possess")
	if got := legal(d, left); got != "bid 0, bid 1" {
		t.Errorf("1 MP may %s", got)
	}
	if spell := d.State.Prompt(right).Spell; spell([]int{0, 0}) != "bid 0" || spell([]int{2, 3}) != "bid 15" || spell([]int{5, 5}) != "bid 35" {
		t.Error("two presses do not make 6 x first + second")
	}
	locked := [2]engine.Move{bid + 1, bid + 40}
	d.State = d.Set(right, "mp", 2).State.Choose(locked, nil)
	wantTurn(t, d.Want("mp", 0, 0).Roll(61, 55), left)
}

func TestAHiddenCovertSuccessIsSecret(t *testing.T) {
	possess := func(settings string, spirit, host int) *enginetest.Duel {
		return spiritFirst(t, settings).Choose("", "possess").Choose("bid 1", "bid 2").Roll(spirit, host)
	}
	const secret = "right.possession=covert right.hidden=true"
	a, b := possess(secret, 40, 90), possess(secret+" right.persistence=80", 85, 20)
	view := possess(secret, 40, 90).View(engine.Public)
	last := view.Events[len(view.Events)-1]
	if view.Winner != engine.Undecided || view.Sides[right].Covert || last.Title != "All is still" || slices.Contains(view.Sides[left].Marks, "possessed") {
		t.Errorf("the public sees %+v", view)
	}
	if a, b := shown(t, a, engine.Public), shown(t, b, engine.Public); a != b {
		t.Errorf("the rolls show:\n%s\n%s", a, b)
	}
	for _, told := range []string{
		shown(t, possess(secret, 40, 90), engine.GM),
		shown(t, possess("right.possession=covert", 40, 90), engine.Public),
		shown(t, possess("right.possession=dominant right.hidden=true", 40, 90), engine.Public),
	} {
		if !strings.Contains(told, `"winner":"right"`) || !strings.Contains(told, "Right possesses Left") || strings.Contains(told, "All is still") {
			t.Errorf("an open possession shows as %s", told)
		}
	}
}

func TestHiddenNumbers(t *testing.T) {
	wounded := func(settings string, dice ...int) string {
		return shown(t, spiritFirst(t, settings).Choose("", "attack").Roll(30).Choose("none", "").Roll(dice...), engine.Public)
	}
	if a, b := wounded("right.hidden=true", 19), wounded("right.hidden=true right.pow=40 right.int=13 right.attack=70", 1, 19); a != b {
		t.Errorf("a hidden spirit's dice show:\n%s\n%s", a, b)
	}
	parried := func(settings string) string {
		return shown(t, spiritFirst(t, armed+"left.hidden=true "+settings).Choose("", "attack").Roll(30).Choose("parry", "").Roll(30, 19), engine.Public)
	}
	if a, b := parried(""), parried("left.screen=3 left.con=18 left.parry=80"); a != b {
		t.Errorf("a hidden mortal's armour shows:\n%s\n%s", a, b)
	}
}

func TestRefusals(t *testing.T) {
	for settings, want := range map[string]string{
		strings.ReplaceAll(mortal, "left.", "right.") + mortal:   "right.kind",
		strings.Replace(mortal, "left.dodge=50", "", 1) + spirit: "left.dodge",
		"left.int=9 left.pow=9 " + spirit:                        "left.cha",
		mortal + spirit + "right.str=9":                          "right.str",
		mortal + spirit + "left.possession=covert":               "left.possession",
		mortal + spirit + "left.hp=9":                            "left.hp",
		mortal + spirit + "right.hp=0":                           "right.hp",
		mortal + spirit + "left.locations.chest=-1":              "left.locations.chest",
	} {
		if _, err := Ruleset.Resolve(enginetest.Setup(settings), nil); err == nil || !strings.HasPrefix(err.Error(), want+":") {
			t.Errorf("got %v, want a fault in %s", err, want)
		}
	}
}

func TestAStalemateIsPointedOut(t *testing.T) {
	for settings, want := range map[string]bool{"left.magic_armor=1": true, "": false, "left.magic_armor=1 " + spells: false} {
		if got := shown(t, mortalFirst(t, settings), engine.GM); strings.Contains(got, "Neither side") != want {
			t.Errorf("%q: %s", settings, got)
		}
	}
}

func TestKindOverridesAPreset(t *testing.T) {
	d := enginetest.Begin(t, Ruleset, mortal+spirit+"left.preset=ghost").Want("head", 5, 0)
	if _, ok := engine.FindMove(d.Roll(10, 1).State, engine.Left, "possess"); ok {
		t.Error("a mortal can possess")
	}
}
