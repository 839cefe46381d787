package referee_test

import (
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
)

func TestTheBookHoldsOneMind(t *testing.T) {
	gm := newGM(t)
	const book = "house.book = true"
	refused := func(text, want string) {
		t.Helper()
		if _, err := gm.Open(t.Context(), referee.Opening{Setup: refereetest.Setup(t, text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	first := gm.Start(spirit("Ann", "Fiend") + book)
	refused(spirit("Bob", "Cat")+book, "duel 1 has Fiend in the Book")
	gm.Say(first, "gm yield left")
	refused(spirit("Bob", "Fiend")+book, "Ann is in the Book")
	gm.Say(gm.Start(spirit("Bob", "Ann")+book), "gm yield left")
	equal(t, "the bodies", gm.Saved("Fiend").Body+", "+gm.Saved("Ann").Body+", "+gm.Saved("Bob").Body, "Ann, Bob, the Book")
	equal(t, "the last set-up has the Book", gm.Store().Settings().LastSetups["spirit"].House.Has("book"), false)
}

func TestADuelSaysWhichDefaultsItUses(t *testing.T) {
	gm := newGM(t)
	id := gm.Start("rules = 'stances'\nleft = {duelist = 'Ann', damage = '1d8'}\nright.duelist = 'Cat'")
	notes := gm.Say(id, "gm set left psi 3").View(engine.GM).Notes
	equal(t, "the first note", notes[0], "This duel uses defaults for what Cat's record lacks: Psi 12, Hit points 8, Damage 2d6.")
}

func TestALevelDrainReachesAnOpenDuel(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Fiend"))
	err := gm.Change(func(d *roster.Draft) error {
		return d.Edit("Fiend", keys.Values{"level": keys.Int(5), "intelligence": keys.Int(10)}, nil)
	})
	equal(t, "the error", err, nil)
	equal(t, "power", levels(gm.Now().Find(id)), [2]int{12, 15})
}
