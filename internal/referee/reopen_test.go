package referee_test

import (
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store/storetest"
)

func challenge(gm refereetest.GM, id uint64, name string) (*referee.Duel, error) {
	setup := refereetest.Setup(gm.TB, "rules = 'spirit'\nleft = {dice = 'table', duelist = '"+name+"'}")
	return gm.Open(gm.TB.Context(), referee.Opening{Setup: setup, Against: &referee.Foe{Duel: id, Seat: engine.Right}})
}

func TestAReopenedDuelTakesTheEditsThatItMissed(t *testing.T) {
	gm := newGM(t)
	undone, ended := gm.Start(spirit("Ann", "Fiend")), gm.Start(spirit("Bob", "Fiend"))
	gm.Say(undone, "gm set right power 0", "gm end")
	must(t, edit(gm, "Fiend", keys.Values{"name": keys.String("Balor"), "willpower": keys.Int(25)}))
	must(t, edit(gm, "Bob", keys.Values{"power": keys.Int(4)}))
	gm.Say(undone, "gm undo", "gm undo")
	for id, power := range map[uint64][2]int{undone: {12, 20}, ended: {4, 20}} {
		d := gm.Say(id)
		foe := d.View(engine.GM).Sides[engine.Right]
		equal(t, "the foe's name", foe.Name, "Balor")
		equal(t, "its Willpower", foe.Tracks[0].Full, 25)
		equal(t, "Power", levels(d), power)
	}
}

func TestAReopenedDuelTellsOfNoEditIfThereWasNone(t *testing.T) {
	gm := newGM(t)
	gm.Enrol("duelist = [{name = 'A', power = 3, now = {psi = 2, hp = 2, psp = 2}, " + allRounder + ", " + mortal + "}, {name = 'B', " + allRounder + ", " + ghost + "}]")
	for _, rules := range rulesets.All {
		id := gm.Start("rules = '" + rules.Name + "'\nleft = {duelist = 'B', name = 'A stranger'}\nright.duelist = 'A'")
		equal(t, rules.Name+"'s steps", gm.Say(id, "gm end", "gm undo").Record.Steps, 3)
	}
}

func TestADuelStaysClosedWhileItsDuelistIsRemoved(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Bob"))
	gm.Say(id, "gm end")
	must(t, gm.Change(func(d *roster.Draft) error { return d.Remove("Bob") }))
	_, err := gm.Try(id, "gm undo")
	refused(t, err, "Bob had in this duel is no longer in the roster")
	_, err = gm.UndoRosterChange(t.Context(), nil)
	must(t, err)
	equal(t, "the duel being closed", gm.Say(id, "gm undo").Record.Over, false)
}

func TestAnUnsavedFoeKeepsItsLossesWhileAllItsDuelsAreClosed(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	gm, stop := refereetest.Run(t, referee.Options{Store: st, Brief: true})
	gm.Enrol(party)
	first := gm.Start("rules = 'spirit'\nleft.duelist = 'Ann'\nright.willpower = 20")
	second, err := challenge(gm, first, "Bob")
	must(t, err)
	gm.Say(first, "gm lose right power 3", "gm end")
	gm.Say(second.Record.ID, "gm lose right power 5", "gm end")
	stop()
	must(t, st.Close())

	gm = refereetest.Brief(t, storetest.Open(t, dir))
	third, err := challenge(gm, first, "Cat")
	must(t, err)
	equal(t, "the foe for another challenger", levels(third)[engine.Right], 12)
	gm.Say(third.Record.ID, "gm lose right power 12", "left done")
	_, err = challenge(gm, first, "Bob")
	refused(t, err, "has been beaten")
	gm.Say(third.Record.ID, "gm undo", "gm undo", "gm end")
	equal(t, "the foe in its first duel", levels(gm.Say(first, "gm undo"))[engine.Right], 12)
}

func TestAChallengerOfAClosedDuelMeetsTheFoeAsItIsNow(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Fiend"))
	gm.Say(id, "gm lose right power 9", "gm end")
	must(t, gm.Pass(4, engine.Resting))
	d, err := challenge(gm, id, "Bob")
	must(t, err)
	equal(t, "Power", levels(d), [2]int{10, 15})
}

