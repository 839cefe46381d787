package hw

import (
	"slices"
	"testing"
)

// Whatever a pad sends, each of its controls goes down and up in turn, and none stays down once
// Linux says that events were lost.
func FuzzPadEvents(f *testing.F) {
	f.Add([]byte{1, keyEnter, 1, 1, keyEnter, 2, 3, absX, 0, 3, absX, 255, 0, synDropped, 0, 3, absZ, 200})
	f.Fuzz(func(t *testing.T, data []byte) {
		var events []PadEvent
		for e := range slices.Chunk(data[:len(data)/3*3], 3) {
			events = append(events, PadEvent{EventType(e[0]), uint16(e[1]), int32(e[2])})
		}
		keys := padKeys{axes: map[uint16][2]int32{absX: {0, 255}, absZ: {0, 100}}, down: map[string]bool{}}
		down := map[string]bool{}
		for _, change := range keys.take(append(events, PadEvent{Type: SyncEvent, Code: synDropped})) {
			if down[change.control] == change.down {
				t.Fatalf("%s has down = %v twice running", change.control, change.down)
			}
			down[change.control] = change.down
		}
		for control, still := range down {
			if still {
				t.Errorf("%s is still down", control)
			}
		}
	})
}
