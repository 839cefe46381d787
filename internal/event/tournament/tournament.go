// Package tournament is the bracket of a knockout and the table of a league. It does no I/O.
//
// Our rulings, where organisers differ:
//   - A withdrawn entrant's results stand, and each match still to come is a walkover.
//   - A corrected result undoes the later matches that the old winner had reached.
//   - A league is ranked by matches won, then by the matches between those tied,
//     then by games won less games lost, then by games won, and last by seed.
package tournament

import (
	"errors"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Format is how entrants are paired.
type Format string

// The formats.
const (
	Knockout Format = "knockout"
	League   Format = "league"
)

// The limits on the number of entrants.
const (
	MinEntrants = 2
	MaxEntrants = 128
)

// Entrant is one player.
type Entrant struct {
	// ID is the entrant's mind in each of its duels.
	ID   engine.ID
	Name string
	// Phone is set for an entrant who has a seat on a phone.
	Phone     bool
	Withdrawn bool
}

// Match is one or more games between two entrants. Sides and Winner are seeds, and a seed of 0 stands
// for nobody yet.
type Match struct {
	// ID and Round count from 1.
	ID, Round int
	Sides     [2]int
	// From has the match whose winner fills each side, or 0.
	From   [2]int
	Games  [2]int
	Winner int
	// ByHand and Walkover say how a match was decided, if not by its games.
	ByHand, Walkover bool
	// Table is where the match is played, or is to be. Ticket is set while the match is called there, and
	// only games with that ticket count. Called is what Games was at that call.
	Table, Ticket string
	Called        [2]int
}

// IsReady reports whether both players are known and the match is undecided.
func (m *Match) IsReady() bool { return m.Winner == 0 && m.Sides[0] != 0 && m.Sides[1] != 0 }

// Has reports whether an entrant is in the match.
func (m *Match) Has(seed int) bool { return m.Sides[0] == seed || m.Sides[1] == seed }

// seatOf returns the seat of an entrant who is in the match.
func (m *Match) seatOf(seed int) engine.Seat { return engine.Seat(slices.Index(m.Sides[:], seed)) }

// Tournament is a knockout or a league. Until it is drawn, it has no matches.
type Tournament struct {
	Format Format
	BestOf int
	// Entrants is in seeding order, and Matches in order of ID.
	Entrants []Entrant
	Matches  []Match
}

// New returns a tournament with no entrants yet.
func New(format Format, bestOf int) (*Tournament, error) {
	if format != Knockout && format != League {
		return nil, keys.Errorf("format", "%s will not do; it takes %s or %s", keys.Quote(string(format)), Knockout, League)
	}
	if bestOf != 1 && bestOf != 3 && bestOf != 5 {
		return nil, keys.Errorf("best-of", "%d will not do; it takes 1, 3 or 5", bestOf)
	}
	return &Tournament{Format: format, BestOf: bestOf}, nil
}

// Clone returns a copy that can be changed.
func (t *Tournament) Clone() *Tournament {
	return &Tournament{t.Format, t.BestOf, slices.Clone(t.Entrants), slices.Clone(t.Matches)}
}

// IsDrawn reports whether the list of entrants is closed and the matches are made.
func (t *Tournament) IsDrawn() bool { return len(t.Matches) > 0 }

// Needed is how many games win a match.
func (t *Tournament) Needed() int { return t.BestOf/2 + 1 }

// Entrant returns the entrant with a seed, or for 0, one with no name.
func (t *Tournament) Entrant(seed int) Entrant {
	if seed == 0 {
		return Entrant{}
	}
	return t.Entrants[seed-1]
}

// Match returns the match with an ID.
func (t *Tournament) Match(id int) (*Match, error) {
	switch {
	case !t.IsDrawn():
		return nil, errors.New("the tournament has not started")
	case id < 1 || id > len(t.Matches):
		return nil, fmt.Errorf("there is no match %d; the matches are 1 to %d", id, len(t.Matches))
	}
	return &t.Matches[id-1], nil
}

// Draw closes the list of entrants and makes the matches.
func (t *Tournament) Draw() error {
	switch {
	case t.IsDrawn():
		return errDrawn
	case len(t.Entrants) < MinEntrants:
		return fmt.Errorf("a tournament needs at least %d entrants, and this has %d", MinEntrants, len(t.Entrants))
	case t.Format == Knockout:
		t.Matches = knockout(len(t.Entrants))
	default:
		t.Matches = roundRobin(len(t.Entrants))
	}
	return nil
}

// Champion returns the winner's seed, or 0 while any match is undecided.
func (t *Tournament) Champion() int {
	switch {
	case !t.IsDrawn() || slices.ContainsFunc(t.Matches, func(m Match) bool { return m.Winner == 0 }):
		return 0
	case t.Format == Knockout:
		return t.Matches[len(t.Matches)-1].Winner
	}
	return t.Table()[0].Seed
}

// RoundName is "Round 2", or what a knockout calls one of its last three.
func (t *Tournament) RoundName(round int) string {
	names := []string{"Final", "Semi-final", "Quarter-final"}
	if left := t.Matches[len(t.Matches)-1].Round - round; t.Format == Knockout && left < len(names) {
		return names[left]
	}
	return fmt.Sprint("Round ", round)
}

// IsSound reports whether every seed and match that a tournament refers to exists,
// which need not be so in a backup that was edited.
func (t *Tournament) IsSound() bool {
	for i, m := range t.Matches {
		if m.ID != i+1 || m.Round < 1 || m.Round > t.Matches[len(t.Matches)-1].Round || m.Winner != 0 && (!m.Has(m.Winner) || m.Has(0)) || m.Ticket != "" && m.Has(0) {
			return false
		}
		for seat, side := range m.Sides {
			if side < 0 || side > len(t.Entrants) || m.From[seat] < 0 || m.From[seat] > i {
				return false
			}
		}
	}
	return true
}
