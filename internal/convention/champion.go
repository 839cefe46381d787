package convention

import (
	"cmp"
	"context"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/referee"
)

const (
	// resultShown is how long a duel stays up after its last step, unless its winner is asked something.
	resultShown = 5 * time.Second
	// stayTime is how long a winner has to say that they stay on.
	stayTime = 12 * time.Second
)

// stage is how far the table has got with a finished duel.
type stage int

const (
	playing stage = iota
	// credited is reached once any win is on the leaderboard.
	credited
	// settled is reached once it is known whether anyone stays on.
	settled
)

// afterDuel takes the next step from a finished duel toward another.
func (c *Convention) afterDuel(ctx context.Context, now *referee.Snapshot) {
	v, d, champion := &c.visit, now.OnBox, c.event.Champion()
	winner := d.Record.Winner.Seat()
	switch phone, byPhone := c.phoneIn(winner); {
	case v.stage == playing && (winner == engine.Nobody || !isPerson(d, winner)):
		if v.stage = credited; d.Record.Winner != engine.Draw {
			_ = c.event.StepDown(ctx)
		}
		c.holdResult(ctx, d)
	case v.stage == playing && (byPhone || d.Record.Minds[winner] == champion.Player):
		c.credit(ctx, d, phone.Name)
		c.present(ctx, c.leaderboard())
	case v.stage == playing:
		v.question = referee.Question{Kind: referee.AskInitials, Seat: winner, Streak: 1}
	case c.playMatch(ctx, now):
	case v.stage == credited && c.asksToStay(ctx):
	default:
		if champion = c.event.Champion(); d.Record.Winner != engine.Draw {
			c.freePhones(ctx, [2]bool{champion.Streak == 0 || champion.Seat != engine.Left, champion.Streak == 0 || champion.Seat != engine.Right})
		}
		c.seatVisitors(ctx)
	}
}

// holdResult leaves the finished duel on the box up for a while.
func (c *Convention) holdResult(ctx context.Context, d *referee.Duel) {
	c.present(ctx, display.Keyframe{Scene: display.Duel{View: d.View(engine.Public), NoRematch: true}, Hold: resultShown})
}

// asksToStay reports whether the table waits for a champion's answer. Without
// one, a newcomer could take over the streak with the seat. A phone cannot be
// taken over, so its owner is not asked.
func (c *Convention) asksToStay(ctx context.Context) bool {
	v, champion := &c.visit, c.event.Champion()
	if _, byPhone := c.phoneIn(champion.Seat); champion.Streak == 0 || byPhone {
		return false
	}
	if v.until.IsZero() {
		v.until = time.Now().Add(stayTime)
	}
	if !time.Now().Before(v.until) {
		_ = c.event.StepDown(ctx)
		return false
	}
	v.question = referee.Question{Kind: referee.AskToStay, Seat: champion.Seat, Initials: champion.Initials, Streak: champion.Streak}
	c.wakeAt(v.until)
	return true
}

// credit puts a finished duel's winner on the leaderboard, if that is a person.
func (c *Convention) credit(ctx context.Context, d *referee.Duel, initials string) {
	c.visit.stage, c.visit.question = credited, referee.Question{}
	if winner := d.Record.Winner.Seat(); winner != engine.Nobody && isPerson(d, winner) {
		_ = c.event.Credit(ctx, d.Record, cmp.Or(initials, event.Nameless))
		_ = c.event.Collect(ctx, c.referee.Now())
	}
}

// Initials takes the three letters that a seat was asked for.
func (c *Convention) Initials(ctx context.Context, seat engine.Seat, letters string) {
	defer c.lock()()
	if question := c.visit.question; question.Kind == referee.AskInitials && question.Seat == seat {
		c.credit(ctx, c.onBox(), letters)
		c.present(ctx, c.leaderboard())
		c.announce(ctx)
	}
}

// Stay takes a champion's answer: to stay on, or to step down.
func (c *Convention) Stay(ctx context.Context, seat engine.Seat, stay bool) {
	defer c.lock()()
	if v := &c.visit; v.question.Kind == referee.AskToStay && v.question.Seat == seat {
		if v.stage, v.question = settled, (referee.Question{}); !stay {
			_ = c.event.StepDown(ctx)
		}
		c.announce(ctx)
	}
}
