package referee

import (
	"context"
	"sync"
	"time"

	"duelbox/internal/store"
)

// commit hands changes to the store, and returns their number. They are written beside the loop.
func (r *Referee) commit(batch store.Batch) uint64 {
	r.opts.Store.Commit(batch)
	defer wake(r.toSave)
	return r.committed.Add(1)
}

func wake(sleeper chan struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// save writes all that has been committed, so steps that come together share
// one write. If that fails, play goes on and the store tries again next time.
// It also goes on while a write waits for a repair, and says that it is not saving.
func (r *Referee) save() {
	var writes sync.WaitGroup
	defer writes.Wait()
	r.whenWoken(r.toSave, func() {
		committed, written := r.committed.Load(), make(chan struct{})
		release := func() { _ = r.post(context.Background(), func() { r.saved = max(r.saved, committed) }) }
		writes.Go(func() {
			defer close(written)
			if err := r.opts.Store.Flush(); err != nil && !r.opts.Brief {
				r.opts.Log.Error("cannot save", "err", err)
			}
			release()
		})
		for {
			select {
			case <-written:
				return
			case <-time.After(repairPatience):
				if r.opts.Store.Repairing() && !r.opts.Brief {
					release()
					return
				}
			}
		}
	})
}

// repairPatience is how long a step waits for a repair before it is shown unsaved.
const repairPatience = 250 * time.Millisecond

// BackUp brings the box's own backup up to date, without waiting for that.
func (r *Referee) BackUp() { wake(r.toBackUp) }

func (r *Referee) backUp() {
	r.whenWoken(r.toBackUp, func() {
		if err := r.opts.Store.Backup(); err != nil && r.opts.Store.Saving() {
			r.opts.Log.Warn("cannot make a backup", "err", err)
		}
	})
}

// whenWoken works after each wake, including one that came just before the referee stopped.
func (r *Referee) whenWoken(woken chan struct{}, work func()) {
	for {
		select {
		case <-woken:
			work()
		case <-r.stopped:
			if len(woken) > 0 {
				work()
			}
			return
		}
	}
}

// Replace runs a restore's last step while no duel can move, and then starts
// afresh from the restored store.
func (r *Referee) Replace(ctx context.Context, swap func() error) error {
	r.drafting.Lock()
	defer r.drafting.Unlock()
	return r.do(ctx, func() error {
		if err := swap(); err != nil {
			return err
		}
		r.dropAll()
		r.load()
		r.general.Restores, r.general.Campaign = r.general.Restores+1, r.general.Campaign+1
		return nil
	})
}
