package table

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// A visitor's time limits, in seconds.
const (
	firstChoiceSeconds = 20
	choiceSeconds      = 8
	// joinSeconds is how long an empty seat is kept once the other has chosen.
	joinSeconds = 5
	// clockShown is when the time left appears.
	clockShown = 5
)

const (
	// missesToLeave is how many choices in a row the box makes for a visitor
	// before it takes them to have walked away.
	missesToLeave = 2
	// lateTurns is how many turns the box may have played in a seat that it still gives up.
	lateTurns    = 2
	mostLeaders  = 10
	leadersShown = 3 * time.Second
)

// visit is the state of convention mode.
type visit struct {
	// attract is set while nobody plays, and lesson is how far the loop has got.
	attract bool
	lesson  int
	present [2]bool
	misses  [2]int
	// seconds is the time left for this choice.
	seconds int
	began   time.Time
	// champion is the winner who stays on, if its streak is above 0.
	champion     duel.Leader
	championSeat engine.Seat
	// crowned is set once a finished duel's result has been counted.
	crowned bool
}

func (v *visit) secondsShown() int {
	if v.seconds > clockShown {
		return 0
	}
	return v.seconds
}

func (t *Table) setConvention(on bool) {
	if on == t.settings.Convention {
		return
	}
	t.close()
	if on {
		t.enterConvention()
		return
	}
	t.remember(func(s *store.Settings) { s.Convention = false })
	t.visit = visit{}
	t.alarms.clear(conventionAlarm)
	t.offer(engine.Setup{})
}

// enterConvention goes on with a visitors' duel that a restart interrupted,
// or else waits for visitors.
func (t *Table) enterConvention() {
	t.remember(func(s *store.Settings) { s.Convention, s.Day = true, max(s.Day, 1) })
	if t.duel != nil && t.duel.Record.Visit != nil && !t.duel.Record.Over {
		t.visit = visit{present: [2]bool{true, true}, began: time.Now()}
		return
	}
	t.close()
	t.startAttract()
}

// seatVisitors offers a duel, with any champion staying on.
func (t *Table) seatVisitors() {
	v := &t.visit
	*v = visit{champion: v.champion, championSeat: v.championSeat, began: time.Now()}
	t.alarms.clear(conventionAlarm)
	asked := engine.Setup{}.Clone()
	if v.champion.Streak > 0 {
		asked.Sides[v.championSeat][engine.NameKey] = keys.String(v.champion.Initials + " x" + strconv.Itoa(v.champion.Streak))
	}
	t.offer(asked)
	t.duel.Record.Visit = &duel.Visit{Day: t.settings.Day}
}

func (t *Table) visitorPress(seat engine.Seat, key int) {
	if t.visit.attract {
		t.beep(display.Click)
		t.seatVisitors()
		t.visit.present[seat] = true
		return
	}
	if t.duel.Record.Over {
		return
	}
	person := t.duel.Last().Place.Bots[seat] == engine.Person
	// A friend who was slow to join gets the seat from the box, but nobody takes over a lead.
	if !person && (t.duel.Record.Turns > lateTurns || t.show.running() || t.paused) {
		return
	}
	t.visit.present[seat], t.visit.misses[seat] = true, 0
	if person {
		t.playerPress(seat, key)
	} else {
		t.command("bot " + seat.String() + " " + duel.NoBot)
	}
}

// visitStep notes a new step in the day's figures, and stops the clock.
func (t *Table) visitStep() {
	t.alarms.clear(conventionAlarm)
	t.visit.seconds = 0
	if old := t.duel.Record.Visit; old != nil {
		t.duel.Record.Visit = &duel.Visit{
			Day: old.Day, Seconds: max(old.Seconds, int(time.Since(t.visit.began).Seconds())),
			AgainstBox: old.AgainstBox || t.duel.Last().Place.Bots != [2]engine.Bot{},
		}
	}
}

