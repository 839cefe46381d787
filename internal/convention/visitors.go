package convention

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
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

// visit is the state of the demo table.
type visit struct {
	// attract is set while nobody plays, and lesson is how far the loop has got.
	attract bool
	lesson  int
	present [2]bool
	misses  [2]int
	// seconds is the time left for the choice after so many steps. It goes down at nextSecond.
	seconds, steps int
	nextSecond     time.Time
	// champion is the winner who stays on, if its streak is above 0.
	champion     duel.Leader
	championSeat engine.Seat
	// crowned is set once a finished duel's result has been counted.
	crowned  bool
	initials [2]bool
}

// seatVisitors offers a duel, with any champion staying on.
func (c *Convention) seatVisitors(ctx context.Context) {
	v := &c.visit
	*v = visit{champion: v.champion, championSeat: v.championSeat}
	asked := engine.Setup{}.Clone()
	if v.champion.Streak > 0 {
		asked.Sides[v.championSeat][engine.NameKey] = keys.String(v.champion.Initials + " x" + strconv.Itoa(v.champion.Streak))
	}
	_, _ = c.referee.Offer(ctx, referee.Offer{Setup: asked, Visit: &duel.Visit{Day: c.day}}) // the default rules need no keys
	c.announce(ctx)
}

// Press notes that someone has pressed one of a seat's buttons, and reports
// whether that press counts as play.
func (c *Convention) Press(ctx context.Context, seat engine.Seat) bool {
	defer c.lock()()
	if c.visit.attract {
		c.seatVisitors(ctx)
		c.visit.present[seat] = true
		return false
	}
	d := c.onBox()
	// A friend who was slow to join gets the seat from the box, but nobody takes over a lead.
	if d.Record.Over || !isPerson(d, seat) && (d.Record.Turns > lateTurns || d.Busy || d.Paused) {
		return false
	}
	c.visit.present[seat], c.visit.misses[seat] = true, 0
	if !isPerson(d, seat) {
		c.command(ctx, duel.Command{Verb: duel.Bot, Seat: seat, Words: duel.NoBot})
	}
	return isPerson(d, seat)
}

// proceed does what a table that runs itself does while the screen rests.
func (c *Convention) proceed(ctx context.Context) {
	if !c.on {
		return
	}
	defer c.announce(ctx)
	v, d := &c.visit, c.onBox()
	if v.steps != d.Own || d.Countdown > 0 {
		v.steps, v.seconds = d.Own, 0
	}
	if d.Busy || d.Paused || d.Covered || v.initials != [2]bool{} {
		v.nextSecond = time.Time{}
		return
	}
	view := d.View(engine.GM)
	switch winner := view.Winner.Seat(); {
	case v.attract:
		c.attract(ctx)
	case view.Over && !v.crowned:
		c.crown(ctx, d)
		c.proceed(ctx)
	case view.Over:
		c.seatVisitors(ctx)
	case winner != engine.Nobody:
		if side := view.Sides[winner]; isPerson(d, winner) && !side.Locked {
			c.command(ctx, duel.Command{Verb: duel.Lock, Seat: winner, Words: side.Prompt.Declining()})
		}
	default:
		c.keepTime(ctx, d)
	}
}

func (c *Convention) keepTime(ctx context.Context, d *referee.Duel) {
	v, sides := &c.visit, d.View(engine.GM).Sides
	switch {
	case v.seconds == 0 && d.Record.Turns == 0:
		v.seconds, v.nextSecond = firstChoiceSeconds, time.Now().Add(time.Second)
	case v.seconds == 0:
		v.seconds, v.nextSecond = choiceSeconds, time.Now().Add(time.Second)
	case v.nextSecond.IsZero():
		v.nextSecond = time.Now().Add(time.Second)
	case !time.Now().Before(v.nextSecond):
		if v.seconds, v.nextSecond = v.seconds-1, time.Now().Add(time.Second); v.seconds == 0 {
			c.timeIsUp(ctx, d)
			return
		}
	}
	for _, seat := range engine.Seats {
		if !v.present[seat] && sides[seat.Other()].Locked {
			v.seconds = min(v.seconds, joinSeconds)
		}
	}
}

// timeIsUp chooses for whoever is late, and takes the seat of whoever is gone.
func (c *Convention) timeIsUp(ctx context.Context, d *referee.Duel) {
	v, sides := &c.visit, d.View(engine.GM).Sides
	var late [2]bool
	for _, seat := range engine.Seats {
		if late[seat] = isPerson(d, seat) && sides[seat].Prompt != nil && !sides[seat].Locked; late[seat] {
			v.misses[seat]++
		}
		v.present[seat] = v.present[seat] && isPerson(d, seat) && v.misses[seat] < missesToLeave
	}
	if v.present == [2]bool{} || d.Record.ID == 0 && late == [2]bool{true, true} || d.View(engine.GM).Die != nil {
		c.endDuel(ctx)
		c.startAttract(ctx)
		return
	}
	for _, seat := range engine.Seats {
		if late[seat] && v.present[seat] {
			_ = c.referee.ChooseFor(ctx, c.onBox().At(), seat) // the visitor may just have chosen after all
		} else if late[seat] {
			c.command(ctx, duel.Command{Verb: duel.Bot, Seat: seat, Words: string(engine.Reader)})
		}
	}
}

// crown counts a finished duel toward the streaks.
func (c *Convention) crown(ctx context.Context, d *referee.Duel) {
	v, winner := &c.visit, d.Record.Winner.Seat()
	v.crowned, v.nextSecond = true, time.Time{}
	switch {
	case d.Record.Winner == engine.Draw:
	case winner == engine.Nobody || !isPerson(d, winner):
		v.champion = duel.Leader{}
	case v.champion.Streak > 0 && v.championSeat == winner:
		c.extendStreak(ctx)
	default:
		v.initials[winner] = true
	}
}

// Initials takes the three letters that a seat was asked for.
func (c *Convention) Initials(ctx context.Context, seat engine.Seat, letters string) {
	defer c.lock()()
	if v := &c.visit; v.initials[seat] {
		v.initials, v.champion, v.championSeat = [2]bool{}, duel.Leader{Initials: letters}, seat
		c.extendStreak(ctx)
		c.announce(ctx)
	}
}

// extendStreak adds a win to the champion's line of the leaderboard.
func (c *Convention) extendStreak(ctx context.Context) {
	champion, leaders := &c.visit.champion, slices.Clone(c.leaders)
	if i := slices.Index(leaders, *champion); i >= 0 {
		leaders = slices.Delete(leaders, i, i+1)
	}
	champion.Streak++
	// Among equal streaks the newest is first, so that a new winner is seen.
	leaders = slices.Insert(leaders, 0, *champion)
	slices.SortStableFunc(leaders, func(a, b duel.Leader) int { return cmp.Compare(b.Streak, a.Streak) })
	c.leaders = leaders[:min(len(leaders), mostLeaders)]

	record := c.onBox().Record
	figures := *record.Visit
	figures.Initials, figures.Streak = champion.Initials, champion.Streak
	_ = c.referee.Credit(ctx, record.ID, figures, func(s *store.Settings) { s.Leaders = c.leaders }) // the duel is loaded
	c.present(ctx, c.leaderboard())
}

func (c *Convention) leaderboard() display.Keyframe {
	var board display.Leaders
	for _, leader := range c.leaders {
		board.Rows = append(board.Rows, display.Row{Label: leader.Initials, Value: strconv.Itoa(leader.Streak)})
	}
	return display.Keyframe{Scene: board, Hold: leadersShown}
}
