package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// The refusals of a change to the roster that is sound, but not now.
var (
	ErrRosterStale = errors.New("the roster has changed since you looked; look again")
	// ErrDuelling is wrapped by the refusal of a change that an open duel cannot take.
	ErrDuelling = errors.New("end that duel first")

	// errRedraft says that a duel changed a duelist while a draft was being worked out.
	errRedraft = errors.New("the draft is out of date")
)

// UndecidedError refuses to let time pass in the middle of a duel.
type UndecidedError struct {
	// Duels names them, as in "duel 3 (Ann v Bob)".
	Duels string
}

func (e *UndecidedError) Error() string {
	return "time cannot pass in the middle of " + e.Duels + "; finish or end that first"
}

// mostDrafts is how often a change is worked out beside the loop. If duels keep
// changing its duelists meanwhile, they then have to wait for it.
const mostDrafts = 8

// RosterChange asks for a change to the saved duelists.
type RosterChange struct {
	// Work calls one method of the draft. It may run again, and must not call the referee.
	Work func(*roster.Draft) error
	// Revision, if set, is the one that the asker saw. The change is refused if
	// the GM has made another since, or a duel has changed one of its duelists.
	Revision *uint64
	// EndDuels lets time pass by ending its duelists' undecided duels.
	EndDuels bool
	// Preview only works the change out.
	Preview bool

	takesBack bool
	// also, if set, adds to the commit.
	also func(*transaction) error
}

// Changed is what a change to the roster did, and the revision after it.
type Changed struct {
	Revision uint64
	Changes  []duel.Change
	// Ended names the duels that were ended so that time could pass, as in "duel 3 (Ann v Bob)".
	Ended []string
}

// prepared is a draft that is ready for the loop, which then has little to do however large it is.
type prepared struct {
	RosterChange
	*roster.Draft
	// revision is the one that the draft was worked out from.
	revision uint64
	byID     map[engine.ID]*duel.Change
	batch    store.Batch
	ended    []string
}

// ChangeRoster makes all of a change or none of it. Open duels follow it at once.
func (r *Referee) ChangeRoster(ctx context.Context, change RosterChange) (Changed, error) {
	r.drafting.Lock()
	defer r.drafting.Unlock()
	var changed Changed
	// try works the change out afresh, and has apply make it.
	try := func(apply func(*prepared) error) error {
		p, err := r.draft(change)
		if err == nil && !change.Preview {
			err = apply(p)
		}
		changed, change.Revision = Changed{p.revision, p.Changes, append(changed.Ended, p.ended...)}, nil
		return err
	}
	for range mostDrafts {
		err := try(func(p *prepared) error { return r.do(ctx, func() error { return r.changeRoster(p) }) })
		if !errors.Is(err, errRedraft) {
			return changed, err
		}
	}
	err := r.do(ctx, func() error {
		for {
			if err := try(r.changeRoster); !errors.Is(err, errRedraft) {
				return err
			}
		}
	})
	if err != nil {
		return Changed{}, err
	}
	return changed, nil
}

// draft works a change out from the roster as it is stored.
func (r *Referee) draft(change RosterChange) (*prepared, error) {
	p := &prepared{RosterChange: change, Draft: roster.NewDraft(r.opts.Store), revision: r.opts.Store.RosterRevision()}
	if err := change.Work(p.Draft); err != nil || change.Preview {
		return p, err
	}
	p.byID, p.batch = byID(p.Changes), store.Batch{Roster: store.EncodeRoster(p.Changes), Settings: p.FollowInSetups}
	// Time that changes nobody is still the last change, so that its undo does not take back an earlier import.
	if p.Undoable != "" && len(p.Changes)+len(p.Aged) > 0 {
		p.batch.Items = []store.Item{store.EncodeLastChange(&store.LastChange{What: p.Undoable, Changes: p.Changes})}
	} else if change.takesBack {
		p.batch.Items = []store.Item{store.EncodeLastChange(nil)}
	}
	return p, nil
}

// UndoRosterChange takes back the change that General.Undoable names.
func (r *Referee) UndoRosterChange(ctx context.Context, revision *uint64) (Changed, error) {
	return r.ChangeRoster(ctx, RosterChange{Work: (*roster.Draft).TakeBack, Revision: revision, takesBack: true})
}

