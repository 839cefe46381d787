package referee_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// paced runs a box's referee, which performs each step.
func paced(t *testing.T) refereetest.GM {
	gm, _ := refereetest.Run(t, referee.Options{Store: storetest.Open(t, t.TempDir()), Seed: new(uint64(1))})
	gm.Enrol(party)
	return gm
}

func lock(gm refereetest.GM, at referee.At, seat engine.Seat, words string) error {
	_, err := gm.Play(gm.TB.Context(), referee.Request{At: at, By: referee.Player(seat), Command: duel.Command{Verb: duel.Lock, Seat: seat, Words: words}})
	return err
}

func TestASharedNumberChangesElsewhereOnlyWhenItsOwnDuelShowsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := paced(t)
		own, other := gm.Start("left.duelist = 'Ann'\nright.duelist = 'Fiend'"), gm.Start("left.duelist = 'Bob'\nright.duelist = 'Fiend'")
		seen := gm.Now().Find(other).At()
		must(t, lock(gm, referee.At{Duel: own}, engine.Left, "blasting-will"))
		must(t, lock(gm, referee.At{Duel: own}, engine.Right, "open-mind"))
		must(t, lock(gm, seen, engine.Left, "blasting-will"))
		for now, changed := gm.Watch(); now.Find(own).Countdown > 0 || now.Find(own).Keyframe.Untold.Tracks; now, changed = gm.Watch() {
			equal(t, "the fiend in the other duel", levels(now.Find(other))[engine.Right], 20)
			equal(t, "the fiend in the list", now.Find(own).Settled(engine.GM).Sides[engine.Right].Tracks[0].Value, 20)
			<-changed
		}
		d := gm.Now().Find(other)
		equal(t, "the fiend having lost Power there", levels(d)[engine.Right] < 20, true)
		equal(t, "Bob's lock", d.View(engine.Public).Sides[engine.Left].Locked, true)
		// The change from outside has not made the other duel's players stale.
		must(t, lock(gm, seen, engine.Right, "blasting-will"))
		equal(t, "its countdown", gm.Now().Find(other).Countdown, 3)
	})
}

func TestAChangeFromOutsideDoesNotTestALockedChoice(t *testing.T) {
	var seen [2]string
	for i, move := range []string{"none void", "tembo tower"} {
		synctest.Test(t, func(t *testing.T) {
			gm := paced(t)
			const file = "rules = 'mindscape'\nleft.duelist = 'Ann'\nright = {wisdom = 9, psp = 9}"
			id, other := gm.Start(file), gm.Start(file)
			must(t, lock(gm, referee.At{Duel: id}, engine.Left, move))
			gm.Say(other, "gm set left psp 1")
			time.Sleep(time.Minute)
			seen[i] = string(duel.PublicJSON(id, gm.Now().Find(id).View(engine.GM), nil))
		})
	}
	equal(t, "the view", seen[1], seen[0])
}

func TestTwoDuelsThatStrikeInOneInstantBothCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := paced(t)
		ids := []uint64{gm.Start("rules = 'stances'\nright.duelist = 'Ann'\nleft.damage = '1d2+2'"), gm.Start("rules = 'stances'\nright.duelist = 'Ann'\nleft.damage = '1d2+2'")}
		var players sync.WaitGroup
		for _, id := range ids {
			at := gm.Now().Find(id).At()
			players.Go(func() {
				must(t, errors.Join(lock(gm, at, engine.Left, "blasting-will"), lock(gm, at, engine.Right, "open-mind")))
			})
		}
		players.Wait()
		time.Sleep(time.Minute)
		psi := gm.Saved("Ann").Now["psi"]
		equal(t, "two blows of 3 or 4 off 10", psi >= 2 && psi <= 4, true)
		for _, id := range ids {
			equal(t, "psi in a duel", levels(gm.Now().Find(id))[engine.Right], psi)
		}
	})
}

func TestAPlayerCommandsOnlyItsOwnSeat(t *testing.T) {
	gm := newGM(t)
	id := gm.Start(spirit("Ann", "Bob"))
	for _, line := range []string{"roll 3", "left yield", "gm undo", "gm end", "gm set left power 1", "left done"} {
		command, _ := duel.Parse(line)
		if _, err := gm.Play(t.Context(), referee.Request{At: referee.At{Duel: id}, By: referee.Player(engine.Right), Command: command}); !errors.Is(err, referee.ErrForbidden) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestADuelThatCannotBeResumedIsKept(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	gm, stop := refereetest.Run(t, referee.Options{Store: st, Brief: true})
	broken, sound := gm.Start("rules = 'stances'"), gm.Start("")
	stop()
	record, err := st.Record(broken)
	must(t, err)
	record.Version = 99
	st.Commit(store.Batch{Duels: []store.DuelChange{{Record: record}}})

	gm = refereetest.Brief(t, st)
	now := gm.Now()
	equal(t, "the duel that is lost", now.Lost[0].ID, broken)
	equal(t, "the duel on the box", now.OnBox.Record.ID, sound)
	_, err = gm.Try(broken, "left open-mind")
	refused(t, err, "cannot be resumed, and is kept")
	_, err = gm.Try(broken, "gm end")
	must(t, err)
	record, err = st.Record(broken)
	equal(t, "its being closed with its steps", err == nil && record.Over && record.Steps == 1 && len(gm.Now().Lost) == 0, true)
}

func TestATerminalAndAnEditWaitForNoPerformance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm, start := paced(t), time.Now()
		first, second := gm.Start(spirit("Ann", "Fiend")), gm.Start(spirit("Bob", "Fiend"))
		gm.Say(first, leftHits...)
		gm.Say(second, leftHits...)
		equal(t, "the fiend in the first duel", levels(gm.Now().Find(first))[engine.Right], 18)
		must(t, edit(gm, "Fiend", keys.Values{"power": keys.Int(5)}))
		equal(t, "the fiend in the second", levels(gm.Now().Find(second))[engine.Right], 5)
		equal(t, "the time taken", time.Since(start), 0)
	})
}