func TestAnOverrideOutlastsANewFullLevel(t *testing.T) {
	gm := newGM(t)
	id := gm.Start("rules = 'mindscape'\nleft = {duelist = 'Ann', psp = 10}\nright.duelist = 'Bob'")
	for _, psp := range []int{50, 20} {
		must(t, edit(gm, "Ann", keys.Values{"psp": keys.Int(psp)}))
		equal(t, "PSPs", levels(gm.Say(id))[engine.Left], 10)
	}
}

func TestAnEditCountsHoweverFastItsDuelistIsPlayed(t *testing.T) {
	gm := newGM(t)
	id, blows := gm.Start(spirit("Ann", "Fiend")), 0
	must(t, gm.Change(func(d *roster.Draft) error {
		err := d.Edit("Fiend", keys.Values{"wisdom": keys.Int(9)}, nil)
		if blows < referee.MostDrafts {
			blows++
			gm.Say(id, "gm lose right power 1")
		}
		return err
	}))
	equal(t, "Power", gm.Saved("Fiend").Now["power"], 20-blows)
	equal(t, "Wisdom", gm.Saved("Fiend").Values["wisdom"].Int(), 9)
}

func TestTheBookHoldsOneMindWhenTwoReadAtOnce(t *testing.T) {
	gm := newGM(t)
	const book = "house.book = true\n"
	left, ann, bob := gm.Start(spirit("Cat", "Fiend")+book), gm.Start(spirit("Ann", "Fiend")+book), gm.Start(spirit("Bob", "Fiend")+book)
	gm.Say(left, "gm end")
	gm.Say(ann, "left yield")
	equal(t, "Bob's duel with a guardian who has left being closed", gm.Say(bob).Record.Over, true)
	equal(t, "the bodies", [3]string{gm.Saved("Ann").Body, gm.Saved("Fiend").Body, gm.Saved("Bob").Body}, [3]string{"the Book", "Ann", ""})
	_, err := gm.Try(left, "gm undo")
	refused(t, err, "Ann is in the Book now")

	gm.Say(ann, "gm undo")
	equal(t, "Bob's duel after Ann's undo being closed", gm.Say(bob).Record.Over, false)
	equal(t, "Cat's duel after its own being closed", gm.Say(left, "gm undo").Record.Over, false)
}

func TestASoulSwitchReachesTheOtherDuelsOfBothMinds(t *testing.T) {
	gm := newGM(t)
	must(t, edit(gm, "Bob", keys.Values{"hp": keys.Int(5)}))
	other := gm.Start("rules = 'stances'\nleft.duelist = 'Ann'\nright.duelist = 'Bob'")
	gm.Say(other, "gm lose left hp 2")
	hitPoints := func() [2]int {
		sides := gm.Say(other).View(engine.GM).Sides
		return [2]int{sides[engine.Left].Tracks[1].Value, sides[engine.Right].Tracks[1].Value}
	}
	id := gm.Start(spirit("Ann", "Bob"))
	gm.Say(id, "right yield", "left soul-switch", "left done")
	equal(t, "hit points in the other bodies", hitPoints(), [2]int{5, 7})
	gm.Say(other, "gm lose right hp 3")
	_, err := gm.Try(id, "gm undo")
	refused(t, err, "Bob's record has changed")
	gm.Say(other, "gm undo")
	gm.Say(id, "gm undo")
	equal(t, "hit points back in their own", hitPoints(), [2]int{7, 5})
}

func TestAnUndoGivesBackNoMoreThanIsFullNow(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Bob"))
	gm.Say(id, "gm set right power 15", "gm lose right power 9", "gm lose left power 3")
	must(t, edit(gm, "Ann", keys.Values{"willpower": keys.Int(8)}))
	equal(t, "Power", levels(gm.Say(id, "gm undo", "gm undo")), [2]int{8, 15})
}

func TestAnUndoThatClosesItsDuelAgainShowsNoHiddenNumber(t *testing.T) {
	gm := newGM(t)
	public := gm.Start(spirit("Ann", "Fiend"))
	gm.Say(public, "gm end")
	gm.Say(gm.Start("left.duelist = 'Bob'\nright = {duelist = 'Fiend', hidden = true}"), "gm lose right power 7")
	must(t, edit(gm, "Ann", keys.Values{"power": keys.Int(0)}))
	d := gm.Say(public, "gm undo")
	equal(t, "the duel being closed", d.Record.Over, true)
	equal(t, "the fiend being hidden", d.View(engine.Public).Sides[engine.Right].Tracks[0].Hidden, true)
}
