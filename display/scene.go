// Package display turns views into pixels, LED colours and beeps. It is pure
// functions, and knows the shapes of a view but no ruleset.
package display

import (
	"time"

	"duelbox/engine"
)

// Layout is which way the two halves of the screen face.
type Layout string

// The layouts.
const (
	SideBySide Layout = "side-by-side"
	Facing     Layout = "facing" // each half is turned toward its own player
)

// Sound is how long the buzzer is on, off, on and so forth.
type Sound []time.Duration

// Keyframe is one scene of an animation, with how long to hold it and the sound that starts with it.
type Keyframe struct {
	Scene Scene
	Hold  time.Duration
	Sound Sound
	// AtOnce asks for the whole picture to appear in one instant.
	AtOnce bool
	Untold Untold
}

// Untold is what later keyframes have still to show of a step, so that a web page can keep in time with the screen.
type Untold struct {
	// Events are indexes into the view's events.
	Events []int `json:"events,omitempty"`
	// Tracks is set until the tracks move for the last time.
	Tracks bool `json:"tracks,omitempty"`
}

// Duel is a duel at rest: waiting for choices, a die or a press, or over.
type Duel struct {
	View engine.View
	// Cursor is where each player stands in a list of moves.
	Cursor [2]Cursor
	// DieEntry is set while a real die is entered on the buttons of View.Die.Seat.
	DieEntry *DieEntry
	// Rematch is who has asked for another duel, once this one is over.
	Rematch [2]bool
	// NoRematch is set where the players cannot ask for one.
	NoRematch bool
	// Seconds is the time left to choose, or 0 if there is no limit to show.
	Seconds int
	// Banner is a few words that must be seen, such as "not saving" or "paused".
	Banner string
}

// Cursor is a place in a list of moves. Button 1 goes up, 2 down and 5 back, and 6 chooses.
type Cursor struct {
	// Options is the list, or nil while the player is in none.
	Options []engine.Option
	At      int
	// Confirm is set when the option is taken and one more press of 6 is needed.
	Confirm bool
}

// DieEntry labels a player's six buttons.
type DieEntry struct {
	Title string                 // such as "d20 exchange" or "d100 tens"
	Keys  [engine.Buttons]string // such as "1-5", "70" or ""
}

// Menu is a list on the GM's buttons: back, next and OK.
type Menu struct {
	Title string
	Rows  []Row
	At    int
}

// Row is a line of a menu.
type Row struct{ Label, Value string }

// Dial is one big value that the GM steps down with back, up with next, and takes with OK.
type Dial struct{ Title, Value string }

// Setup has each player's buttons edit that side: 1 and 2 go up and down the
// rows, 3 and 4 lower and raise the value, and 6 is ready.
type Setup struct {
	Title string
	Sides [2]Menu // each Title is the duelist's name
	Ready [2]bool
}

// Message is text to read, wrapped to fit. Pages says how many pages it needs.
type Message struct {
	Title, Text string
	Page        int
	// Hint is a few words at the foot, such as "OK: yes".
	Hint string
}

// Access shows how to reach one of the pages.
type Access struct {
	Title   string
	URL     string // for the QR code, token included
	Address string // to type, such as "192.168.100.200:8080"
	Code    string // to type, such as "K7QD-92XM"
}

// Lesson is a duel that plays itself, under a caption that teaches the game.
type Lesson struct {
	Scene   Scene // may be nil
	Caption string
}

// Initials has a winner enter three letters: 3 and 4 change one, 5 goes back and 6 takes it.
type Initials struct {
	Seat    engine.Seat
	Letters string
	At      int
	Streak  int
	// Stay asks instead whether the winner stays on: 5 says no, and 6 yes.
	Stay bool
}

// Leaders is the day's best streaks: initials as labels, and wins as values.
type Leaders struct{ Rows []Row }

// TestCard tells the two OLED controllers apart: with the wrong one chosen, its
// border is cut off on one side or has noise beside it.
type TestCard struct{ Controller string }

// LampTest lights one LED of the strip, or one plain LED, and says which.
type LampTest struct{ LED, Of int }

// Scene is anything that the box can show.
type Scene interface{ draw(*screen) }
