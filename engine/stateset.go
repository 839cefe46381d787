package engine

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"
)

// stateSet numbers states in the order in which they are added. It holds each
// state once and never copies one to hash it, which a map would, and looking
// states up is much of the work of exact odds.
type stateSet[S comparable] struct {
	states []S
	// slots is an open-addressed table of numbers plus 1.
	slots []int32
	// mask is 0xff for each byte of S that equal states are sure to share.
	mask []byte
}

// sparseness is the fewest slots to a state.
const sparseness = 4

func newStateSet[S comparable]() stateSet[S] {
	kind := reflect.TypeFor[S]()
	mask := make([]byte, kind.Size())
	markPlain(kind, mask)
	return stateSet[S]{mask: mask, slots: make([]int32, 4096)}
}

// markPlain marks the bytes of flags and whole numbers, and so leaves out padding.
func markPlain(t reflect.Type, mask []byte) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := range t.NumField() {
			markPlain(t.Field(i).Type, mask[t.Field(i).Offset:])
		}
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			markPlain(t.Elem(), mask[i*t.Elem().Size():])
		}
	case kind >= reflect.Bool && kind <= reflect.Uint64:
		for i := range t.Size() {
			mask[i] = 0xff
		}
	}
}

// scramble is Fibonacci hashing, a word at a time. Its high bits are the best.
func scramble(data, mask []byte) (h uint64) {
	const golden = 0x9e3779b97f4a7c15
	for ; len(data) >= 8 && len(mask) >= 8; data, mask = data[8:], mask[8:] {
		h = bits.RotateLeft64(h, 29) ^ (binary.LittleEndian.Uint64(data)&binary.LittleEndian.Uint64(mask))*golden
	}
	for i, b := range data {
		h = bits.RotateLeft64(h, 8) ^ uint64(b&mask[i])
	}
	return (h ^ h>>32) * golden
}

func (t *stateSet[S]) hash(s *S) uint {
	return uint(scramble(unsafe.Slice((*byte)(unsafe.Pointer(s)), unsafe.Sizeof(*s)), t.mask) >> 36)
}

// add returns a state's number, whether or not it is new.
func (t *stateSet[S]) add(s *S) int32 {
	hash := t.hash(s)
	number, ok := t.find(s, hash)
	if !ok {
		number = t.keep(s)
		t.file(number, hash)
	}
	return number
}

func (t *stateSet[S]) find(s *S, hash uint) (int32, bool) {
	for ; ; hash++ {
		number := t.slots[hash&uint(len(t.slots)-1)] - 1
		if number < 0 || t.states[number] == *s {
			return number, number >= 0
		}
	}
}

// keep numbers a state. It is sure to be found only once it is also filed.
func (t *stateSet[S]) keep(s *S) int32 {
	if sparseness*len(t.states) >= len(t.slots) {
		t.slots = make([]int32, 2*len(t.slots))
		for i := range t.states {
			t.file(int32(i), t.hash(&t.states[i]))
		}
	}
	t.states = append(t.states, *s)
	return int32(len(t.states) - 1)
}

func (t *stateSet[S]) file(number int32, hash uint) {
	last := uint(len(t.slots) - 1)
	for t.slots[hash&last] != 0 {
		hash++
	}
	t.slots[hash&last] = number + 1
}

func (t *stateSet[S]) reset() {
	t.states = t.states[:0]
	clear(t.slots)
}
