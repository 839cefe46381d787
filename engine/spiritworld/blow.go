package spiritworld

import "duelbox/engine/keys"

// maxDice is the most dice in a blow: a weapon's, and a damage modifier's two.
const maxDice = keys.MaxDice + 2

// blow is the damage that a duelist deals before deductions.
type blow struct {
	// dice holds each die's sides in the order of rolling, negative for one
	// that is taken off.
	dice                    []int
	weaponBonus, bladesharp int
	least                   int
	lowest, highest         int
	// over[n] is the mean amount by which a rolled blow exceeds n.
	over []float64
}

func newBlow(weapon keys.Roll, m modifier, bladesharp, least int) blow {
	b := blow{weaponBonus: weapon.Bonus, bladesharp: bladesharp, least: least}
	for range weapon.Count {
		b.dice = append(b.dice, weapon.Sides)
	}
	for range m.count {
		b.dice = append(b.dice, m.sides)
	}
	for range -m.count {
		b.dice = append(b.dice, -m.sides)
	}
	low, chances := b.spread()
	b.lowest, b.highest = max(low, least), max(low+len(chances)-1, least)
	b.over = make([]float64, b.highest)
	// Each step down from the top adds the chance of a total above that point.
	mean, above := 0.0, 0.0
	for n := b.highest - 1; n >= 0; n-- {
		if n < least {
			above = 1
		} else if n+1 >= low {
			above += chances[n+1-low]
		}
		mean += above
		b.over[n] = mean
	}
	return b
}

// spread returns the lowest total that the dice and bonuses can make, and the
// chance of each total from there up.
func (b *blow) spread() (low int, chances []float64) {
	low, chances = b.weaponBonus+b.bladesharp, []float64{1}
	for _, die := range b.dice {
		sides := max(die, -die)
		next := make([]float64, len(chances)+sides-1)
		// A total comes from the last so many totals before this die.
		window := 0.0
		for i := range next {
			if i < len(chances) {
				window += chances[i]
			}
			if i >= sides {
				window -= chances[i-sides]
			}
			next[i] = max(window, 0) / float64(sides)
		}
		low, chances = low+min(die, 1), next
	}
	return low, chances
}

// sides is the size of the ith die. If an edit has shortened the blow while a
// die is awaited, that die is a d6 that counts for nothing.
func (b *blow) sides(i int) int {
	if i >= len(b.dice) {
		return 6
	}
	return max(b.dice[i], -b.dice[i])
}

// worth is what the ith die adds when it shows a face.
func (b *blow) worth(i int, face uint8) int { return int(face) * b.dice[i] / b.sides(i) }

// total is the blow at a strength. Only a rolled one uses the faces.
func (b *blow) total(strength strength, faces *[maxDice]uint8) int {
	switch strength {
	case minimum:
		return b.lowest
	case maximum:
		return b.highest
	}
	total := b.weaponBonus + b.bladesharp
	for i := range b.dice {
		total += b.worth(i, faces[i])
	}
	return max(total, b.least)
}

// meanOver is the mean amount by which the blow, at a strength, exceeds n.
func (b *blow) meanOver(strength strength, n int) float64 {
	switch {
	case strength == miss || n >= b.highest:
		return 0
	case strength == rolled:
		return b.over[n]
	}
	return float64(max(b.total(strength, nil)-n, 0))
}
