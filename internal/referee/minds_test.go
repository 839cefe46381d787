package referee_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store/storetest"
)

const party = `duelist = [
	{name = "Ann", willpower = 12, psp = 40, wisdom = 16, psi = 10, hp = 9},
	{name = "Bob", willpower = 10, psp = 30, wisdom = 15},
	{name = "Cat", willpower = 11},
	{name = "Fiend", willpower = 20},
]`

var must = storetest.Must

func newGM(tb testing.TB) refereetest.GM {
	gm := refereetest.Brief(tb, storetest.Open(tb, tb.TempDir()))
	gm.Enrol(party)
	return gm
}

// spirit is a duel file for two saved duelists who roll real dice.
func spirit(left, right string) string {
	return "rules = 'spirit'\nleft = {dice = 'table', duelist = '" + left + "'}\nright = {dice = 'table', duelist = '" + right + "'}\n"
}

// leftHits is an exchange that left wins at any likely Power, for 1 point.
var leftHits = []string{"roll 19", "roll 2"}

func levels(d *referee.Duel) [2]int {
	sides := d.View(engine.GM).Sides
	return [2]int{sides[engine.Left].Tracks[0].Value, sides[engine.Right].Tracks[0].Value}
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func refused(tb testing.TB, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.Fatalf("got %v, want a refusal with %q", err, want)
	}
}

func edit(gm refereetest.GM, name string, set keys.Values) error {
	return gm.Change(func(d *roster.Draft) error { return d.Edit(name, set, nil) })
}

func TestThreeFriendsWearDownOneFiend(t *testing.T) {
	gm := newGM(t)
	ann, bob, cat := gm.Start(spirit("Ann", "Fiend")), gm.Start(spirit("Bob", "Fiend")), gm.Start(spirit("Cat", "Fiend"))
	for _, id := range []uint64{ann, bob, cat} {
		gm.Say(id, leftHits...)
	}
	equal(t, "Ann's duel", levels(gm.Say(ann)), [2]int{12, 17})
	equal(t, "the record", gm.Saved("Fiend").Now["power"], 17)

	gm.Say(ann, "gm undo")
	equal(t, "Cat's duel after Ann's undo", levels(gm.Say(cat)), [2]int{11, 18})

	gm.Say(cat, "gm set right power 1")
	gm.Say(bob, leftHits...)
	for _, id := range []uint64{ann, cat} {
		record := gm.Say(id).Record
		equal(t, "a friend's duel being won and closed", record.Winner == engine.LeftWins && record.Over, true)
	}
	gm.Say(bob, "left soul-compel", "left done")
	equal(t, "Bob's growth", gm.Saved("Bob").Values["willpower"].String(), "10.5")
	equal(t, "Ann's, who did not deal the blow", gm.Saved("Ann").Values["willpower"].String(), "12")

	gm.Say(bob, "gm undo", "gm undo")
	equal(t, "Ann's duel while Bob's win stands", gm.Say(ann).Record.Over, true)
	gm.Say(bob, "gm undo")
	for _, id := range []uint64{ann, bob, cat} {
		d := gm.Say(id)
		equal(t, "a reopened duel", !d.Record.Over && d.Record.Winner == engine.Undecided && levels(d)[engine.Right] == 1, true)
	}
	equal(t, "Bob's Willpower", gm.Saved("Bob").Values["willpower"].String(), "10")
	equal(t, "the fiend's effects", len(gm.Saved("Fiend").Effects), 0)
}