// runConvention does what a table that runs itself does while the screen rests.
// It reports whether the duel on the table has changed.
func (t *Table) runConvention() bool {
	v, wait := &t.visit, t.duel.Wait()
	switch winner := wait.Winner.Seat(); {
	case wait.Over() && !v.crowned:
		t.crown(wait.Winner)
		return true
	case wait.Over():
		t.seatVisitors()
		return true
	case winner != engine.Nobody:
		// The first option takes no spoils.
		t.lock(winner, t.duel.View(engine.GM).Sides[winner].Prompt.Options[0].Words)
	case !t.alarms.isSet(conventionAlarm):
		if v.seconds == 0 {
			v.seconds = choiceSeconds
			if t.duel.Record.Turns == 0 {
				v.seconds = firstChoiceSeconds
			}
		}
		t.alarms.set(conventionAlarm, time.Second, t.tick)
	}
	for _, seat := range engine.Seats {
		if !v.present[seat] && t.duel.Locked(seat.Other()) {
			v.seconds = min(v.seconds, joinSeconds)
		}
	}
	return false
}

// tick is a second of the time limit. When it is up, the box chooses for
// whoever is late, and takes the seat of whoever is gone.
func (t *Table) tick() {
	v := &t.visit
	if t.paused || len(t.screens) > 0 {
		return
	}
	if v.seconds--; v.seconds > 0 {
		return
	}
	v.seconds = 0
	var late [2]bool
	for _, seat := range engine.Seats {
		person := t.duel.Last().Place.Bots[seat] == engine.Person
		if late[seat] = person && t.duel.Wait().Choice[seat] && !t.duel.Locked(seat); late[seat] {
			v.misses[seat]++
		}
		v.present[seat] = v.present[seat] && person && v.misses[seat] < missesToLeave
	}
	if v.present == [2]bool{} || t.saved == 0 && late == [2]bool{true, true} || !t.duel.Wait().Chooses() {
		t.close()
		t.startAttract()
		return
	}
	for _, seat := range engine.Seats {
		if late[seat] && v.present[seat] {
			t.lock(seat, t.duel.AnyMove(seat))
		} else if late[seat] {
			t.command("bot " + seat.String() + " " + string(engine.Reader))
		}
	}
}

// crown counts a finished duel toward the streaks.
func (t *Table) crown(outcome engine.Outcome) {
	v, winner := &t.visit, outcome.Seat()
	v.crowned = true
	switch {
	case outcome == engine.Draw:
	case winner == engine.Nobody || t.duel.Last().Place.Bots[winner] != engine.Person:
		v.champion = duel.Leader{}
	case v.champion.Streak > 0 && v.championSeat == winner:
		t.extendStreak()
	default:
		t.askInitials(winner)
	}
}

// extendStreak adds a win to the champion's line of the leaderboard.
func (t *Table) extendStreak() {
	champion, leaders := &t.visit.champion, slices.Clone(t.settings.Leaders)
	if i := slices.Index(leaders, *champion); i >= 0 {
		leaders = slices.Delete(leaders, i, i+1)
	}
	champion.Streak++
	// Among equal streaks the newest is first, so that a new winner is seen.
	leaders = slices.Insert(leaders, 0, *champion)
	slices.SortStableFunc(leaders, func(a, b duel.Leader) int { return cmp.Compare(b.Streak, a.Streak) })
	t.remember(func(s *store.Settings) { s.Leaders = leaders[:min(len(leaders), mostLeaders)] })

	figures := *t.duel.Record.Visit
	figures.Initials, figures.Streak = champion.Initials, champion.Streak
	t.duel.Record.Visit = &figures
	t.save()
	t.play(t.leadersBeat())
}

func (t *Table) leadersBeat() display.Keyframe {
	var board display.Leaders
	for _, leader := range t.settings.Leaders {
		board.Rows = append(board.Rows, display.Row{Label: leader.Initials, Value: strconv.Itoa(leader.Streak)})
	}
	return display.Keyframe{Scene: board, Hold: leadersShown}
}
