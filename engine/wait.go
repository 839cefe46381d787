package engine

import "math/bits"

// Wait is what a state needs before the duel can go on: a die, a choice from
// one or both seats, or, once it is over, nothing.
type Wait struct {
	// Die has no sides unless a die is needed.
	Die    Die
	Choice [2]bool
	// Winner is set as soon as the duel is decided, even while spoils are chosen.
	Winner Outcome
	// Fresh marks the start of a turn: the unit of undo, of a duel's length and
	// of the labels that the box's dice are derived from. Only dice may come
	// before the first turn. Spoils are not turns.
	Fresh bool
}

// Rolls reports whether a die is needed.
func (w Wait) Rolls() bool { return w.Die.Sides > 0 }

// Chooses reports whether a choice is needed.
func (w Wait) Chooses() bool { return w.Choice[Left] || w.Choice[Right] }

// Over reports whether nothing more can happen.
func (w Wait) Over() bool { return !w.Rolls() && !w.Chooses() }

// Only is a Choice that one seat makes alone.
func Only(seat Seat) [2]bool { return [2]bool{seat == Left, seat == Right} }

// Die asks for one die of up to 100 sides.
type Die struct {
	// Label is a fixed name, such as "exchange", that the box derives the roll
	// from. It must never change. Ruleset.Purpose gives the words that are shown.
	Label string
	// Bands groups faces that lead to equal states. Left out, each face
	// stands alone.
	Bands Bands
	Sides uint8
	Seat  Seat
	// Pause makes the box stop before this die, so that the GM can step in.
	Pause bool
	// Private marks a die whose size gives away one of its seat's numbers.
	Private bool
}

// BandEnd returns the last face of the band that holds face.
func (d *Die) BandEnd(face int) int { return d.Bands.end(face, int(d.Sides)) }

// Chances yields the first face of each band, with the chance of rolling that band.
func (d *Die) Chances(yield func(face int, chance float64) bool) {
	for face := 1; face <= int(d.Sides); {
		next := d.BandEnd(face) + 1
		if !yield(face, float64(next-face)/float64(d.Sides)) {
			return
		}
		face = next
	}
}

func (b *Bands) end(face, sides int) int {
	if b[0] == 0 {
		return face
	}
	if rest := b[0] >> uint(face); rest != 0 {
		return min(sides, face+bits.TrailingZeros64(rest))
	}
	from := max(face, 64)
	return min(sides, from+bits.TrailingZeros64(b[1]>>uint(from-64)))
}

// Bands is a set of the faces at which a band ends. Bit 0, which is no face,
// tells a single band from none.
type Bands [2]uint64

// EndingAt makes bands that end at these faces and at the die's last. Faces
// may repeat, come in any order or lie off the die.
func EndingAt(faces ...int) Bands {
	low, high := uint64(1), uint64(0)
	for _, face := range faces {
		// A face outside a word shifts its bit away.
		low, high = low|1<<uint(face), high|1<<uint(face-64)
	}
	return Bands{low, high}
}
