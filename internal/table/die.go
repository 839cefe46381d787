package table

import (
	"fmt"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// dieEntry is a real die being entered on six buttons. Each press narrows the faces
// to one of up to five groups, so a d20 takes two presses; button 6 goes back.
// Percentile dice are entered as they lie, tens and then units.
type dieEntry struct {
	// narrowed is the faces that are left, unless it is empty.
	narrowed span
	// units is set once the tens die has shown tens.
	units bool
	tens  int
}

// span is count faces from first.
type span struct{ first, count int }

const percentile = 100

func (p dieEntry) groups(die engine.DieView) []span {
	faces := p.narrowed
	switch {
	case faces.count > 0:
	case die.Sides == percentile:
		faces = span{0, 10}
	default:
		faces = span{1, die.Sides}
	}
	size := 1
	// A d6 has a button for each face, as there is nothing to go back to.
	for size*5 < faces.count && faces != (span{1, engine.Buttons}) {
		size *= 5
	}
	var groups []span
	for at := 0; at < faces.count; at += size {
		groups = append(groups, span{faces.first + at, min(size, faces.count-at)})
	}
	return groups
}

// press narrows the faces, and returns the face once it is known.
func (p *dieEntry) press(die engine.DieView, key int) (face int, done bool) {
	groups := p.groups(die)
	switch {
	case key >= len(groups) && key == takeKey:
		*p = dieEntry{}
	case key >= len(groups):
	case groups[key].count > 1:
		p.narrowed = groups[key]
	case die.Sides != percentile:
		return groups[key].first, true
	case p.units:
		return duel.Percentile(p.tens, groups[key].first), true
	default:
		*p = dieEntry{units: true, tens: 10 * groups[key].first}
	}
	return 0, false
}

func (p dieEntry) labels(die engine.DieView) display.DieEntry {
	labels, format := display.DieEntry{Title: fmt.Sprintf("d%d %s", die.Sides, die.Purpose)}, "%d"
	switch {
	case p.units:
		labels.Title = fmt.Sprintf("%02d + units", p.tens)
	case die.Sides == percentile:
		labels.Title, format = "d100 tens", "%d0"
	case die.Number > 0:
		labels.Title = fmt.Sprintf("%d, now die %d", die.After, die.Number)
	}
	if p != (dieEntry{}) {
		labels.Keys[takeKey] = "back"
	}
	for key, group := range p.groups(die) {
		labels.Keys[key] = fmt.Sprintf(format, group.first)
		if group.count > 1 {
			labels.Keys[key] += "-" + fmt.Sprintf(format, group.first+group.count-1)
		}
	}
	return labels
}
