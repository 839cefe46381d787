package table

import (
	"cmp"
	"slices"
	"strings"

	"duelbox/engine"
)

// padAdvice is what a box with no buttons yet says.
const padAdvice = "To play with a gamepad, hold one of its buttons for two seconds. On a number pad, hold Enter."

// tvOnly reports whether a TV is the box's only screen.
func (t *Table) tvOnly() bool { return t.opts.Board.HasTV() && !t.opts.Board.HasOLED() }

// tvWords is what a TV says under the picture: the last step, as far as the
// picture has told it, or what the buttons do in a menu.
func (t *Table) tvWords() []string {
	switch {
	case len(t.overlays) > 0:
		return []string{t.top().legend().Advice}
	case t.duel.Countdown > 0:
		return nil
	case t.duel.Played <= 1 && len(t.settings.Pads) == 0 && !t.now.Demo.On && t.tvOnly():
		return []string{padAdvice}
	}
	view := t.duel.View(engine.Public)
	var told []string
	for i, event := range view.Events {
		if t.duel.Busy && slices.Contains(t.duel.Keyframe.Untold.Events, i) {
			continue
		}
		if text := string(cmp.Or(event.Text, event.Title)); text != "" {
			told = append(told, strings.TrimSuffix(text, ".")+".")
		}
	}
	return told
}
