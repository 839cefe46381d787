package mindscape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
)

// mostNamed is how many of the powers that one is strong against are named.
const mostNamed = 3

// Deal offers the attacks and then the defenses, by mode.
func (r *rules) Deal(_ state, seat engine.Seat, hidden bool) engine.Hand {
	m := &r.minds[seat]
	hand := engine.Hand{{Title: "Attack"}, {Title: "Defense"}}
	for _, role := range roles {
		powers := m.known[role][1:]
		if hidden {
			powers = m.possible()
		}
		for _, p := range slices.Sorted(slices.Values(powers)) {
			tile := engine.Tile{
				Words: role.name(p), Symbol: m.symbol(role, p), Help: r.strengths(seat, role, p),
				Group: title(modes[role][p.mode()].name), GroupDetail: fmt.Sprint(role.cost(p), r.words.Say(" PSP")),
			}
			if !hidden {
				tile.GroupDetail += fmt.Sprint(", score ", m.score(role, p))
			}
			hand[role].Tiles = append(hand[role].Tiles, tile)
		}
		hand[role].Tiles = append(hand[role].Tiles, engine.Tile{
			Words: role.name(none), Symbol: m.symbol(role, none), Help: "No " + strings.ToLower(hand[role].Title) + " this round.",
		})
	}
	return hand
}

// possible is the powers that a mind might know.
func (m *mind) possible() []power {
	if m.imagery {
		return symbols
	}
	return bareModes
}

// strengths names the opponent's powers that p does best against, each with the
// attack's modifier. It names only one from a mode, since a weak mode would
// otherwise fill every list. It uses no duelist's numbers, which may be hidden.
func (r *rules) strengths(seat engine.Seat, own role, p power) string {
	other := &r.minds[seat.Other()]
	modifier := func(theirs power) int { return r.modifiers[p][theirs] }
	favour := 1
	if own == defense {
		modifier, favour = func(theirs power) int { return r.modifiers[theirs][p] }, -1
	}
	best := slices.SortedStableFunc(slices.Values(other.possible()), func(a, b power) int {
		return cmp.Compare(favour*modifier(b), favour*modifier(a))
	})
	var named []string
	var seen [modesEach]bool
	for _, theirs := range best {
		if favour*modifier(theirs) > 0 && !seen[theirs.mode()] && len(named) < mostNamed {
			named, seen[theirs.mode()] = append(named, fmt.Sprintf("%s\u00a0%+d", other.symbol(own^1, theirs).Label, modifier(theirs))), true
		}
	}
	if named == nil {
		return ""
	}
	return "Strong against " + strings.Join(named, ", ")
}
