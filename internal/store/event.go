package store

import (
	"time"

	"duelbox/engine"
)

// The collections of a convention.
const (
	EventSetups Typed[EventSetup] = "event"
	Cursors     Typed[Cursor]     = "event-cursor"
	Champions   Typed[Champion]   = "champion"
	// The key of a Result is its order of arrival, and that of an Alias is its player.
	Results Typed[Result] = "results"
	Aliases Typed[Alias]  = "aliases"
	// The key of an OldLeader is its rank.
	OldLeaders Typed[OldLeader] = "old-leaders"
	// The key of a Tournament is its number, and that of a Match is its tournament's number and its own.
	Tournaments Typed[Tournament] = "tournaments"
	Matches     Typed[Match]      = "matches"

	Tables = Typed[Table](Secret + "tables")
	Hosts  = Typed[Host](Secret + "host")
	// The key in the Outbox is a result's ID.
	Outbox = Typed[Unsent](Secret + "outbox")
)

// EventSetup is what the organiser has chosen.
type EventSetup struct {
	Title string       `json:"title"`
	Setup engine.Setup `json:"setup"`
	Bot   engine.Bot   `json:"bot"`
	// FirstSeconds and ChoiceSeconds limit a visitor's first choice and the
	// others. MatchSeconds limits a choice in a tournament, unless it is 0.
	FirstSeconds  int `json:"first_seconds"`
	ChoiceSeconds int `json:"choice_seconds"`
	MatchSeconds  int `json:"match_seconds"`
	// SitByPhone lets visitors take a seat with a phone.
	SitByPhone bool `json:"sit_by_phone"`
	// HostPlays gives matches to the host's own buttons.
	HostPlays bool `json:"host_plays"`
}

// Cursor says which duels have still to be looked at for a result: those in Open, and every duel from
// Next on.
type Cursor struct {
	Next uint64   `json:"next"`
	Open []uint64 `json:"open,omitempty"`
}

// Champion is the winner who stays on at this box.
type Champion struct {
	Player   engine.ID   `json:"player"`
	Seat     engine.Seat `json:"seat"`
	Initials string      `json:"initials"`
	Streak   int         `json:"streak"`
}

// Result is how a convention's duel ended, at this box or another.
type Result struct {
	// ID is the same wherever the result goes.
	ID  string `json:"id"`
	Day int    `json:"day"`
	// Box and Duel say where the duel is stored. Table is the host's name for that box, if it is another.
	Box   string `json:"box"`
	Duel  uint64 `json:"duel"`
	Table string `json:"table,omitempty"`

	Rules   string    `json:"rules"`
	Started time.Time `json:"started"`
	Seconds int       `json:"seconds"`
	Turns   int       `json:"turns"`
	// A player keeps one ID through a streak or a tournament.
	Players [2]engine.ID   `json:"players"`
	Names   [2]string      `json:"names"`
	Winner  engine.Outcome `json:"winner"`

	AgainstBox bool `json:"against_box,omitempty"`
	BoxWon     bool `json:"box_won,omitempty"`
	// Initials and Streak are those of a visitor who won.
	Initials string `json:"initials,omitempty"`
	Streak   int    `json:"streak,omitempty"`
	// Ticket is set on a game of a tournament match, and names the Call that it was played under.
	// Uncounted says why the game did not count in the tournament, if it did not.
	Ticket    string `json:"ticket,omitempty"`
	Uncounted string `json:"uncounted,omitempty"`
}

// OldLeader is a line of the leaderboard that the first release saved. That
// release could keep a line and lose its duels, to a power cut or a full card.
type OldLeader struct {
	Day      int    `json:"day"`
	Initials string `json:"initials"`
	Streak   int    `json:"streak"`
	// Player is empty until the line has been matched with the day's results.
	Player engine.ID `json:"player,omitempty"`
}

// Alias is the organiser's change to a line of the leaderboard.
type Alias struct {
	Initials string `json:"initials,omitempty"`
	Struck   bool   `json:"struck,omitempty"`
}

// Tournament is a tournament without its matches.
type Tournament struct {
	Format   string    `json:"format"`
	BestOf   int       `json:"best_of"`
	Entrants []Entrant `json:"entrants"`
}

// Entrant is a player in a tournament. The tournament package says what the fields mean.
type Entrant struct {
	ID        engine.ID `json:"id"`
	Name      string    `json:"name"`
	Phone     bool      `json:"phone,omitempty"`
	Withdrawn bool      `json:"withdrawn,omitempty"`
}

// Match is a match of a tournament. The tournament package says what the fields mean.
type Match struct {
	ID       int    `json:"id"`
	Round    int    `json:"round"`
	Sides    [2]int `json:"sides"`
	From     [2]int `json:"from,omitzero"`
	Games    [2]int `json:"games,omitzero"`
	Winner   int    `json:"winner,omitempty"`
	ByHand   bool   `json:"by_hand,omitempty"`
	Walkover bool   `json:"walkover,omitempty"`
	Table    string `json:"table,omitempty"`
	Ticket   string `json:"ticket,omitempty"`
	Called   [2]int `json:"called,omitzero"`
}

// Table is another box that may report to this one.
type Table struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Code string `json:"code"`
	// Box is the ID of the box that first used the code.
	Box     string `json:"box,omitempty"`
	Removed bool   `json:"removed,omitempty"`
}

// Host is the box that this one has joined, with the latest briefing from it.
type Host struct {
	Address  string   `json:"address"`
	Code     string   `json:"code"`
	Briefing Briefing `json:"briefing"`
}

// Briefing is all that a table needs to play on without its host.
type Briefing struct {
	// Host is the host's ID, and Table its name for the table.
	Host    string              `json:"host"`
	Table   string              `json:"table"`
	Day     int                 `json:"day"`
	Setup   EventSetup          `json:"setup"`
	Aliases map[engine.ID]Alias `json:"aliases,omitempty"`
	Call    *Call               `json:"call,omitempty"`
}

// Call is a match that a table is to play.
type Call struct {
	Ticket  string       `json:"ticket"`
	Round   string       `json:"round"`
	Players [2]engine.ID `json:"players"`
	Names   [2]string    `json:"names"`
	// Needed is how many games win the match, and Games is how they stand.
	Needed int    `json:"needed"`
	Games  [2]int `json:"games"`
}

// Unsent says which host has still to get a result, and for which of its days.
type Unsent struct {
	Host string `json:"host"`
	Day  int    `json:"day"`
}
