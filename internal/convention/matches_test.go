package convention_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/referee"
	"duelbox/internal/store"
	"duelbox/internal/table/tabletest"
)

func knockout(t *testing.T, box *tabletest.Box, bestOf int, names ...string) {
	t.Helper()
	must(t, box.Event.NewTournament(t.Context(), event.Plan{Format: tournament.Knockout, BestOf: bestOf, Names: names}))
	synctest.Wait()
}

func TestTheBoxCallsEachMatchAndEntersItsGamesOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := startHost(t)
		knockout(t, box, 3, "Ann", "Bob", "Cy")
		equal(t, "the call", box.Now().Keyframe.Scene.(display.Lesson).Caption, "Semi-final, 0-0:\nBob v Cy")
		time.Sleep(time.Hour)
		equal(t, "turns played for absent players", box.View().Turn, 0)
		lose(box, engine.Left)
		box.Restart()
		box.Rest()
		box.Tell("gm end") // which decides nothing
		time.Sleep(10 * time.Second)
		must(t, box.Say(box.Now().At(), "right yield"))
		box.Restart() // before the result has been shown
		time.Sleep(20 * time.Second)
		box.Restart()
		equal(t, "the games", bracket(t, box).Matches[0].Games, [2]int{1, 1})
		lose(box, engine.Left)
		equal(t, "the next match", names(box.Now()), "Ann v Cy")

		undoing, err := box.Event.Decide(t.Context(), 1, "Bob", event.Consent{})
		must(t, err)
		equal(t, "the answer to a correction", fmt.Sprint(undoing.Done, undoing.Undone[0].ID), "false 2")
		_, err = box.Event.Decide(t.Context(), 1, "Bob", event.Consent{Undo: []int{2}})
		must(t, err)
		time.Sleep(10 * time.Second)
		equal(t, "the corrected match", names(box.Now()), "Ann v Bob")
		equal(t, "open duels", len(box.Referee.Now().Open()), 1)
		lose(box, engine.Right)
		lose(box, engine.Right)
		equal(t, "the champion", *bracket(t, box).Champion, "Ann")
		equal(t, "the attract loop", box.Referee.Now().Demo.Attract, true)
		equal(t, "results", len(box.Event.Results(1)), 5)
		equal(t, "streaks", len(box.Event.Board().Leaders), 0)
	})
}

func TestADrawIsReplayedAndAStrangersResultRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, "Two")
		setup := v.host().Event.Setup()
		setup.HostPlays = false
		must(t, v.host().Event.SetSetup(t.Context(), setup))
		knockout(t, v.host(), 1, "Ann", "Bob")
		time.Sleep(10 * time.Second)
		first := v.boxes[1].Now().Record
		v.boxes[1].Stop()
		draw := event.Report{Box: v.boxes[1].Store.BoxID(), Results: []store.Result{{
			ID: "drawn", Players: first.Minds, Names: first.Setup.Names(), Winner: engine.Draw, Ticket: first.Visit.Ticket,
		}}}
		receipt, err := v.host().Event.Receive(t.Context(), v.place(1).Code, draw)
		must(t, err)
		equal(t, "the call after a draw", receipt.Briefing.Call.Ticket, first.Visit.Ticket)
		equal(t, "the games", bracket(t, v.host()).Matches[0].Games, [2]int{})

		draw.Results[0].ID, draw.Results[0].Players[0], draw.Results[0].Names[0], draw.Results[0].Winner = "forged", "eve", "Eve", engine.LeftWins
		receipt, err = v.host().Event.Receive(t.Context(), v.place(1).Code, draw)
		must(t, err)
		refused(t, errors.New(strings.Join(receipt.Refused, "")), `"Eve" is not in match 1`)
		equal(t, "results", len(v.host().Event.Results(1)), 1)
	})
}

func TestOneBoxHoldsAWholeRoundOfPhonesAndTheRestWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := startHost(t)
		_, err := box.Referee.Open(t.Context(), referee.Opening{Aside: true}) // the GM's, which takes one place
		must(t, err)
		must(t, box.Event.NewTournament(t.Context(), event.Plan{Format: tournament.Knockout, BestOf: 1, SignUp: true}))
		var tokens []string
		for n := range tournament.MaxEntrants {
			token, err := box.Event.SignUp(t.Context(), fmt.Sprintf("%20d", n), fmt.Sprint("Player ", n+1))
			must(t, err)
			tokens = append(tokens, token)
		}
		again, err := box.Event.SignUp(t.Context(), fmt.Sprintf("%20d", 0), "A second tap")
		equal(t, "signing up again", fmt.Sprint(again, err), tokens[0]+"<nil>")
		_, err = box.Event.SignUp(t.Context(), strings.Repeat("x", 20), "One more")
		refused(t, err, "at most 128")
		must(t, box.Event.Start(t.Context()))
		synctest.Wait()
		equal(t, "open duels", len(box.Referee.Now().Open()), referee.MaxOpen)
		seated, err := box.Referee.PlaySeat(t.Context(), referee.SeatRequest{Token: tokens[127]})
		must(t, err)
		equal(t, "the last seed's match", names(seated.Duel), "Player 1 v Player 128")
		for waves := 0; bracket(t, box).Champion == nil; waves++ {
			equal(t, "finishing in time", waves < 10, true)
			if waves == 3 {
				box.Restart()
			}
			for _, d := range box.Referee.Now().Open()[1:] {
				box.GM.Say(d.Record.ID, "right yield")
			}
			time.Sleep(20 * time.Second)
		}
		equal(t, "the champion", *bracket(t, box).Champion, "Player 1")
		equal(t, "results", len(box.Event.Results(1)), 127)
	})
}

func TestAMatchGoesOnWithoutOnePlayerButWaitsForTwo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Demo = true })
		knockout(t, box, 1, "Ann", "Bob")
		box.Rest()
		box.Press(hw.Left1, hw.Right1)
		time.Sleep(5 * time.Minute)
		turns := box.View().Turn
		time.Sleep(3 * time.Minute)
		equal(t, "turns once both have gone", box.View().Turn, turns)
		box.Press(hw.Left1)
		time.Sleep(40 * time.Second)
		equal(t, "turns once one is back", box.View().Turn, turns+1)
	})
}

func TestAVisitorSitsDownByPhone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := startHost(t)
		sit := func(initials string) (string, error) {
			return box.Convention.Sit(t.Context(), strings.Repeat(initials, 8), initials)
		}
		ann, _ := sit("ann")
		again, _ := sit("ann")
		equal(t, "a second tap's seat", again, ann)
		bob, _ := sit("bob")
		_, err := sit("cyd")
		equal(t, "a third having to wait", errors.Is(err, referee.ErrWait), true)
		box.Press(hw.Left1)
		equal(t, "a button locking a phone's seat", box.View().Sides[engine.Left].Locked, false)
		lose(box, engine.Right)
		equal(t, "the winner", box.View().Sides[engine.Left].Name, "ANN x1")
		links := maps.Collect(box.Referee.Now().Links())
		equal(t, "who keeps a seat", links[ann].Name+"/"+links[bob].Name, "ANN/")
		_, err = sit("cyd")
		must(t, err)
		time.Sleep(time.Minute)
		equal(t, "links once everyone has gone", len(maps.Collect(box.Referee.Now().Links())), 0)
	})
}
