package odds

import "slices"

// loops describes a group of positions that can lead back to each other, with
// the chance of each step held fixed. It is a square table, by place in the group.
type loops struct {
	size   int
	counts []float64
}

// reset empties the table, so that the caller can put in the chance of going
// from each position straight to each other one.
func (l *loops) reset(size int) {
	l.size, l.counts = size, slices.Grow(l.counts[:0], size*size)[:size*size]
	clear(l.counts)
}

func (l *loops) row(from int) []float64 { return l.counts[from*l.size:][:l.size] }

// close turns those chances into how often each position is expected to come up
// later, by any path within the group. It is Gauss-Jordan elimination, which
// takes in the paths through one more position at a time.
func (l *loops) close() {
	for via := range l.size {
		onward := l.row(via)
		// A position that is never left is a draw, and leads nowhere.
		repeats := 0.0
		if leaves := 1 - onward[via]; leaves > settled {
			repeats = 1 / leaves
		}
		for to := range onward {
			onward[to] *= repeats
		}
		for from := range l.size {
			if row := l.row(from); from != via && row[via] != 0 {
				reach := row[via]
				for to, count := range onward {
					row[to] += reach * count
				}
			}
		}
	}
}
