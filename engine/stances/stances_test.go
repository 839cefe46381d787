package stances_test

import (
	"fmt"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
	"duelbox/engine/stances"
)

const (
	thrust = "thrusting-inquiry"
	whip   = "whipping-voices"
	blast  = "blasting-will"
	block  = "mental-blockade"
	crush  = "crushing-intellect"
	open   = "open-mind"
)

func begin(t *testing.T, settings string) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, stances.Ruleset, settings)
}

func TestEveryPair(t *testing.T) {
	all := []string{thrust, whip, blast, block, crush, open}
	// What the row's stance deals to the column's, with a roll of 7.
	deals := [6][6]int{
		{0, 7, 4, 0, 0, 7},
		{0, 0, 7, 4, 0, 7},
		{0, 0, 0, 7, 4, 7},
		{4, 0, 0, 0, 7, 7},
		{7, 4, 0, 0, 0, 7},
		{0, 0, 0, 0, 0, 1},
	}
	for i, left := range all {
		for j, right := range all {
			d := begin(t, "").Choose(left, right)
			if i != j {
				d.Roll(3, 4)
			}
			if !d.Want("psi", 12-deals[j][i], 12-deals[i][j]).Want("hp", 8, 8).State.Wait().Fresh {
				t.Errorf("%s against %s does not finish the turn", left, right)
			}
		}
	}
}

func TestDamageComesOffPsiThenHP(t *testing.T) {
	d := begin(t, "right.psi=5").Choose(thrust, whip).Roll(6, 6).Want("psi", 12, 0).Want("hp", 8, 1).WantWinner(engine.Undecided)
	d.Choose(thrust, blast).Roll(1, 1).Want("hp", 8, 0).WantWinner(engine.LeftWins)
	begin(t, "left.psi=0 left.hp=1 right.psi=0 right.hp=1").Choose(open, open).WantWinner(engine.Draw)
}

func TestStrikersOwnDice(t *testing.T) {
	d := begin(t, "right.damage=3d4+2").Choose(blast, thrust).Roll(1, 2, 4).Want("psi", 7, 12)
	var sums []engine.Sum
	for _, event := range d.View(engine.GM).Events {
		sums = append(sums, event.Sums...)
	}
	if got, want := fmt.Sprint(sums), "[1 (d4) + 2 (d4) = 3 3 (2d4) + 4 (d4) + 2 (bonus) = 9]"; got != want {
		t.Errorf("the sums are %s, want %s", got, want)
	}
}

func TestHiddenDiceShowOnlyTheirDamage(t *testing.T) {
	seen := func(dice string, faces ...int) string {
		return fmt.Sprint(begin(t, "left.hidden=true left.damage="+dice).Choose(thrust, whip).Roll(faces...).View(engine.Public).Events)
	}
	if a, b := seen("1d8+1", 6), seen("3d4", 1, 2, 4); a != b {
		t.Errorf("the public can tell\n%s from\n%s", a, b)
	}
}

func TestForesight(t *testing.T) {
	d := begin(t, "").Choose(open, thrust).Roll(1, 1).Want("psi", 10, 12)
	d.View(engine.Public)
	shown := d.Choose("", whip).View(engine.Public).Events[0]
	if shown.Kind != engine.OpenChoice || shown.Pairs[0].Symbols[engine.Right].Label != "Whipping Voices" || len(d.State.Commands()) > 0 {
		t.Errorf("an open choice gives %+v, and leaves the commands %v", shown, d.State.Commands())
	}
	d.Choose(thrust, "").Roll(2, 2).Want("psi", 10, 8).Choose(block, block)
}

func TestTwoOpenMindsGainNoForesight(t *testing.T) {
	begin(t, "").Choose(open, open).Want("psi", 11, 11).Choose(block, block)
	begin(t, "").Choose(open, thrust).Roll(1, 1).Choose("", open).Choose(open, "").Want("psi", 9, 11).Choose(block, block)
}

func TestOpenMindInTheOpenPassesForesight(t *testing.T) {
	begin(t, "").Choose(open, thrust).Roll(1, 1).Choose("", open).Choose(crush, "").Roll(1, 2).Want("psi", 10, 9).Choose(block, "").Choose("", block)
}

