package event

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/internal/event/tournament"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// ErrNoTournament refuses what needs a tournament.
var ErrNoTournament = errors.New("there is no tournament; start one on the GM's page, or with: duelbox tournament new NAME NAME")

func tournamentKey(number int) string { return fmt.Sprintf("%06d", number) }

func matchKey(number, id int) string { return fmt.Sprintf("%06d/%04d", number, id) }

// loadTournament returns nil if there is no such tournament, or it is not sound.
func (e *Event) loadTournament(number int) *tournament.Tournament {
	stored, _ := store.Tournaments.Get(e.st, tournamentKey(number))
	t, err := tournament.New(tournament.Format(stored.Format), stored.BestOf)
	if err != nil {
		return nil
	}
	for _, entrant := range stored.Entrants {
		t.Entrants = append(t.Entrants, tournament.Entrant(entrant))
	}
	for {
		match, found := store.Matches.Get(e.st, matchKey(number, len(t.Matches)+1))
		if !found {
			break
		}
		t.Matches = append(t.Matches, tournament.Match(match))
	}
	if !t.IsSound() {
		return nil
	}
	return t
}

// editTournament returns a copy of the current tournament to change. Event.change saves it, or drops
// it after an error.
func (e *Event) editTournament() *tournament.Tournament {
	if e.unedited == nil {
		e.unedited, e.current = e.current, e.current.Clone()
	}
	return e.current
}

// saveTournament stores what differs from the saved tournament.
func (e *Event) saveTournament() {
	was, t := e.unedited, e.current
	if e.unedited = nil; was.Format != t.Format || !slices.Equal(was.Entrants, t.Entrants) {
		stored := store.Tournament{Format: string(t.Format), BestOf: t.BestOf}
		for _, entrant := range t.Entrants {
			stored.Entrants = append(stored.Entrants, store.Entrant(entrant))
		}
		e.put(store.Tournaments.Put(tournamentKey(e.number), stored))
	}
	for i := range t.Matches {
		if i >= len(was.Matches) || t.Matches[i] != was.Matches[i] {
			e.put(store.Matches.Put(matchKey(e.number, i+1), store.Match(t.Matches[i])))
		}
	}
}

// Plan asks for a tournament.
type Plan struct {
	Format tournament.Format `json:"format"`
	BestOf int               `json:"best_of"`
	// Names is in seeding order.
	Names []string `json:"names,omitempty"`
	// SignUp leaves the list of entrants open, where the tournament would otherwise start at once.
	SignUp bool `json:"sign_up,omitempty"`
}

// NewTournament makes a tournament the present one. An earlier one is kept as it stands.
func (e *Event) NewTournament(ctx context.Context, plan Plan) error {
	t, err := tournament.New(plan.Format, plan.BestOf)
	if err == nil {
		err = enter(t, plan.Names)
	}
	if err == nil && !plan.SignUp {
		err = t.Draw()
	}
	if err != nil {
		return err
	}
	err = e.changeAsHost(ctx, func() error {
		e.beginFirstDay()
		e.number, e.current, e.unedited = e.number+1, t, &tournament.Tournament{}
		return nil
	})
	if err != nil {
		return err
	}
	return e.referee.Withdraw(ctx, func(link referee.Link) bool { return link.Holder == entrantHolder })
}

func enter(t *tournament.Tournament, names []string) error {
	for _, name := range names {
		if err := t.Enter(tournament.Entrant{ID: duel.NewID(), Name: name}); err != nil {
			return err
		}
	}
	return nil
}

func (e *Event) changeTournament(ctx context.Context, work func(*tournament.Tournament) error) error {
	return e.changeAsHost(ctx, func() error {
		if e.current == nil {
			return ErrNoTournament
		}
		return work(e.editTournament())
	})
}

func (e *Event) changeEntrant(ctx context.Context, name string, work func(t *tournament.Tournament, seed int) error) error {
	return e.changeTournament(ctx, func(t *tournament.Tournament) error {
		seed, err := t.Seed(name)
		if err != nil {
			return err
		}
		return work(t, seed)
	})
}

// Enter adds entrants: all of them, or none.
func (e *Event) Enter(ctx context.Context, names []string) error {
	return e.changeTournament(ctx, func(t *tournament.Tournament) error { return enter(t, names) })
}

// Start closes the list of entrants and makes the matches.
func (e *Event) Start(ctx context.Context) error {
	return e.changeTournament(ctx, (*tournament.Tournament).Draw)
}

// Rename gives an entrant another name.
func (e *Event) Rename(ctx context.Context, name, to string) error {
	return e.changeEntrant(ctx, name, func(t *tournament.Tournament, seed int) error { return t.Rename(seed, to) })
}

// Reseed gives an entrant another seed.
func (e *Event) Reseed(ctx context.Context, name string, to int) error {
	return e.changeEntrant(ctx, name, func(t *tournament.Tournament, seed int) error { return t.Reseed(seed, to) })
}

