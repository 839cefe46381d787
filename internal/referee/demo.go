package referee

import (
	"context"
	"errors"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// ErrConvention refuses what would disturb a demo table.
var ErrConvention = errors.New("the box is in convention mode; switch that off first")

// Demo is what every screen shows of convention mode.
type Demo struct {
	On bool
	// Attract is set while nobody plays, and the duel on the box is a lesson.
	Attract bool
	// Seconds is the time left to choose, once it is short.
	Seconds int
	Day     int
	Leaders []duel.Leader
	// Initials says which seat is asked for its initials, if one is.
	Initials [2]bool
}

// SetDemo says how convention mode stands. When it goes off, the duel that the
// GM had on the box comes back.
func (r *Referee) SetDemo(ctx context.Context, demo Demo) error {
	return r.do(ctx, func() error {
		was := r.general.Demo
		if r.general.Demo = demo; was.On && !demo.On {
			r.putBack()
		}
		return nil
	})
}

// Offer is a duel that waits on the box, and is stored only with its first
// step. So a box that is only switched on writes nothing.
type Offer struct {
	Setup engine.Setup
	// Visit is set for a duel between a convention's visitors.
	Visit *duel.Visit
	// Lesson is set for a duel that is never stored.
	Lesson bool
	// Resume, if set, is the ID of a visitors' duel to go on with instead.
	Resume uint64
}

// Offer puts a duel on the box, also in convention mode.
func (r *Referee) Offer(ctx context.Context, offer Offer) (*Duel, error) {
	return r.doTo(ctx, func() (*running, error) {
		if offer.Resume == 0 {
			return r.offer(offer)
		}
		d, err := r.find(offer.Resume)
		if err == nil {
			r.place(d)
		}
		return d, err
	})
}

func (r *Referee) offer(offer Offer) (*running, error) {
	started, _, err := r.prepare(Opening{Setup: offer.Setup})
	if err != nil {
		return nil, err
	}
	started.Record.Visit = offer.Visit
	d := r.add(started)
	d.lesson = offer.Lesson
	r.place(d)
	return d, nil
}

// Present adds keyframes, such as a caption or a leaderboard, to the performance on the box.
func (r *Referee) Present(ctx context.Context, keyframes ...display.Keyframe) error {
	return r.do(ctx, func() error {
		d := r.onBox
		if d.keyframes = append(d.keyframes, keyframes...); len(d.keyframes) == len(keyframes) {
			d.beginKeyframe()
		}
		return nil
	})
}

// Credit stores a finished duel's part in a convention day, together with a change to the settings.
func (r *Referee) Credit(ctx context.Context, id uint64, visit duel.Visit, settings func(*store.Settings)) error {
	return r.do(ctx, func() error {
		d, err := r.find(id)
		if err == nil {
			d.Record.Visit, d.changed = &visit, true
			r.commit(store.Batch{Duels: []store.DuelChange{{Record: d.Record}}, Settings: settings})
			r.BackUp()
		}
		return err
	})
}

// ChooseFor locks a legal move at random for a seat that is out of time.
func (r *Referee) ChooseFor(ctx context.Context, at At, seat engine.Seat) error {
	return r.do(ctx, func() error {
		d, err := r.find(at.Duel)
		if err != nil {
			return err
		}
		if d.movedOn(at) || !d.Wait().Choice[seat] || d.Locked(seat) {
			return ErrStale
		}
		return r.obey(d, duel.Command{Verb: duel.Lock, Seat: seat, Words: d.AnyMove(seat)})
	})
}
