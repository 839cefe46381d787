package table_test

import (
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee/duel"
	"duelbox/internal/table/tabletest"
)

func convention(_ *tabletest.Box, o *tabletest.Options) { o.Demo = true }

func TestTheAttractLoopPlaysATurnInSilenceAndStoresNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		first, start, turns := box.Now(), time.Now(), 0
		for shown := first; turns == 0 || shown.View(engine.Public).Turn > 0; shown = box.Now() {
			turns = max(turns, shown.View(engine.Public).Turn)
			box.Await(shown)
		}
		if loop := time.Since(start); loop < 12*time.Second || loop > 18*time.Second {
			t.Errorf("the loop takes %v", loop)
		}
		equal(t, "beeps", box.Virtual.Look().Beeps, 0)
		equal(t, "the next duel's number", box.Store.NextID(), 1)
	})
}

func TestTheBoxTakesAnEmptySeatAndAnAbandonedDuelResets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		box.Press(hw.Right2)
		equal(t, "attract", box.Referee.Now().Demo.Attract, false)
		box.Press(hw.Right2)
		time.Sleep(11 * time.Second)
		equal(t, "the left seat", box.View().Sides[engine.Left].Bot, engine.Reader)
		equal(t, "turn", box.View().Turn, 1)
		time.Sleep(12 * time.Second)
		equal(t, "turn after the time limit", box.View().Turn, 2)
		time.Sleep(15 * time.Second)
		equal(t, "attract", box.Referee.Now().Demo.Attract, true)
		last, _ := box.Store.Record(1)
		equal(t, "the abandoned duel being closed", last.Over && last.Visit.AgainstBox, true)
	})
}

func TestTheWinnerStaysOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		beat := func(loser engine.Seat) {
			box.Press(hw.Left1)
			box.Tell(loser.String() + " yield")
			box.Rest()
		}
		beat(engine.Right)
		showing[display.Initials](t, box) // with no spoils before it
		box.Press(hw.Right4, hw.Left3, hw.Left6, hw.Left4, hw.Left6, hw.Left6)
		box.Rest()
		equal(t, "the champion", box.View().Sides[engine.Left].Name, "ZBA x1")
		beat(engine.Right)
		beat(engine.Left)
		time.Sleep(15 * time.Second) // no initials are entered
		box.Restart()
		if got, want := box.Referee.Now().Demo.Leaders, []duel.Leader{{Initials: "ZBA", Streak: 2}, {Initials: "AAA", Streak: 1}}; !slices.Equal(got, want) {
			t.Errorf("the leaders are %v, want %v", got, want)
		}
	})
}

func TestTheGMButtonsAreLockedAgainstVisitors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		gm(t, box, "Convention")
		box.Press(hw.OK, hw.OK, hw.OK, hw.Next)
		box.Hold(hw.Back, 5*time.Second)
		if _, open := box.Scene().(display.Menu); open || !box.Referee.Now().Demo.Attract {
			t.Fatal("a visitor got past the attract loop")
		}
		unlock(box)
		pick(t, box, "Switch it off")
		box.Restart()
		equal(t, "convention", box.Referee.Now().Demo.On, false)
	})
}

func heap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAConventionDayNeverSticksOrGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box, random, start := tabletest.Start(t, convention), seeded(12), time.Now()
		box.GM.Enrol(aldric)
		// play has the seated visitors choose, each time after some thought.
		play := func(turns int, seated [2]bool) {
			for range turns {
				for _, seat := range engine.Seats {
					if time.Sleep(time.Duration(random.IntN(2000)) * time.Millisecond); seated[seat] {
						box.Press(tabletest.Button(seat, 1+random.IntN(6)))
					}
				}
				time.Sleep(3800 * time.Millisecond)
			}
		}
		var early, late uint64
		day := 12 * time.Hour
		if testing.Short() {
			day = 2 * time.Hour
		}
		for time.Since(start) < day {
			switch random.IntN(4) {
			case 0:
				play(random.IntN(40), [2]bool{true, true})
			case 1:
				play(random.IntN(25), engine.Only(engine.Seat(random.IntN(2))))
			case 2:
				for range random.IntN(100) {
					box.Hold(hw.Button(random.IntN(hw.Buttons)), time.Duration(random.IntN(200))*time.Millisecond)
				}
			default:
				time.Sleep(2 * time.Minute)
				equal(t, "attract after everyone has left", box.Referee.Now().Demo.Attract, true)
				// Between duels, since the box's own player holds its plans during one.
				if late = heap(); time.Since(start) < time.Hour {
					early = max(early, late)
				}
			}
		}
		if late > early+1<<20 {
			t.Errorf("the heap grew from %d to %d bytes", early, late)
		}
		equal(t, "the roster's willpower", box.GM.Saved("Aldric").Values["willpower"].Int(), 10)
		equal(t, "the log", box.Log(), "")
		equal(t, "leaders", len(box.Referee.Now().Demo.Leaders) > 0, true)
		t.Logf("%d duels; heap %d in the first hour and %d at the end", box.Store.NextID()-1, early, late)
	})
}

func unlock(box *tabletest.Box) {
	box.Virtual.Set(hw.Back, true)
	box.Hold(hw.OK, 4*time.Second)
	box.Virtual.Set(hw.Back, false)
	time.Sleep(50 * time.Millisecond)
}

func TestAJammedButtonDoesNotLockTheOrganiserOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		box.Virtual.Set(hw.Left2, true)
		time.Sleep(time.Minute)
		unlock(box)
		showing[display.Menu](t, box)
	})
}

func TestTheOrganisersClockClosesOnlyItsOwnMenu(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		unlock(box)
		box.Press(hw.Back)
		time.Sleep(113 * time.Second)
		box.Press(hw.Left1)
		box.Tell("right yield")
		box.Rest()
		for range 4 {
			time.Sleep(3 * time.Second)
			box.Press(hw.Left4)
			showing[display.Initials](t, box)
		}
	})
}

func TestALateFriendGetsTheSeatOnlyInTheFirstTurns(t *testing.T) {
	for turns, want := range map[int]engine.Bot{2: engine.Person, 3: engine.Reader} {
		synctest.Test(t, func(t *testing.T) {
			box := tabletest.Start(t, convention)
			box.Press(hw.Right1)
			for box.View().Turn < turns {
				box.Press(hw.Right1)
				time.Sleep(time.Second)
				box.Rest()
			}
			box.Press(hw.Left1)
			equal(t, "the left seat", box.View().Sides[engine.Left].Bot, want)
		})
	}
}