// Withdraw takes an entrant out.
func (e *Event) Withdraw(ctx context.Context, name string) error {
	var gone engine.ID
	err := e.changeEntrant(ctx, name, func(t *tournament.Tournament, seed int) error {
		if !t.IsDrawn() {
			gone = t.Entrant(seed).ID
		}
		return t.Withdraw(seed)
	})
	if err != nil || gone == "" {
		return err
	}
	return e.referee.Withdraw(ctx, func(link referee.Link) bool { return link.Mind == gone })
}

// Undoing is the later matches that a change undoes.
type Undoing struct {
	Undone []Match `json:"undone"`
	// Done is false if nothing has changed yet, because those were not agreed to.
	Done bool `json:"done"`
}

// Consent says which later matches a change may undo.
type Consent struct {
	Undo []int `json:"undo,omitempty"`
	Any  bool  `json:"undo_any,omitempty"`
}

var errNoConsent = errors.New("that would undo later matches")

func (e *Event) withConsent(ctx context.Context, consent Consent, work func(*tournament.Tournament) ([]tournament.Match, error)) (Undoing, error) {
	undoing := Undoing{Undone: []Match{}}
	err := e.changeTournament(ctx, func(t *tournament.Tournament) error {
		undone, err := work(t)
		for _, m := range undone {
			if undoing.Undone = append(undoing.Undone, e.matchOf(t, &m)); !consent.Any && !slices.Contains(consent.Undo, m.ID) {
				err = errNoConsent
			}
		}
		return err
	})
	if undoing.Done = err == nil; errors.Is(err, errNoConsent) {
		return undoing, nil
	}
	return undoing, err
}

// Decide enters or corrects a result by hand.
func (e *Event) Decide(ctx context.Context, match int, winner string, consent Consent) (Undoing, error) {
	return e.withConsent(ctx, consent, func(t *tournament.Tournament) ([]tournament.Match, error) { return t.Decide(match, winner) })
}

// Reinstate takes a withdrawal back.
func (e *Event) Reinstate(ctx context.Context, name string, consent Consent) (Undoing, error) {
	return e.withConsent(ctx, consent, func(t *tournament.Tournament) ([]tournament.Match, error) {
		seed, err := t.Seed(name)
		if err != nil {
			return nil, err
		}
		return t.Reinstate(seed), nil
	})
}

// entrantHolder marks the links that belong to a tournament.
const entrantHolder = "entrant"

// minPhoneKey is the length of the shortest key that a phone may make up for itself.
const minPhoneKey = 16

// PhoneID turns a phone's own secret key into an ID that can be shown.
func PhoneID(key string) (engine.ID, error) {
	if len(key) < minPhoneKey {
		return "", fmt.Errorf("a phone's key needs at least %d characters", minPhoneKey)
	}
	sum := sha256.Sum256([]byte(key))
	return engine.ID(fmt.Sprintf("%x", sum[:10])), nil
}

// SignUp enters a phone's owner, and returns the token of their seat. A phone that
// is entered already gets the same seat again, whatever name it gives.
func (e *Event) SignUp(ctx context.Context, key, name string) (token string, err error) {
	id, err := PhoneID(key)
	if err != nil {
		return "", err
	}
	var entrant tournament.Entrant
	err = e.changeAsHost(ctx, func() error {
		if e.current == nil {
			return errors.New("there is no tournament to sign up for")
		}
		if seed := e.current.SeedOf(id); seed != 0 {
			entrant = e.current.Entrant(seed)
			return nil
		}
		t := e.editTournament()
		err := t.Enter(tournament.Entrant{ID: id, Name: name, Phone: true})
		entrant = t.Entrant(len(t.Entrants))
		return err
	})
	if err != nil {
		return "", err
	}
	return e.seatOf(ctx, entrant)
}

// SetPhone says whether an entrant plays by phone, and if so returns the token of their seat.
func (e *Event) SetPhone(ctx context.Context, name string, phone bool) (token string, err error) {
	var entrant tournament.Entrant
	err = e.changeEntrant(ctx, name, func(t *tournament.Tournament, seed int) error {
		t.Entrants[seed-1].Phone = phone
		entrant = t.Entrant(seed)
		for i := range t.Matches {
			if m := &t.Matches[i]; !phone && m.Winner == 0 && m.Has(seed) && m.Table == Phones {
				m.Table, m.Ticket = "", ""
			}
		}
		return nil
	})
	if err != nil || !phone {
		return "", err
	}
	return e.seatOf(ctx, entrant)
}

func (e *Event) seatOf(ctx context.Context, entrant tournament.Entrant) (string, error) {
	link := referee.ToMind(entrant.ID)
	link.Name, link.Holder = entrant.Name, entrantHolder
	return e.referee.Link(ctx, link)
}
