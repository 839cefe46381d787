// Package referee is the one owner of every open duel and of the roster. One
// goroutine takes typed commands and publishes snapshots. It decides who may do
// what, and sets the pace of each turn. It knows no button, pixel or URL.
//
// That goroutine is called the loop. It never waits for the disk: it commits a
// change to the store's memory, another goroutine writes it, and only then is it
// shown or acknowledged.
//
// A mind is one duelist, saved in the roster or not, who may sit in several duels
// at once. A track is one of its numbers that a duel moves, such as Power. A step
// is one entry of a duel's log, and its performance is the animation that shows it.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"duelbox/engine"
	"duelbox/internal/live"
	"duelbox/internal/store"
)

// Options is what a referee is made from.
type Options struct {
	Store *store.Store
	Log   *slog.Logger
	// Seed, if set, seeds the first duel, and each later one gets the next number.
	Seed *uint64
	// Brief is set for a referee that only serves a command. It offers no duel,
	// and no duel moves unless it is asked to.
	Brief bool
}

// Referee runs the duels. Its exported methods may be called from any goroutine.
type Referee struct {
	opts Options
	// jobs carries work to the loop, until stopped is closed.
	jobs    chan func()
	stopped chan struct{}
	now     live.Value[*Snapshot]
	token   atomic.Pointer[token]
	// toSave and toBackUp wake the goroutines that write.
	toSave, toBackUp chan struct{}
	// committed counts the batches that the store has been given.
	committed atomic.Uint64
	// drafting is held while a change to the roster is worked out beside the loop.
	drafting sync.Mutex
	// botSlots limits how many bots think at one time.
	botSlots chan struct{}

	// The rest belongs to the loop.

	// duels is every open duel and some closed ones, in the order in which they were loaded.
	duels   []*running
	onBox   *running
	lost    []Lost
	records records
	// loadCount counts the duels loaded, and seedCount those that were given a seed.
	loadCount, seedCount uint64
	// saved is how many of the committed batches are written, or have failed to be.
	saved uint64
	// changedByGM is the roster's revision after the GM's last change. changedInDuel
	// has the revision after each duelist's last change in a duel since then.
	changedByGM   uint64
	changedInDuel map[engine.ID]uint64
	// general is the part of a snapshot that belongs to no duel.
	general   General
	published *Snapshot
	// eventChanges counts the changes to a convention's records.
	eventChanges uint64
	// menuOpen is set while a menu covers the duel on the box, which then waits.
	menuOpen bool
	// wakeLater delays telling watchers of the next snapshot. See HeadStart.
	wakeLater time.Duration
	replies   []reply
}

// reply is an answer that is sent once it is due.
type reply struct {
	due  func() bool
	send func()
}

// ErrStopped refuses a command that came too late.
var ErrStopped = errors.New("the box has stopped")

// New returns a referee with the store's open duels. Nothing happens until Run.
func New(opts Options) *Referee {
	r := &Referee{
		opts: opts, records: records{Store: opts.Store}, jobs: make(chan func()), stopped: make(chan struct{}),
		toSave: make(chan struct{}, 1), toBackUp: make(chan struct{}, 1), botSlots: make(chan struct{}, runtime.NumCPU()),
	}
	r.loadToken()
	r.load()
	r.publish()
	return r
}

// Store returns the store, to read from. Only the referee changes duels and the roster.
func (r *Referee) Store() *store.Store { return r.opts.Store }

// Run runs the referee until ctx ends, and returns once everything is written.
func (r *Referee) Run(ctx context.Context) {
	var writers sync.WaitGroup
	defer writers.Wait()
	writers.Go(r.save)
	writers.Go(r.backUp)
	defer close(r.stopped)
	defer r.dropAll()
	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-r.jobs:
			job()
		case <-timer.C:
		}
		if due := r.proceed(); due.IsZero() {
			timer.Stop()
		} else {
			timer.Reset(time.Until(due))
		}
		r.publish()
		r.replies = slices.DeleteFunc(r.replies, func(reply reply) bool {
			due := reply.due()
			if due {
				reply.send()
			}
			return due
		})
	}
}

// Ping returns once the loop has shown that it is alive.
func (r *Referee) Ping(ctx context.Context) error { return r.post(ctx, func() {}) }

func (r *Referee) post(ctx context.Context, job func()) error {
	select {
	case r.jobs <- job:
		return nil
	case <-r.stopped:
		return ErrStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

// do runs a job on the loop, and returns once what it changed is saved and published.
func (r *Referee) do(ctx context.Context, job func() error) error {
	_, err := r.doForDuel(ctx, func() (*running, error) { return nil, job() })
	return err
}

// doForDuel is do for a job about one duel, whose snapshot it returns even with an error.
func (r *Referee) doForDuel(ctx context.Context, job func() (*running, error)) (*Duel, error) {
	var shown *Duel
	done := make(chan error, 1)
	err := r.post(ctx, func() {
		before := r.committed.Load()
		d, err := job()
		awaitedBatch := r.committed.Load()
		r.replies = append(r.replies, reply{
			due: func() bool { return (awaitedBatch == before || r.saved >= awaitedBatch) && (d == nil || !d.hurry) },
			send: func() {
				if d != nil {
					shown = d.shown
				}
				done <- err
			},
		})
	})
	if err != nil {
		return nil, err
	}
	select {
	case err := <-done:
		return shown, err
	case <-r.stopped:
		return nil, ErrStopped
	}
}