func (r *Referee) changeRoster(p *prepared) error {
	if p.Revision != nil && (*p.Revision < r.changedByGM || *p.Revision > p.revision || r.changedInDuelSince(*p.Revision, p)) {
		return ErrRosterStale
	}
	if err := r.closeForTime(p); err != nil {
		return err
	}
	if len(p.ended) > 0 || r.changedInDuelSince(p.revision, p) {
		return errRedraft
	}
	edits, err := r.consider(p)
	if err != nil {
		return err
	}
	change := transaction{Batch: p.batch}
	if len(p.Aged) > 0 {
		change.Items = slices.Concat(change.Items, r.opts.Store.ForgetCopies())
	}
	if p.also != nil {
		if err := p.also(&change); err != nil {
			return err
		}
	} else if len(p.Changes)+len(change.Items) == 0 {
		return nil
	}
	since := map[*running]int{}
	for d, edit := range edits {
		since[d] = d.Record.Steps
		d.Adopt(edit, "in the roster")
	}
	hidden := r.hiddenMinds()
	for d, steps := range since {
		d.hide(hidden)
		d.showAtOnce()
		r.collect(&change, d, steps)
	}
	r.commitAll(&change)
	r.BackUp()
	r.general.Undoable = r.opts.Store.LastChangeName()
	if len(p.Changes) > 0 {
		p.revision = r.opts.Store.RosterRevision()
		r.changedByGM = p.revision
		clear(r.changedInDuel)
	}
	return nil
}

// changedInDuelSince reports whether a duel has changed one of a draft's duelists since a revision.
func (r *Referee) changedInDuelSince(revision uint64, p *prepared) bool {
	for id, changedAt := range r.changedInDuel {
		if changedAt > revision && (p.byID[id] != nil || p.Aged[id]) {
			return true
		}
	}
	return false
}

// closeForTime closes the open duels of those for whom time passes, and notes them in p.ended.
func (r *Referee) closeForTime(p *prepared) error {
	var open []*running
	var undecided []string
	for _, d := range r.duels {
		if !d.isOpen() || !p.Aged[d.Record.Minds[engine.Left]] && !p.Aged[d.Record.Minds[engine.Right]] {
			continue
		}
		if open = append(open, d); d.Record.Winner == engine.Undecided {
			undecided = append(undecided, d.title())
		}
	}
	if len(undecided) > 0 && !p.EndDuels {
		return &UndecidedError{strings.Join(undecided, ", ")}
	}
	for _, d := range open {
		r.end(d)
		p.ended = append(p.ended, d.title())
	}
	return nil
}

func (d *running) title() string {
	names := d.Record.Setup.Names()
	return fmt.Sprintf("duel %d (%s v %s)", d.Record.ID, names[engine.Left], names[engine.Right])
}

// consider asks each open duel whether it can take a draft's changes.
func (r *Referee) consider(p *prepared) (map[*running]duel.Edit, error) {
	edits := map[*running]duel.Edit{}
	for _, d := range r.duels {
		changes := d.changesFor(p.byID)
		if d.Record.Over || changes == [2]*duel.Change{} {
			continue
		}
		if i := slices.IndexFunc(changes[:], func(c *duel.Change) bool { return c != nil && c.After == nil }); i >= 0 {
			return nil, fmt.Errorf("%s is in %s; %w", changes[i].Before.Name, d.title(), ErrDuelling)
		}
		edit, err := d.Consider(changes)
		if err != nil {
			return nil, fmt.Errorf("%s cannot go on with this change (%s); %w", d.title(), err.Error(), ErrDuelling)
		}
		edits[d] = edit
	}
	return edits, nil
}

// NextRound lets every duel that is held go on into the next game round, and
// takes one round off lasting effects.
func (r *Referee) NextRound(ctx context.Context) error {
	_, err := r.ChangeRoster(ctx, RosterChange{Work: (*roster.Draft).NextRound, also: func(change *transaction) error {
		for _, d := range r.duels {
			if r.held(d) {
				d.Record.Released = d.Record.Turns
				r.collect(change, d, d.Record.Steps)
			}
		}
		if len(change.duels) == 0 {
			return fmt.Errorf("%w: no duel is waiting for the next round", ErrWait)
		}
		return nil
	}})
	return err
}