func TestAnUnsavedFoeCanBeShared(t *testing.T) {
	gm := newGM(t)
	first := gm.Start("rules = 'spirit'\nleft = {duelist = 'Ann', dice = 'table'}\nright = {preset = 'hamatula', dice = 'table', hidden = true}")
	gm.Say(first, leftHits...)
	challenge := referee.Opening{Setup: refereetest.Setup(t, "rules = 'spirit'\nleft = {duelist = 'Bob', dice = 'table'}"), Against: &referee.Foe{Duel: first, Seat: engine.Right}}
	second, err := gm.Open(t.Context(), challenge)
	must(t, err)
	equal(t, "the second duel", levels(second), [2]int{10, 16})
	equal(t, "its foe being hidden", second.View(engine.Public).Sides[engine.Right].Tracks[0].Hidden, true)
	gm.Say(second.Record.ID, "gm lose right power 99")
	equal(t, "the first duel's winner", gm.Say(first).Record.Winner, engine.LeftWins)
	_, err = gm.Open(t.Context(), challenge)
	refused(t, err, "has been beaten")
	gm.Say(second.Record.ID, "gm undo")
	equal(t, "the first duel, reopened", levels(gm.Say(first)), [2]int{12, 16})
	equal(t, "saved duelists", storetest.RosterSize(t, gm.Store()), 4)
}

func TestOnlyWhatIsLostUnderAnOverrideComesOffTheRecord(t *testing.T) {
	for _, psp := range []string{"10", "60"} {
		gm := newGM(t)
		must(t, edit(gm, "Ann", keys.Values{"now.psp": keys.Int(36)}))
		id := gm.Start("rules = 'mindscape'\nleft = {duelist = 'Ann', psp = " + psp + "}\nright.duelist = 'Bob'")
		left := func(want int, lines ...string) {
			t.Helper()
			gm.Say(id, lines...)
			equal(t, "PSPs left of 40", gm.Saved("Ann").Now["psp"], want)
		}
		left(36, "gm end")
		left(32, "gm undo", "gm lose left psp 4")
		left(36, "gm set left psp +20") // which gives back only those 4
		left(32, "gm undo")
		left(36, "gm undo")
	}
}

func TestAnEditReachesOpenDuelsAndOutlastsThem(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Bob"))
	gm.Say(id, leftHits...)
	must(t, gm.Change(func(d *roster.Draft) error { return d.Restore("Bob") }))
	must(t, edit(gm, "Ann", keys.Values{"willpower": keys.Int(18), "name": keys.String("Anna")}))
	d := gm.Say(id)
	equal(t, "Power", levels(d), [2]int{18, 10})
	equal(t, "the name", d.View(engine.Public).Sides[engine.Left].Name, "Anna")
	equal(t, "Power after undoing a loss that was healed", levels(gm.Say(id, "gm undo")), [2]int{18, 10})
	gm.Say(id, "gm end")
	equal(t, "drained tracks", len(gm.Saved("Anna").Now)+len(gm.Saved("Bob").Now), 0)
}

func TestAChangeThatADuelCannotTakeIsRefused(t *testing.T) {
	gm := newGM(t)
	gm.Start("rules = 'mindscape'\nleft.duelist = 'Ann'\nright.duelist = 'Bob'")
	refused(t, gm.Change(func(d *roster.Draft) error { return d.Remove("Ann") }), "Ann is in duel 1 (Ann v Bob)")
	refused(t, edit(gm, "Ann", keys.Values{"wisdom": {}}), "duel 1 (Ann v Bob) cannot go on")
	equal(t, "Wisdom", gm.Saved("Ann").Values["wisdom"].Int(), 16)
}

