// Package live holds a value that one goroutine sets and others follow.
package live

import (
	"sync/atomic"
	"time"
)

// Value is the latest of a series of values. A slow follower skips to the newest.
type Value[T any] struct{ latest atomic.Pointer[version[T]] }

type version[T any] struct {
	value   T
	changed chan struct{}
}

// Get returns the value, and a channel that is closed when there is a newer one.
// Set must have been called.
func (v *Value[T]) Get() (T, <-chan struct{}) {
	latest := v.latest.Load()
	return latest.value, latest.changed
}

// Set replaces the value at once, and wakes its followers after a delay.
func (v *Value[T]) Set(value T, delay time.Duration) {
	switch old := v.latest.Swap(&version[T]{value, make(chan struct{})}); {
	case old == nil:
	case delay > 0:
		time.AfterFunc(delay, func() { close(old.changed) })
	default:
		close(old.changed)
	}
}
