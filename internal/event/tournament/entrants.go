package tournament

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

var errDrawn = errors.New("the tournament has started, so its list of entrants is closed")

// Seed returns the seed of the entrant with a name, however it is spelled.
func (t *Tournament) Seed(name string) (int, error) {
	want := keys.Slug(name)
	if i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return keys.Slug(e.Name) == want }); i >= 0 {
		return i + 1, nil
	}
	return 0, fmt.Errorf("%s is not an entrant", keys.Quote(name))
}

// SeedOf returns the seed of the entrant with an ID, or 0 if there is none.
func (t *Tournament) SeedOf(id engine.ID) int {
	return 1 + slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.ID == id })
}

// checkName tidies a name for the entrant with a seed, or says why it will not do.
func (t *Tournament) checkName(name string, seed int) (string, error) {
	if keys.Slug(name) == "" {
		return "", errors.New("a name cannot be empty")
	}
	value, err := keys.Key{Kind: keys.Text, Max: keys.MaxName}.Check(keys.String(strings.Join(strings.Fields(name), " ")))
	if err != nil {
		return "", err
	}
	if other, _ := t.Seed(name); other != 0 && other != seed {
		return "", fmt.Errorf("%s is entered already; two entrants cannot have the same name", keys.Quote(t.Entrant(other).Name))
	}
	return value.String(), nil
}

// Enter adds an entrant as the lowest seed.
func (t *Tournament) Enter(entrant Entrant) (err error) {
	switch {
	case t.IsDrawn():
		return errDrawn
	case len(t.Entrants) == MaxEntrants:
		return fmt.Errorf("a tournament takes at most %d entrants", MaxEntrants)
	}
	if entrant.Name, err = t.checkName(entrant.Name, 0); err == nil {
		t.Entrants = append(t.Entrants, entrant)
	}
	return err
}

// Rename gives an entrant another name.
func (t *Tournament) Rename(seed int, name string) error {
	name, err := t.checkName(name, seed)
	if err == nil {
		t.Entrants[seed-1].Name = name
	}
	return err
}

// Reseed moves an entrant to another place in the seeding order.
func (t *Tournament) Reseed(seed, to int) error {
	switch {
	case t.IsDrawn():
		return errDrawn
	case to < 1 || to > len(t.Entrants):
		return fmt.Errorf("there is no seed %d; the seeds are 1 to %d", to, len(t.Entrants))
	}
	moved := t.Entrant(seed)
	t.Entrants = slices.Insert(slices.Delete(t.Entrants, seed-1, seed), to-1, moved)
	return nil
}

// Withdraw takes an entrant off the list, or once the matches are made, out of those still to come.
func (t *Tournament) Withdraw(seed int) error {
	switch {
	case !t.IsDrawn():
		t.Entrants = slices.Delete(t.Entrants, seed-1, seed)
	case t.Entrant(seed).Withdrawn:
	case !slices.ContainsFunc(t.Matches, func(m Match) bool { return m.Winner == 0 && m.Has(seed) }):
		return fmt.Errorf("%s has no match left to play", t.Entrant(seed).Name)
	default:
		t.Entrants[seed-1].Withdrawn = true
		t.advanceWinners()
	}
	return nil
}

// Reinstate takes a withdrawal back, with the walkovers that it gave. It
// returns the later matches that this undoes, as they were.
func (t *Tournament) Reinstate(seed int) (undone []Match) {
	t.Entrants[seed-1].Withdrawn = false
	for i := range t.Matches {
		if m := &t.Matches[i]; m.Walkover && m.Has(seed) && m.Winner != seed {
			m.Winner, m.Walkover = 0, false
		}
	}
	return t.advanceWinners()
}