func TestTimeClosesDecidedDuelsAndAsksAboutTheRest(t *testing.T) {
	gm := newGM(t)
	won, open := gm.Start(spirit("Ann", "Bob")), gm.Start(spirit("Cat", "Fiend"))
	gm.Say(won, "gm set right power 0")
	gm.Say(open, leftHits...)
	err := gm.Pass(8*engine.RoundsPerHour, engine.Resting)
	if undecided, ok := errors.AsType[*referee.UndecidedError](err); !ok || undecided.Duels != "duel 2 (Cat v Fiend)" {
		t.Fatal(err)
	}
	equal(t, "the decided duel being closed by a refusal", gm.Say(won).Record.Over, false)

	must(t, gm.Pass(8*engine.RoundsPerHour, engine.Resting, "Bob"))
	equal(t, "Bob's drained tracks", len(gm.Saved("Bob").Now), 0)
	equal(t, "Ann having grown", gm.Saved("Ann").Values["willpower"].String() != "12", true)
	equal(t, "open duels", len(gm.Now().Open()), 1)

	_, err = gm.UndoRosterChange(t.Context(), nil)
	must(t, err)
	equal(t, "Bob's Power once the time is taken back", gm.Saved("Bob").Current()["power"].String(), "0")
	_, err = gm.UndoRosterChange(t.Context(), nil)
	refused(t, err, "nothing was undone")

	changed, err := gm.ChangeRoster(t.Context(), referee.RosterChange{EndDuels: true, Work: func(d *roster.Draft) error { return d.Pass(1, engine.Resting) }})
	equal(t, "the duels ended", strings.Join(changed.Ended, ", "), "duel 2 (Cat v Fiend)")
	must(t, err)
	equal(t, "open duels", len(gm.Now().Open()), 0)
	equal(t, "the fiend's drained tracks", len(gm.Saved("Fiend").Now), 0)
}

func TestUndoingARestThatChangedNobodyLeavesTheImportAlone(t *testing.T) {
	gm := newGM(t)
	gm.Enrol("duelist = [{name = 'Dan'}]")
	must(t, gm.Pass(8*engine.RoundsPerHour, engine.Resting))
	equal(t, "what an undo takes back", gm.Now().Undoable, "the passing of 8 hours")
	_, err := gm.UndoRosterChange(t.Context(), nil)
	must(t, err)
	equal(t, "Dan being saved", gm.Store().HasDuelist("Dan"), true)
	equal(t, "what is left to take back", gm.Now().Undoable, "")
}

func TestARemovalAndAnImportCanBeUndone(t *testing.T) {
	gm := newGM(t)
	bob := gm.Saved("Bob")
	for _, change := range []func(){
		func() { must(t, gm.Change(func(d *roster.Draft) error { return d.Remove("Bob") })) },
		func() { gm.Enrol("duelist = [{name = 'Bob', willpower = 3}, {name = 'Dan'}]") },
	} {
		change()
		_, err := gm.UndoRosterChange(t.Context(), nil)
		must(t, err)
		equal(t, "the roster being back", gm.Saved("Bob").Equal(bob) && storetest.RosterSize(t, gm.Store()) == 4, true)
	}
}

func TestAResultIsUndoneAfterLaterDuelsUnlessItsSpoilHasChanged(t *testing.T) {
	gm := newGM(t)
	first := gm.Start(spirit("Ann", "Bob"))
	gm.Say(first, "right yield", "left soul-compel", "left done")
	gm.Say(gm.Start(spirit("Ann", "Fiend")), "right yield", "left done")
	gm.Say(first, "gm undo")
	equal(t, "Willpower with only the second win", gm.Saved("Ann").Values["willpower"].String(), "12.5")

	gm.Say(first, "left done")
	must(t, gm.Change(func(d *roster.Draft) error { return d.Edit("Bob", nil, &[]engine.Effect{}) }))
	_, err := gm.Try(first, "gm undo")
	refused(t, err, "Bob's record has changed")
}

func TestADuelistHiddenInOneOpenDuelIsHiddenInAll(t *testing.T) {
	gm := newGM(t)
	earlier := gm.Start(spirit("Ann", "Fiend"))
	gm.Start("left.duelist = 'Bob'\nright = {duelist = 'Fiend', hidden = true}")
	for _, id := range []uint64{earlier, gm.Start(spirit("Fiend", "Cat"))} {
		for _, side := range gm.Say(id).View(engine.Public).Sides {
			equal(t, side.Name+" being hidden", side.Tracks[0].Hidden, side.Name == "Fiend")
		}
	}
}

