package engine

import (
	"slices"
	"strconv"
	"strings"

	"duelbox/engine/keys"
)

// Hand is a seat's moves, laid out like a hand of cards for that seat's phone.
// It has one or two picks, such as an attack and a defense. The player takes one
// tile from each, and the move is their words in order.
type Hand []Pick

// Pick is one part of a move.
type Pick struct {
	Title string `json:"title"`
	Tiles []Tile `json:"tiles"`
}

// Tile is one of the things on offer in a Pick.
type Tile struct {
	Words  string `json:"words"`
	Symbol Symbol `json:"symbol"`
	// Group is a heading that neighbouring tiles share, and GroupDetail is a note beside it, such as their cost.
	Group       string `json:"group,omitempty"`
	GroupDetail string `json:"groupDetail,omitempty"`
	// Detail and Help are as in an Option.
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
	// Beats has the picture of each move that this one beats in a ring, labelled with what the blow is worth.
	Beats []Symbol `json:"beats,omitempty"`
	// Amount is set if a number follows the words.
	Amount *Amount `json:"amount,omitempty"`
	// Bars has the words of the second pick's tiles that cannot go with this one.
	Bars []string `json:"bars,omitempty"`
}

// Amount is the numbers that a tile takes, and what they count.
type Amount struct {
	Least int    `json:"least"`
	Most  int    `json:"most"`
	Unit  string `json:"unit"`
}

// Dealer is for Rules with moves that the options of a Prompt do not list.
type Dealer[S comparable] interface {
	// Deal returns all moves of the kind that a seat is asked for, legal or not.
	// If hidden is set, nothing in them may depend on a duelist's numbers.
	Deal(s S, seat Seat, hidden bool) Hand
}

// Hand lays a prompt's options out as one pick.
func (p Prompt) Hand() Hand {
	pick := Pick{Title: p.Title}
	for i, o := range p.Options {
		tile := Tile{Words: o.Words, Symbol: o.Symbol, Detail: o.Detail, Help: o.Help}
		for ahead, worth := range p.Worth {
			if i < p.Ring {
				tile.Beats = append(tile.Beats, Symbol{worth, p.Options[(i+1+ahead)%p.Ring].Symbol.Icon})
			}
		}
		pick.Tiles = append(pick.Tiles, tile)
	}
	return Hand{pick}
}

func (t state[S]) deal(seat Seat, hidden bool) Hand {
	if dealer, ok := t.rules.(Dealer[S]); ok {
		return dealer.Deal(t.s, seat, hidden)
	}
	return t.Prompt(seat).Hand()
}

// HandOf returns the legal moves of a seat that has a choice to make. Those
// would give away hidden numbers, so a hidden seat is offered every move.
func HandOf(s State, seat Seat, hidden bool) Hand {
	hand := s.(interface{ deal(Seat, bool) Hand }).deal(seat, hidden)
	if hidden {
		return hand
	}
	legal := map[string]bool{}
	for _, move := range s.Moves(seat) {
		legal[s.Words(seat, move)] = true
	}
	var kept []Tile
	used := map[string]bool{}
	for _, tile := range hand[0].Tiles {
		fits := legal[tile.Words]
		if amount := tile.Amount; amount != nil {
			most := amount.Least - 1
			for legal[tile.Words+" "+strconv.Itoa(most+1)] {
				most++
			}
			tile.Amount, fits = &Amount{amount.Least, most, amount.Unit}, most >= amount.Least
		}
		for _, pick := range hand[1:] {
			for _, second := range pick.Tiles {
				if legal[tile.Words+" "+second.Words] {
					fits, used[second.Words] = true, true
				} else {
					tile.Bars = append(tile.Bars, second.Words)
				}
			}
		}
		if fits {
			kept = append(kept, tile)
		}
	}
	if hand[0].Tiles = kept; len(hand) > 1 {
		hand[1].Tiles = slices.DeleteFunc(hand[1].Tiles, func(t Tile) bool { return !used[t.Words] })
	}
	return hand
}

// Spells reports whether words are one of the hand's moves, spelled as FindMove
// allows. An amount may be too large, and the tiles need not go together.
func (h Hand) Spells(words string) bool {
	return !signed.MatchString(words) && h.spells(keys.Slug(words))
}

func (h Hand) spells(slug string) bool {
	if len(h) == 0 {
		return slug == ""
	}
	return slices.ContainsFunc(h[0].Tiles, func(tile Tile) bool {
		rest, ok := strings.CutPrefix(slug+"-", keys.Slug(tile.Words)+"-")
		if rest = strings.TrimSuffix(rest, "-"); tile.Amount == nil {
			return ok && h[1:].spells(rest)
		}
		n, err := strconv.Atoi(rest)
		return ok && err == nil && n >= tile.Amount.Least && rest == strconv.Itoa(n)
	})
}
