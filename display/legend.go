package display

import "duelbox/engine"

// Legend says what the buttons do when they are not choosing among a prompt's
// options. It is made from the scene on the screen, so it tells no more than that.
type Legend struct {
	// Advice is a sentence that says how to go on. It is set only while a menu or a message covers the duel.
	Advice string `json:"advice"`
	// Labels has a word or two for each button that does something: the left
	// seat's, the right seat's, and the GM's back, next and OK.
	Labels [2*engine.Buttons + 3]string `json:"labels"`
}

// Label labels one seat's buttons.
func (l *Legend) Label(seat engine.Seat, labels [engine.Buttons]string) {
	copy(l.Labels[int(seat)*engine.Buttons:], labels[:])
}
