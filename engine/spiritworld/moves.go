package spiritworld

import (
	"slices"
	"strconv"

	"duelbox/engine"
)

// The moves. A magnitude is added to castScreen, and Magic Points to bid.
const (
	none engine.Move = iota
	dodge
	parry
	attack
	possess
	wait
	castBane
	castScreen
	bid = castScreen + engine.MaxTrack + 1
)

// The moves on each button, from the first.
var (
	actionButtons   = []engine.Move{attack, possess, castBane, castScreen, wait}
	reactionButtons = []engine.Move{dodge, parry, none}
)

// mostByButtons is the highest bid that two presses can make.
const mostByButtons = engine.Buttons*engine.Buttons - 1

// moveTable describes each move but a bid.
var moveTable = [...]struct {
	words  string
	symbol engine.Symbol
	// does follows a duelist's name in the log.
	does, help string
}{
	none:       {"none", engine.Symbol{Label: "None", Icon: icons["none"]}, "does not react", "Take the blow, and keep the reaction."},
	dodge:      {"dodge", engine.Symbol{Label: "Dodge", Icon: icons["dodge"]}, "tries to dodge", "Softens the blow, or escapes it on a critical."},
	parry:      {"parry", engine.Symbol{Label: "Parry", Icon: engine.Shield}, "tries to parry", "Takes the parry's AP off the blow."},
	attack:     {"attack", engine.Symbol{Label: "Attack", Icon: icons["attack"]}, "attacks", "Test the attack skill."},
	possess:    {"possess", engine.Symbol{Label: "Possess", Icon: icons["possess"]}, "tries to possess", "Both bid Magic Points in secret, then test Persistence."},
	wait:       {"wait", engine.Symbol{Label: "Wait", Icon: icons["wait"]}, "waits", "Let this action go."},
	castBane:   {"cast spirit-bane", engine.Symbol{Label: "Bane", Icon: icons["bane"]}, "begins to cast Spirit Bane", "Two actions and 3 MP: the weapon harms and parries spirits."},
	castScreen: {"cast spirit-screen", engine.Symbol{Label: "Screen", Icon: icons["screen"]}, "begins to cast Spirit Screen", "Two actions and 1 MP a point of armour. Allows parries, and bars dominant possession."},
}

// Moves returns a seat's legal actions, reactions or bids.
func (r *rules) Moves(s state, seat engine.Seat) (moves []engine.Move) {
	d, side := &r.duelists[seat], &s.Sides[seat]
	switch s.Stage {
	case bidding:
		for points := range side.MP + 1 {
			moves = append(moves, bid+engine.Move(points))
		}
		return moves
	case reacting:
		if d.canParry(side) {
			return []engine.Move{dodge, parry, none}
		}
		return []engine.Move{dodge, none}
	}
	moves = append(moves, attack)
	if r.canPossess(&s, seat) {
		moves = append(moves, possess)
	}
	if d.bane.known && side.MP >= baneMagnitude {
		moves = append(moves, castBane)
	}
	for points := 1; d.screen.known && points <= side.MP; points++ {
		moves = append(moves, castScreen+engine.Move(points))
	}
	return append(moves, wait)
}

// Words spells a move.
func (*rules) Words(_ state, _ engine.Seat, move engine.Move) string { return words(move) }

func words(move engine.Move) string {
	switch {
	case move >= bid:
		return "bid " + strconv.Itoa(int(move-bid))
	case move > castScreen:
		return moveTable[castScreen].words + " " + strconv.Itoa(magnitude(move))
	}
	return moveTable[move].words
}

// Prompt keeps each action and reaction on its own button, legal or not.
func (r *rules) Prompt(s state, seat engine.Seat) engine.Prompt {
	if s.Stage == bidding {
		prompt := bidPrompt
		prompt.Title, prompt.Hint = r.words.Say(prompt.Title), r.words.Say(prompt.Hint)
		return prompt
	}
	prompt, moves := engine.Prompt{Title: "React", Entry: engine.OneButton, Open: true}, reactionButtons
	if s.Stage == acting {
		prompt.Title, prompt.Hint, moves = "Act", "attack, possess, cast spirit-bane, cast spirit-screen N or wait", actionButtons
	}
	legal := r.Moves(s, seat)
	for _, move := range moves {
		option := engine.Option{Words: words(move), Symbol: moveTable[move].symbol, Help: r.words.Say(moveTable[move].help), Barred: !slices.Contains(legal, move)}
		if move == castScreen {
			option.More = r.magnitudes(legal)
			option.Barred = option.More[0].Barred
		}
		prompt.Options = append(prompt.Options, option)
	}
	return prompt
}

// magnitudes lists Spirit Screens. The list does not stop at the caster's
// Magic Points, which may be hidden.
func (r *rules) magnitudes(legal []engine.Move) []engine.Option {
	options := make([]engine.Option, mostByButtons)
	for i := range options {
		move, points := castScreen+engine.Move(i+1), strconv.Itoa(i+1)
		options[i] = engine.Option{Words: words(move), Symbol: engine.Symbol{Label: "Screen " + points}, Detail: points + r.words.Say(" MP"), Barred: !slices.Contains(legal, move)}
	}
	return options
}

// bidPrompt takes a bid as two presses that add up.
var bidPrompt = engine.Prompt{
	Title:  "Bid MP",
	Entry:  engine.Code,
	Steps:  []string{"sixes", "ones"},
	Labels: [][engine.Buttons]string{{"0", "6", "12", "18", "24", "30"}, {"+0", "+1", "+2", "+3", "+4", "+5"}},
	Spell:  func(presses []int) string { return words(bid + engine.Move(engine.Buttons*presses[0]+presses[1])) },
	Hint:   "bid N, from 0 to all your Magic Points, as in: bid 3",
}
