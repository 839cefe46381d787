package referee

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// MaxLinks is how many links there can be. Those to closed duels make way for new ones.
const MaxLinks = 1024

// linkLength is that of a link's token: 80 bits, which keeps its QR code small enough for the box's screen.
const linkLength = 16

// ErrNoLink refuses a token that opens nothing.
var ErrNoLink = errors.New("this link has been withdrawn, or was never given out; ask the GM for another")

// Link is what a player's token opens. Make one with ToSeat, ToBox or ToMind.
type Link struct {
	// Duel is an ID, or 0 in a link to the box or to a mind.
	Duel uint64
	// Seat is Nobody in a link to a mind.
	Seat engine.Seat
	Mind engine.ID
	// Name is what a mind that is not saved is called between its duels.
	Name string
	// Holder tells apart links to the same thing, so that each has its own token.
	Holder string
}

// ToSeat is a seat of one duel, and of its rematches.
func ToSeat(duel uint64, seat engine.Seat) Link { return Link{Duel: duel, Seat: seat} }

// ToBox is a seat of whichever duel is on the box, as that seat's buttons are.
func ToBox(seat engine.Seat) Link { return Link{Seat: seat} }

// ToMind is a mind's seat in each of its duels. It need not be saved, or be in any duel yet.
func ToMind(mind engine.ID) Link { return Link{Seat: engine.Nobody, Mind: mind} }

// IsBox reports whether the link is one to the box.
func (l Link) IsBox() bool { return l.Duel == 0 && l.Mind == "" }

func linkOf(stored store.Link) Link {
	link := Link{stored.Duel, engine.Nobody, engine.ID(stored.Mind), stored.Name, stored.Holder}
	if seat, ok := engine.ParseSeat(stored.Seat); ok {
		link.Seat = seat
	}
	return link
}

// bound ties a link to a duel.
func bound(link store.Link, record duel.Record) store.Link {
	link.Duel, link.Started = record.ID, record.Started
	link.Minds = [2]string{string(record.Minds[engine.Left]), string(record.Minds[engine.Right])}
	return link
}

// isBound reports whether a duel is the one that a link was made for. After a
// restore, another may have its number.
func isBound(link store.Link, record duel.Record) bool {
	now := bound(link, record)
	return now.Duel == link.Duel && now.Minds == link.Minds && now.Started.Equal(link.Started)
}

// Link returns what a token opens.
func (s *Snapshot) Link(token string) (Link, bool) {
	stored, found := s.links[token]
	return linkOf(stored), found
}

// Links yields every token, with what it opens.
func (s *Snapshot) Links() iter.Seq2[string, Link] {
	return func(yield func(string, Link) bool) {
		for token, stored := range s.links {
			if !yield(token, linkOf(stored)) {
				return
			}
		}
	}
}

// Link returns the token of a link, which is the same each time until it is withdrawn.
func (r *Referee) Link(ctx context.Context, link Link) (token string, err error) {
	err = r.do(ctx, func() (err error) {
		token, err = r.link(link)
		return err
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

func (r *Referee) link(link Link) (string, error) {
	if (link.Mind == "") == (link.Seat >= engine.Nobody) {
		return "", errors.New("name a seat: left or right")
	}
	for token, stored := range r.general.links {
		if linkOf(stored) == link {
			return token, nil
		}
	}
	stored := store.Link{Seat: link.Seat.String(), Mind: string(link.Mind), Name: link.Name, Holder: link.Holder}
	if link.Duel != 0 {
		d, err := r.find(link.Duel)
		if err != nil {
			return "", err
		}
		stored = bound(stored, d.Record)
	}
	if len(r.general.links) >= MaxLinks {
		r.dropLinks(func(old store.Link) bool {
			record, err := r.opts.Store.Record(old.Duel)
			return old.Duel != 0 && (err != nil || record.Over)
		})
	}
	if len(r.general.links) >= MaxLinks {
		return "", fmt.Errorf("%w: withdraw a link first, since %d have been given out, which is the limit", ErrWait, MaxLinks)
	}
	token := NewCode(linkLength)
	r.changeLinks(map[string]*store.Link{token: &stored})
	return token, nil
}

// Withdraw makes the links that match open nothing. A choice that one has locked stands.
func (r *Referee) Withdraw(ctx context.Context, match func(Link) bool) error {
	return r.do(ctx, func() error {
		r.dropLinks(func(stored store.Link) bool { return match(linkOf(stored)) })
		return nil
	})
}

func (r *Referee) dropLinks(match func(store.Link) bool) {
	gone := map[string]*store.Link{}
	for token, stored := range r.general.links {
		if match(stored) {
			gone[token] = nil
		}
	}
	r.changeLinks(gone)
}

// changeLinks stores links by token, and removes those that are nil. Snapshots keep the old table.
func (r *Referee) changeLinks(changes map[string]*store.Link) {
	if len(changes) == 0 {
		return
	}
	var batch store.Batch
	r.general.links = maps.Clone(r.general.links)
	for token, link := range changes {
		if batch.Items = append(batch.Items, store.EncodeLink(token, link)); link == nil {
			delete(r.general.links, token)
		} else {
			r.general.links[token] = *link
		}
	}
	r.commit(batch)
}

// loadLinks reads the links, and drops those whose duel a restore has taken away.
func (r *Referee) loadLinks() {
	r.general.links = r.opts.Store.Links()
	r.dropLinks(func(link store.Link) bool {
		if link.Duel == 0 {
			return false
		}
		record, err := r.opts.Store.Record(link.Duel)
		return errors.Is(err, store.ErrNoDuel) || err == nil && !isBound(link, record)
	})
}

// moveLinks keeps a duel's players in their seats for its rematch.
func (r *Referee) moveLinks(from, to *running) {
	moved := map[string]*store.Link{}
	for token, link := range r.general.links {
		if link.Duel != 0 && link.Duel == from.Record.ID {
			moved[token] = new(bound(link, to.Record))
		}
	}
	r.changeLinks(moved)
}
