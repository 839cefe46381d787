package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"duelbox/engine"
	"duelbox/internal/network"
	"duelbox/internal/referee"
)

// LinkTo names a link: a saved duelist's, a seat of a duel, or with only a seat, that seat of the box.
type LinkTo struct {
	Duelist string       `json:"duelist,omitempty"`
	Duel    uint64       `json:"duel,omitempty"`
	Seat    *engine.Seat `json:"seat,omitempty"`
}

// Link is a link that has been given out.
type Link struct {
	Token string `json:"token"`
	// For says in words what it opens.
	For string `json:"for"`
	// URL and its QR code are left out if no box is running.
	URL string   `json:"url,omitempty"`
	QR  []string `json:"qr,omitempty"`
}

// Phones says how phones reach the box. If none is running, only Invited is set.
type Phones = network.Status

// Invitation switches phones on or off.
type Invitation struct {
	On bool `json:"on"`
}

// Withdrawal names a link by its token.
type Withdrawal struct {
	Token string `json:"token"`
}

// Phones says how phones reach the box.
func (b Box) Phones(*http.Request) (Phones, error) {
	if b.Network == nil {
		return Phones{Invited: b.Referee.Store().Settings().Phones}, nil
	}
	return b.Network.Status(), nil
}

// Invite opens the pages to the local network, or closes them to it.
func (b Box) Invite(r *http.Request, request Invitation) (Phones, error) {
	if b.Network == nil {
		return Phones{}, Refusal(http.StatusConflict, "the box is not serving its pages")
	}
	if err := b.Network.Invite(request.On); err != nil {
		return Phones{}, Refusal(http.StatusConflict, "%v", err)
	}
	return b.Phones(r)
}

// Link gives out a link, which is the same each time until it is withdrawn.
func (b Box) Link(r *http.Request, to LinkTo) (Link, error) {
	var link referee.Link
	switch {
	case to.Duelist != "":
		saved, err := b.Referee.Store().Duelist(to.Duelist)
		if err != nil {
			return Link{}, err
		}
		link = referee.ToMind(saved.ID)
	case to.Seat != nil:
		link = referee.ToSeat(to.Duel, *to.Seat)
	default:
		return Link{}, errors.New("name a seat or a saved duelist")
	}
	token, err := b.Referee.Link(r.Context(), link)
	if err == nil && b.Network == nil {
		err = b.Referee.Store().Failure() // with no box running, a link that is not saved would be lost at once
	}
	return b.withAddress(b.describe(token, link)), err
}

// withAddress adds a link's address and QR code, if the box is serving its pages.
func (b Box) withAddress(link Link) Link {
	if link.Token != "" && b.Network != nil {
		link.URL = b.Network.Status().SeatURL(link.Token)
		link.QR = qrRows(link.URL)
	}
	return link
}

func (b Box) describe(token string, link referee.Link) Link {
	described, st := Link{Token: token}, b.Referee.Store()
	switch {
	case link.IsBox():
		described.For = fmt.Sprintf("The box's %s seat", link.Seat)
	case link.Mind != "":
		saved, _ := st.ByID(link.Mind)
		described.For = cmp.Or(saved.Name, link.Name, "A duelist who was removed") + ", in any duel"
	default:
		described.For = fmt.Sprintf("The %s seat of duel %d", link.Seat, link.Duel)
		if record, err := st.Record(link.Duel); err == nil && link.Seat < engine.Nobody {
			described.For = fmt.Sprintf("%s, in duel %d", record.Setup.Names()[link.Seat], link.Duel)
		}
	}
	return described
}

// links lists the links that have been given out, without their addresses.
func (s server) links(*http.Request) ([]Link, error) {
	links := []Link{}
	for token, link := range s.Referee.Now().Links() {
		links = append(links, s.describe(token, link))
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(cmp.Compare(a.For, b.For), cmp.Compare(a.Token, b.Token)) })
	return links, nil
}

func (s server) withdraw(ctx context.Context, request Withdrawal) error {
	gone, found := s.Referee.Now().Link(request.Token)
	return s.Referee.Withdraw(ctx, func(link referee.Link) bool { return found && link == gone })
}
