package engine

// Buttons is how many buttons a player has.
const Buttons = 6

// Entry is a way of entering a move on a player's buttons.
type Entry string

// The ways of entering a move.
const (
	// OneButton is one press: button 1 is the first option, and so on.
	OneButton Entry = "button"
	// Code is one press for each of Steps, with no cursor.
	Code Entry = "code"
	// Menu is a cursor over the options, and a confirmation. It is never secret.
	Menu Entry = "menu"
)

// Prompt asks a seat for a move. Apart from Option.Barred, nothing in it may
// depend on a duelist's numbers, which may be hidden.
type Prompt struct {
	Title string `json:"title"`
	Entry Entry  `json:"entry"`
	// Open is set when the move is shown as soon as it is made.
	Open    bool     `json:"open,omitempty"`
	Options []Option `json:"options,omitempty"`
	// Ring is how many of the first options stand in a ring, each beating the
	// next in full and the one after that by half.
	Ring int `json:"ring,omitempty"`
	// Worth says in a few letters what those two blows are worth, such as "full" and "half".
	Worth [2]string `json:"worth,omitzero"`
	// Steps names each press of a Code.
	Steps []string `json:"steps,omitempty"`
	// Labels says what each button means at each press of a Code. It is nil if that takes a printed card.
	Labels [][Buttons]string `json:"labels,omitempty"`
	// Spell turns a Code's presses, counted from 0, into a move's words, which
	// need not be legal.
	Spell func(presses []int) string `json:"-"`
	// Hint says what can be typed, such as "ATTACK DEFENSE, as in: scorpion void".
	Hint string `json:"hint,omitempty"`
}

// Declining returns the words of the option that Declines, or "" if there is none.
func (p Prompt) Declining() string {
	for _, option := range p.Options {
		if option.Declines {
			return option.Words
		}
	}
	return ""
}

// Option is one move on offer.
type Option struct {
	Words  string `json:"words"`
	Symbol Symbol `json:"symbol"`
	// Detail is a few letters beside the label, such as a cost.
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
	// Barred is set when the move is not legal now.
	Barred bool `json:"barred,omitempty"`
	// Declines marks the move that takes nothing more, and ends the spoils.
	Declines bool `json:"declines,omitempty"`
	// More makes the option open a Menu of these in place of being a move.
	More []Option `json:"more,omitempty"`
}

// Symbol is a picture with its label. One without a picture shows its label.
type Symbol struct {
	Label string `json:"label,omitempty"`
	Icon  Icon   `json:"icon,omitzero"`
}
