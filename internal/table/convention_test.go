package table_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/event"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/files/export"
	"duelbox/internal/store"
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

// beat has a visitor win at once.
func beat(box *tabletest.Box, loser engine.Seat) {
	box.Press(hw.Left1)
	box.Tell(loser.String() + " yield")
	box.Rest()
}

// crown has the left seat win as ZBA, and come to the question whether it stays on.
func crown(t *testing.T, box *tabletest.Box) {
	t.Helper()
	beat(box, engine.Right)
	showing[display.Initials](t, box) // with no spoils before it
	box.Press(hw.Right4, hw.Left3, hw.Left6, hw.Left4, hw.Left6, hw.Left6)
	box.Rest()
	equal(t, "the question", showing[display.Initials](t, box), display.Initials{Seat: engine.Left, Letters: "ZBA", Streak: 1, Stay: true})
}

func wantLeaders(t *testing.T, box *tabletest.Box, want string) {
	t.Helper()
	equal(t, "the leaders", fmt.Sprint(box.Referee.Now().Demo.Leaders), want)
}

func TestTheWinnerStaysOnAcrossRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		crown(t, box)
		box.Restart()
		box.Press(hw.Right6, hw.Left6)
		equal(t, "the champion", box.View().Sides[engine.Left].Name, "ZBA x1")
		beat(box, engine.Right)
		box.Press(hw.Left6, hw.Left1, hw.Right1)
		box.Rest()
		box.Restart()
		beat(box, engine.Right)
		box.Press(hw.Left6)
		beat(box, engine.Left)
		box.Restart() // on the screen for initials
		equal(t, "who is asked", showing[display.Initials](t, box).Seat, engine.Right)
		time.Sleep(9 * time.Second) // none are entered
		box.Restart()
		wantLeaders(t, box, "[{ZBA 3} {AAA 1}]")
	})
}

func TestANewcomerDoesNotAddToADepartedChampionsStreak(t *testing.T) {
	for name, leave := range map[string]func(*tabletest.Box){
		"steps down": func(box *tabletest.Box) { box.Press(hw.Left5) },
		"walks off":  func(*tabletest.Box) { time.Sleep(13 * time.Second) },
		"stays on, but never plays": func(box *tabletest.Box) {
			box.Press(hw.Left6, hw.Right1)
			time.Sleep(21 * time.Second)
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			box := tabletest.Start(t, convention)
			crown(t, box)
			leave(box)
			equal(t, "the seat of a champion who "+name, box.View().Sides[engine.Left].Name, "Left")
			beat(box, engine.Right)
			box.Press(hw.Left6, hw.Left6, hw.Left6)
			wantLeaders(t, box, "[{AAA 1} {ZBA 1}]")
		})
	}
}

func TestTheBoxNeverPlaysUnderAChampionsInitials(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		crown(t, box)
		box.Press(hw.Left6, hw.Right1)
		time.Sleep(15 * time.Second)
		equal(t, "a slow champion's seat", box.View().Sides[engine.Left].Bot, engine.Person)
		box.Press(hw.Left1)
		for !box.View().Over {
			time.Sleep(time.Second)
			box.Press(hw.Right1)
			equal(t, "a departed champion's seat", box.View().Sides[engine.Left].Bot, engine.Person)
		}
		equal(t, "the winner", box.View().Winner, engine.RightWins)
		equal(t, "turns", box.View().Turn, 2)
	})
}

func TestALossToTheBoxStaysUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		box.Press(hw.Left1)
		box.Tell("gm bot right novice")
		equal(t, "yielding", box.Say(box.Now().At(), "left yield"), nil)
		for !box.View().Over {
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(4500 * time.Millisecond)
		box.Press(hw.Left1)
		equal(t, "the winner on the screen", showing[display.Duel](t, box).View.Winner, engine.RightWins)
		box.Rest()
		equal(t, "the next duel being over", box.View().Over, false)
	})
}

func TestAnAbandonedDuelOfTwoPeopleIsNotAgainstTheBox(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		box.Press(hw.Left1, hw.Left1, hw.Right1)
		box.Rest()
		box.Press(hw.Right1) // one leaves a turn after the other
		time.Sleep(2 * time.Minute)
		results := box.Event.Results(1)
		equal(t, "results", len(results), 1)
		equal(t, "against the box", results[0].AgainstBox, false)
	})
}

func TestTheOrganiserRenamesOrStrikesOneEntry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, convention)
		crown(t, box)
		player := box.Event.Desk(0).Streaks[0].Player
		equal(t, "renaming", box.Event.Amend(t.Context(), player, store.Alias{Initials: "zoe"}), nil)
		box.Press(hw.Left6)
		equal(t, "the champion", box.View().Sides[engine.Left].Name, "ZOE x1")
		beat(box, engine.Left)
		box.Press(hw.Right6, hw.Right6, hw.Right6)
		wantLeaders(t, box, "[{AAA 1} {ZOE 1}]")
		equal(t, "striking", box.Event.Amend(t.Context(), player, store.Alias{Initials: "zoe", Struck: true}), nil)
		box.Convention.NewDay(t.Context())
		wantLeaders(t, box, "[]")
		box.Restart()
		var day strings.Builder
		equal(t, "exporting the day before", export.Figures(1, box.Event.Results(1)).Write(&day, export.Text), nil)
		if text := day.String(); !strings.Contains(text, "AAA beat ???") || strings.Contains(text, "Z") {
			t.Error(text)
		}
	})
}

func TestEachRulesetWithSecretChoicesRunsTheTable(t *testing.T) {
	equal(t, "the rules on offer", strings.Join(event.Rulesets(), " "), "clash stances mindscape spiritworld")
	for _, name := range event.Rulesets() {
		synctest.Test(t, func(t *testing.T) {
			box, random := tabletest.Start(t, convention), seeded(3)
			rules, _ := rulesets.Find(name)
			setup := box.Event.Setup()
			setup.Setup = duelfile.Example(rules)
			equal(t, name, box.Event.SetSetup(t.Context(), setup), nil)
			time.Sleep(time.Minute)
			box.Press(hw.Left1, hw.Right1)
			for start := time.Now(); len(box.Event.Results(1)) == 0 && time.Since(start) < time.Hour; time.Sleep(time.Second) {
				box.Press(tabletest.Presses(box.View(), random)...)
			}
			if results := box.Event.Results(1); len(results) != 1 || results[0].Rules != name || results[0].Winner == engine.Undecided {
				t.Errorf("%s: %+v", name, results)
			}
			time.Sleep(3 * time.Minute)
			equal(t, name+" going back to the attract loop", box.Referee.Now().Demo.Attract, true)
		})
	}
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
		day := 90 * time.Minute
		if os.Getenv("CI") != "" && !testing.Short() {
			day = 12 * time.Hour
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
				if late = heap(); time.Since(start) < min(time.Hour, day/2) {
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