func TestADuelIsHeldAtTheEndOfEachGameRound(t *testing.T) {
	gm := newGM(t)
	must(t, gm.Change(func(d *roster.Draft) error {
		return d.Edit("Cat", keys.Values{"power": keys.Int(5)}, &[]engine.Effect{{Name: "stunned", Rounds: 2}})
	}))
	must(t, gm.Turn(t.Context(), 0, referee.HoldRounds, true))
	long, short := gm.Start("rules = 'spirit'\nleft.willpower = 99\nright.willpower = 99"), gm.Start("rules = 'stances'")
	refused(t, gm.NextRound(t.Context()), "no duel is waiting")
	for range 10 {
		equal(t, "held", gm.Say(long).View(engine.GM).Held, false)
		gm.Say(long, "gm next")
	}
	gm.Say(short, "left blasting-will", "right blasting-will")
	for id, line := range map[uint64]string{long: "gm next", short: "left open-mind"} {
		_, err := gm.Try(id, line)
		refused(t, err, "Next round")
	}
	must(t, gm.NextRound(t.Context()))
	refused(t, gm.NextRound(t.Context()), "no duel is waiting")
	gm.Say(short, "left open-mind")
	entry, err := gm.Say(long, "gm next").Entry(11, engine.GM)
	must(t, err)
	equal(t, "the round of exchange 11", entry.Round, 2)
	equal(t, "the rounds that Cat is stunned", gm.Saved("Cat").Effects[0].Rounds, 1)
	equal(t, "Cat's Power", gm.Saved("Cat").Now["power"], 5)
}

func TestTheLimitOfOpenDuels(t *testing.T) {
	gm := newGM(t)
	closed := gm.Start("")
	gm.Say(closed, "gm end")
	for range referee.MaxOpen {
		gm.Start("")
	}
	_, err := gm.Open(t.Context(), referee.Opening{})
	refused(t, err, "64 duels are open")
	_, err = gm.Try(closed, "gm undo")
	refused(t, err, "64 duels are open")
	_, err = gm.Try(closed, "gm set left power 3")
	refused(t, err, "only gm undo is left")
	_, err = gm.Try(999, "gm end")
	refused(t, err, "no such duel")
}

func TestBotsThatCannotHurtEachOtherStop(t *testing.T) {
	gm := newGM(t)
	// The spirit's blow of 1 never passes the armour, and the mortal has nothing that harms a spirit.
	d := gm.Say(gm.Start(`rules = "spiritworld"
left = {kind = "spirit", int = 5, pow = 5, cha = 5, bot = "novice"}
right = {kind = "mortal", str = 9, con = 9, siz = 9, dex = 5, int = 9, pow = 9, cha = 9, attack = 9, dodge = 9, parry = 9, persistence = 9, magic_armor = 9, bot = "novice"}`))
	equal(t, "the bots", d.Place.Bots, [2]engine.Bot{})
	equal(t, "the duel being open", d.Record.Over, false)
}

func TestABotsWaitingSpoilsCanBeTakenFromTheCommandLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const file = "right = {preset = 'pit-fiend', bot = 'novice'}"
		st := storetest.Open(t, t.TempDir())
		box, stop := refereetest.Run(t, referee.Options{Store: st})
		yield := duel.Command{Verb: engine.Yield, Seat: engine.Left}
		_, err := box.Play(t.Context(), referee.Request{At: referee.At{Duel: box.Start(file)}, By: referee.GM, Command: yield})
		must(t, err)
		stop()

		gm := refereetest.Brief(t, st)
		equal(t, "the duel being over after a look", gm.Say(1).Record.Over, false)
		equal(t, "Power after a spoil that costs 4", gm.Say(1, "right soul-command").View(engine.GM).Sides[engine.Right].Tracks[0].Value, 21)
		equal(t, "a duel won on the command line being over", gm.Say(gm.Start(file), "gm yield left").Record.Over, true)
	})
}

// A name of only a dash is spelled like no name at all once it is simplified for matching.
func TestAnUnsavedSeatIsNotTakenForADuelistNamedWithADash(t *testing.T) {
	gm := newGM(t)
	gm.Enrol("[[duelist]]\nname = '-'\nwillpower = 30")
	gm.Say(gm.Start("left.willpower = 9"), "gm lose left power 2")
	equal(t, "the saved duelist's drained tracks", len(gm.Saved("-").Now), 0)
}