func TestVulnerable(t *testing.T) {
	expose := func(d *enginetest.Duel, seats ...engine.Seat) *enginetest.Duel {
		for _, seat := range seats {
			d.Command(stances.Vulnerable, seat)
		}
		return d
	}
	foresighted := func(t *testing.T) *enginetest.Duel { return begin(t, "").Choose(open, thrust).Roll(1, 1) }
	t.Run("takes a full blow, for one turn", func(t *testing.T) {
		expose(begin(t, ""), engine.Left, engine.Left).Choose("", block).Roll(3, 4).Want("psi", 5, 12).Choose(block, block)
	})
	t.Run("loses its foresight", func(t *testing.T) {
		expose(foresighted(t), engine.Left).Choose("", block).Roll(1, 1).Want("psi", 8, 12).Choose(block, block)
	})
	t.Run("has no choice to foresee", func(t *testing.T) {
		expose(foresighted(t), engine.Right).Choose(block, "").Roll(1, 1).Want("psi", 10, 10).Choose(block, block)
	})
	t.Run("is not an open mind", func(t *testing.T) {
		expose(begin(t, ""), engine.Left).Choose("", open).Want("psi", 12, 12).Choose(block, "").Choose("", block)
	})
	t.Run("on both sides passes the turn", func(t *testing.T) {
		expose(foresighted(t), engine.Right, engine.Left).Want("psi", 10, 12).Choose(block, block)
	})
}

func TestHouseRingAndNames(t *testing.T) {
	d := begin(t, fmt.Sprintf("house.ring=%s,%s,%s,%s,%s house.names.%s=Fireball", crush, block, blast, whip, thrust, crush))
	if first := d.State.Prompt(engine.Left).Options[0]; first.Words != crush || first.Symbol.Label != "Fireball" {
		t.Errorf("button 1 is %+v", first)
	}
	d.Choose(thrust, whip).Roll(3, 4).Want("psi", 5, 12)
}

func TestSettleKeepsWhatWasLost(t *testing.T) {
	hurt := &engine.Duelist{Name: "Hurt", Values: keys.Values{"hp": keys.Int(20)}, Now: map[string]int{"hp": 9}}
	d := enginetest.Begin(t, stances.Ruleset, "left.duelist=Hurt", hurt).Set(engine.Left, "psi", 1).Choose(whip, thrust).Roll(1, 2)
	d.Settle([2]*engine.Duelist{hurt, {Name: "Foe"}})
	if got, want := fmt.Sprint(hurt.Values, hurt.Now), "map[hp:20] map[hp:7 psi:0]"; got != want {
		t.Errorf("the record is %s, want %s", got, want)
	}
}

func TestIconsDiffer(t *testing.T) {
	options := begin(t, "").State.Prompt(engine.Left).Options
	for i, a := range options {
		for _, b := range options[:i] {
			differ := 0
			for n := range engine.IconSize * engine.IconSize {
				if x, y := n%engine.IconSize, n/engine.IconSize; a.Symbol.Icon.Lit(x, y) != b.Symbol.Icon.Lit(x, y) {
					differ++
				}
			}
			if differ < engine.IconSize*engine.IconSize/4 {
				t.Errorf("%s and %s differ in only %d pixels", a.Words, b.Words, differ)
			}
		}
	}
}

func TestDefaultsStayOutOfARecord(t *testing.T) {
	// A spirit's hit points are its POW, and these two have none of their own.
	whole, wounded := &engine.Duelist{Name: "A"}, &engine.Duelist{Name: "B", Now: map[string]int{"hp": 12}}
	d := enginetest.Begin(t, stances.Ruleset, "left.duelist=A right.duelist=B", whole, wounded).Want("hp", 8, 12)
	d.Set(engine.Left, "hp", 3).Set(engine.Right, "hp", 10).Settle([2]*engine.Duelist{whole, wounded})
	if len(whole.Values)+len(wounded.Values) > 0 || whole.Now["hp"] != 3 || wounded.Now["hp"] != 10 {
		t.Errorf("the records are %+v and %+v, want only 3 and 10 hp left", whole, wounded)
	}
}

func TestAPenaltyOnDamageNeverHeals(t *testing.T) {
	for face, psi := range map[int]int{1: 12, 3: 12, 6: 9} {
		begin(t, "left.damage=1D6-3").Choose(thrust, whip).Roll(face).Want("psi", 12, psi)
	}
}
