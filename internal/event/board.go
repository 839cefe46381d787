package event

import (
	"cmp"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/internal/event/tournament"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Board is what anyone may see of the event. A change makes a new one.
type Board struct {
	Title      string        `json:"title"`
	Day        int           `json:"day"`
	Leaders    []duel.Leader `json:"leaders"`
	SitByPhone bool          `json:"-"`
	// Tournament is nil if there is none. A league's has no Matches, since those may be thousands.
	Tournament *Bracket `json:"tournament"`
}

// Bracket is a tournament as it is shown.
type Bracket struct {
	Number int               `json:"number"`
	Format tournament.Format `json:"format"`
	BestOf int               `json:"best_of"`
	// Entrants is in seeding order, or once a league has started, in order of rank.
	Entrants []Entrant `json:"entrants"`
	// Rounds names each round. There are none while entrants can sign up.
	Rounds  []string `json:"rounds"`
	Matches []Match  `json:"matches"`
	// Playing is the matches that have been called, and Next those that will be.
	Playing  []Match `json:"playing"`
	Next     []Match `json:"next"`
	Champion *string `json:"champion"`
}

// Entrant is a player, with their results so far.
type Entrant struct {
	Name      string `json:"name"`
	Seed      int    `json:"seed"`
	Phone     bool   `json:"phone,omitempty"`
	Withdrawn bool   `json:"withdrawn,omitempty"`
	Won       int    `json:"won"`
	Lost      int    `json:"lost"`
	GamesWon  int    `json:"games_won"`
	GamesLost int    `json:"games_lost"`
}

// Match is a match by its players' names, which are nil until they are known.
type Match struct {
	ID     int     `json:"id"`
	Left   *string `json:"left"`
	Right  *string `json:"right"`
	Winner *string `json:"winner"`
	Round  int     `json:"round"`
	Games  [2]int  `json:"games"`
	// From has the match whose winner fills each side, or 0.
	From [2]int `json:"from"`
	// Decided is "played", "by hand" or "walkover", once there is a winner.
	Decided string `json:"decided,omitempty"`
	// Table names where the match is played, or is to be. Called is set while it is.
	Table    string `json:"table,omitempty"`
	Called   bool   `json:"called,omitempty"`
	OnPhones bool   `json:"on_phones,omitempty"`
}

// Walkover is how a match is decided when a player has withdrawn.
const Walkover = "walkover"

// Board returns the event as it stands.
func (e *Event) Board() *Board {
	defer e.lock()()
	return e.boardNow()
}

func (e *Event) boardNow() *Board {
	if e.board == nil {
		setup := e.currentSetup()
		e.board = &Board{Title: setup.Title, Day: e.day, Leaders: e.leaders(), SitByPhone: setup.SitByPhone}
		if e.current != nil && !e.isGuest() {
			e.board.Tournament = e.bracketOf(e.number, e.current, e.current.Format == tournament.Knockout)
		}
	}
	return e.board
}

// CalledTo returns an entrant's present name, and the name of the table where their
// match is being played. The table is "" if they have no such match, or play it by phone.
func (e *Event) CalledTo(id engine.ID) (name, table string) {
	defer e.lock()()
	bracket := e.boardNow().Tournament
	if bracket == nil {
		return "", ""
	}
	name = e.current.Entrant(e.current.SeedOf(id)).Name
	for _, m := range bracket.Playing {
		if !m.OnPhones && (*m.Left == name || *m.Right == name) {
			return name, m.Table
		}
	}
	return name, ""
}

// Tournament returns a tournament with all its matches: the one with a number, or for 0, the present one.
func (e *Event) Tournament(number int) (*Bracket, error) {
	defer e.lock()()
	t := e.current
	if number = cmp.Or(number, e.number); number != e.number {
		t = e.loadTournament(number)
	}
	switch {
	case t != nil:
		return e.bracketOf(number, t, true), nil
	case number == e.number || e.number == 0:
		return nil, ErrNoTournament
	}
	return nil, fmt.Errorf("there is no tournament %d; the latest is %d", number, e.number)
}

func (e *Event) bracketOf(number int, t *tournament.Tournament, withMatches bool) *Bracket {
	b := &Bracket{
		Number: number, Format: t.Format, BestOf: t.BestOf, Champion: nameOf(t, t.Champion()),
		Entrants: []Entrant{}, Rounds: []string{}, Matches: []Match{}, Playing: []Match{}, Next: []Match{},
	}
	for _, line := range t.Table() {
		entrant := t.Entrant(line.Seed)
		b.Entrants = append(b.Entrants, Entrant{entrant.Name, line.Seed, entrant.Phone, entrant.Withdrawn, line.Won, line.Lost, line.GamesWon, line.GamesLost})
	}
	if t.Format == tournament.Knockout {
		slices.SortFunc(b.Entrants, func(a, b Entrant) int { return cmp.Compare(a.Seed, b.Seed) })
	}
	for i := range t.Matches {
		m := &t.Matches[i]
		if m.Round > len(b.Rounds) {
			b.Rounds = append(b.Rounds, t.RoundName(m.Round))
		}
		if withMatches {
			b.Matches = append(b.Matches, e.matchOf(t, m))
		}
		if m.Ticket != "" {
			b.Playing = append(b.Playing, e.matchOf(t, m))
		}
	}
	listed := make([]bool, len(t.Entrants)+1)
	for m := range t.Waiting() {
		if !listed[m.Sides[0]] && !listed[m.Sides[1]] {
			listed[m.Sides[0]], listed[m.Sides[1]] = true, true
			b.Next = append(b.Next, e.matchOf(t, m))
		}
	}
	return b
}

// nameOf returns an entrant's name, or nil for seed 0. The pointer is safe to keep, since a tournament
// is copied before it is changed.
func nameOf(t *tournament.Tournament, seed int) *string {
	if seed == 0 {
		return nil
	}
	return &t.Entrants[seed-1].Name
}

func (e *Event) matchOf(t *tournament.Tournament, m *tournament.Match) Match {
	shown := Match{
		ID: m.ID, Left: nameOf(t, m.Sides[0]), Right: nameOf(t, m.Sides[1]), Winner: nameOf(t, m.Winner),
		Round: m.Round, Games: m.Games, From: m.From, Table: e.placeName(m.Table), Called: m.Ticket != "", OnPhones: m.Table == Phones,
	}
	switch {
	case m.Walkover:
		shown.Decided = Walkover
	case m.ByHand:
		shown.Decided = "by hand"
	case m.Winner != 0:
		shown.Decided = "played"
	}
	return shown
}

func (e *Event) placeName(id string) string {
	switch id {
	case "":
		return ""
	case Buttons:
		return "Main table"
	case Phones:
		return "Phones"
	}
	if table := e.findTable(func(t store.Table) bool { return t.ID == id }); table != nil {
		return table.Name
	}
	return "A table of another host"
}
