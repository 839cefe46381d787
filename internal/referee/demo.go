package referee

import (
	"cmp"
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
	// Clocks has the same for the matches that are not on the box, by duel.
	Clocks  map[uint64]int
	Day     int
	Leaders []duel.Leader
	// Match says where the duel on the box stands in a tournament, if it is in one.
	Match    string
	Question Question
}

// Question is what the winner of a visitors' duel is asked.
type Question struct {
	Kind     QuestionKind
	Seat     engine.Seat
	Initials string
	Streak   int
}

// QuestionKind says what is asked.
type QuestionKind int

// The questions.
const (
	AskNothing QuestionKind = iota
	AskInitials
	AskToStay
)

// SetDemo says how convention mode stands. When it goes off, the duel that the
// GM had on the box comes back.
func (r *Referee) SetDemo(ctx context.Context, demo Demo) error {
	return r.do(ctx, func() error {
		was := r.general.Demo
		if r.general.Demo = demo; was.On && !demo.On {
			r.restoreOnBox()
		}
		return nil
	})
}

// Offer is a duel that waits on the box, and is stored only with its first
// step. So a box that is only switched on writes nothing.
type Offer struct {
	Setup engine.Setup
	// Visit is set for a convention's duel.
	Visit *duel.Visit
	// Minds, where set, says who sits in a seat.
	Minds [2]engine.ID
	// Lesson is set for a duel that is never stored.
	Lesson bool
	// Resume, if set, is the ID of a convention's duel to go on with instead.
	Resume uint64
}

// Offer puts a duel on the box, also in convention mode.
func (r *Referee) Offer(ctx context.Context, offer Offer) (*Duel, error) {
	return r.doForDuel(ctx, func() (*running, error) {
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
	d, err := r.addOffer(offer)
	if err == nil {
		r.place(d)
	}
	return d, err
}

func (r *Referee) addOffer(offer Offer) (*running, error) {
	started, _, err := r.prepare(Opening{Setup: offer.Setup})
	if err != nil {
		return nil, err
	}
	for seat, mind := range offer.Minds {
		started.Record.Minds[seat] = cmp.Or(mind, started.Record.Minds[seat])
	}
	started.Record.Visit = offer.Visit
	d := r.add(started)
	d.lesson = offer.Lesson
	return d, nil
}

// OpenMatch stores a game of a tournament at once, so that its players' phones
// find it. Unless it is to stay aside, it goes on the box.
func (r *Referee) OpenMatch(ctx context.Context, offer Offer, aside bool) (*Duel, error) {
	return r.doForDuel(ctx, func() (*running, error) {
		if err := r.roomFor(1); err != nil {
			return nil, err
		}
		d, err := r.addOffer(offer)
		if err != nil {
			return nil, err
		}
		if !aside {
			r.place(d)
		}
		var change transaction
		r.collect(&change, d, d.Record.Steps)
		r.commitAll(&change)
		return d, nil
	})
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

// SaveEvent stores a change to a convention's records. Restores is General.Restores as the
// caller saw it, and the change is refused if a backup has been restored since. Of a duel
// in the batch, only the Visit is taken.
func (r *Referee) SaveEvent(ctx context.Context, restores int, batch store.Batch) error {
	return r.do(ctx, func() error {
		if restores != r.general.Restores {
			return ErrStale
		}
		for i, change := range batch.Duels {
			d, err := r.find(change.Record.ID)
			if err != nil {
				return err
			}
			d.Record.Visit = change.Record.Visit
			batch.Duels[i].Record, d.changed = d.Record, true
			r.BackUp()
		}
		r.commit(batch)
		r.eventChanges++
		return nil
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
