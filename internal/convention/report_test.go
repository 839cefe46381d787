package convention_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/files/export"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

// play has whoever is at a box make their next presses.
func play(box *tabletest.Box, random *rand.Rand) {
	switch demo := box.Referee.Now().Demo; {
	case demo.Question.Kind != referee.AskNothing:
		box.Press(tabletest.Button(demo.Question.Seat, []int{4, 5, 6, 6, 6, 6}[random.IntN(6)]))
	case demo.Attract:
		box.Press(tabletest.Button(engine.Left, 1))
	case !box.Now().Busy:
		box.Press(tabletest.Presses(box.View(), random)...)
	}
}

func TestADayOfThreeBoxesEndsWithStandingsEqualToTheDuelsPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, random := newVenue(t, "Two", "Three"), rand.New(rand.NewPCG(14, 0))
		var cuts [3]int
		for tick := 0; tick < 600 || bracket(t, v.host()).Champion == nil; tick++ {
			equal(t, "finishing in time", tick < 5000, true)
			if tick == 200 {
				must(t, v.host().Event.NewTournament(t.Context(), event.Plan{Format: tournament.League, BestOf: 3, Names: strings.Fields("A B C D E F")}))
			}
			playing := map[int]bool{}
			for i, box := range v.boxes {
				if random.IntN(40) == 0 {
					v.wires[i].losses.Store([]int32{0, 40, 100}[random.IntN(3)])
				}
				if random.IntN(50) == 0 {
					cuts[i]++
					v.cutPower(i)
				}
				if d := box.Now(); d.Record.Visit != nil && d.Record.Visit.Ticket != "" && !d.Record.Over {
					_, match := event.MatchOf(d.Record.Visit.Ticket)
					equal(t, "two tables having one match", playing[match], false)
					playing[match] = true
				}
				play(box, random)
			}
			time.Sleep(time.Duration(500+random.IntN(2000)) * time.Millisecond)
		}
		for _, w := range v.wires {
			w.losses.Store(0)
		}
		time.Sleep(5 * time.Minute)

		// What was played is read from each box's own duels.
		var played, reported []string
		wins, games := map[engine.ID]int{}, map[int][2]int{}
		for _, box := range v.boxes {
			for record, err := range box.Store.Records(box.Store.NextID()) {
				must(t, err)
				played = append(played, fmt.Sprint(box.Store.BoxID(), record.ID, record.Winner))
				last, err := box.Store.Log(record.ID)(record.Steps - 1)
				must(t, err)
				switch _, match := event.MatchOf(record.Visit.Ticket); {
				case record.Winner.Seat() == engine.Nobody:
				case match != 0:
					won := games[match]
					won[record.Winner.Seat()]++
					games[match] = won
				case last.Place.Bots[record.Winner.Seat()] == engine.Person:
					wins[record.Minds[record.Winner.Seat()]]++
				}
			}
		}
		for _, result := range v.host().Event.Results(1) {
			reported = append(reported, fmt.Sprint(result.Box, result.Duel, result.Winner))
		}
		equal(t, "the host's results", fmt.Sprint(slices.Sorted(slices.Values(reported))), fmt.Sprint(slices.Sorted(slices.Values(played))))
		for _, m := range bracket(t, v.host()).Matches {
			equal(t, fmt.Sprint("the games of match ", m.ID), m.Games, games[m.ID])
		}
		longest := slices.Sorted(maps.Values(wins))
		slices.Reverse(longest)
		for _, box := range v.boxes {
			var shown []int
			for _, leader := range box.Referee.Now().Demo.Leaders {
				shown = append(shown, leader.Streak)
			}
			equal(t, "the leaderboard", fmt.Sprint(shown), fmt.Sprint(longest[:10]))
		}
		t.Logf("%d duels, %v power cuts, streaks %v", len(played), cuts, longest[:10])
	})
}

func TestAMatchMovedFromADeadTableListsItsLateResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, "Two")
		host, table := v.host(), v.boxes[1]
		knockout(t, host, 1, "Ann", "Bob", "Cy", "Dee")
		time.Sleep(10 * time.Second)
		equal(t, "the matches", names(host.Now())+", "+names(table.Now()), "Ann v Dee, Bob v Cy")
		v.wires[1].losses.Store(100)
		lose(table, engine.Left)
		equal(t, "a table playing on by itself", table.Referee.Now().Demo.Attract, true)
		must(t, host.Event.Move(t.Context(), 2, event.Buttons))
		lose(host, engine.Right)
		equal(t, "the moved match", names(host.Now()), "Bob v Cy")
		v.wires[1].losses.Store(0)
		time.Sleep(5 * time.Second)
		late := host.Event.Desk(0).Uncounted
		equal(t, "the late results", fmt.Sprint(len(late), late[0].Names, late[0].Table), "1 [Bob Cy]Two")
		equal(t, "the match being undecided", bracket(t, host).Matches[1].Winner, nil)
	})
}

func TestAnExportedDayIsImportedOnceAndARemovedTableIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, random := newVenue(t, "Two"), rand.New(rand.NewPCG(1, 0))
		host, table := v.host(), v.boxes[1]
		playUntil := func(results int) {
			for len(table.Event.Results(1)) < results {
				play(table, random)
				time.Sleep(time.Second)
			}
		}
		carry := func() (event.Imported, error) {
			var file bytes.Buffer
			must(t, export.Figures(1, table.Event.Results(1)).Write(&file, export.JSON))
			results, err := export.ReadDay("day-1.json", strings.NewReader("\ufeff"+file.String()))
			must(t, err)
			return host.Event.Import(t.Context(), results)
		}
		v.wires[1].losses.Store(100)
		playUntil(2)
		equal(t, "an import", fmt.Sprint(carry()), "{2 0} <nil>")
		equal(t, "the same again", fmt.Sprint(carry()), "{0 2} <nil>")
		v.wires[1].losses.Store(0)
		time.Sleep(3 * time.Second)
		equal(t, "results once the network is back", len(host.Event.Results(1)), 2)
		equal(t, "unsent results", table.Event.Desk(0).Joined.Unsent, 0)

		other := tabletest.Start(t, v.options(1))
		table.Stop()
		refused(t, other.Convention.Join(t.Context(), "host.invalid", v.place(1).Code), "another box has joined as Two")
		refused(t, other.Convention.Join(t.Context(), "host.invalid", host.Referee.Token()), "not a table's code")
		refused(t, other.Convention.Join(t.Context(), "ftp://host.invalid", ""), "192.168.1.20:8080")
		v.cutPower(1)
		refused(t, table.Event.AddTable(t.Context(), "Three"), "is a table of the event at http://host.invalid:8080")

		must(t, host.Event.RemoveTable(t.Context(), v.place(1).ID))
		playUntil(3)
		time.Sleep(3 * time.Second)
		equal(t, "what the table is told", table.Event.Desk(0).Joined.Fault, event.ErrRemoved.Error())
		_, err := carry()
		refused(t, err, "Two has been removed")
		equal(t, "results", len(host.Event.Results(1)), 2)
		_, err = export.ReadDay("day-1.csv", strings.NewReader("duel,started"))
		refused(t, err, "export the table's day as JSON")
	})
}
