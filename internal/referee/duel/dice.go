package duel

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"duelbox/engine"
)

// NewSeed returns a seed that nobody can guess.
func NewSeed() uint64 {
	var seed [8]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	return binary.BigEndian.Uint64(seed[:])
}

// luck returns the randomness that belongs to one place in one duel. It is
// derived, not drawn from a stream, so an undo or a restart cannot change it.
func luck(seed uint64, turn int, label string, count int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%d/%s/%d", seed, turn, label, count))))
}

func dieLabel(die engine.Die) string { return die.Seat.String() + " " + die.Label }

// boxFace is the box's roll of the die that is waited for.
func (s *draft) boxFace() int {
	die := s.state.Wait().Die
	label := dieLabel(die)
	return face(s.seed, s.Place.Turn, label, s.Place.Rolled[label], int(die.Sides))
}

func face(seed uint64, turn int, label string, count, sides int) int {
	return 1 + luck(seed, turn, label, count).IntN(sides)
}
