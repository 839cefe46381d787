package table

import (
	"context"
	"strings"

	"duelbox/display"
)

// Scene returns what the screen is showing, so that tests can read it.
func (t *Table) Scene() display.Scene {
	scene := make(chan display.Scene)
	_ = t.post(context.Background(), func() { t.follow(); scene <- t.scene() })
	return <-scene
}

// TVWords returns what a TV would say under the picture.
func (t *Table) TVWords() string {
	words := make(chan string)
	_ = t.post(context.Background(), func() { t.follow(); words <- strings.Join(t.tvWords(), " ") })
	return <-words
}
