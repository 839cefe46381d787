package table

import (
	"time"

	"duelbox/engine"
	"duelbox/hw"
)

// alarm names a thing that the loop may be waiting to do.
type alarm int

const (
	holdAlarm alarm = iota // a held button: one alarm for each player, and then the GM's
	_
	gmHoldAlarm
	overlayAlarm   // an overlay's own clock
	hintAlarm      // the end of a passing hint
	idleAlarm      // the next stage of going to sleep
	organiserAlarm // the closing of a forgotten menu among visitors
	alarmCount
)

// alarms shares one timer between all that the loop waits for. Times are on
// the monotonic clock, so a jump in the date changes nothing.
type alarms struct {
	timer *time.Timer
	due   [alarmCount]time.Time
	do    [alarmCount]func()
	// holding is the button that each hold alarm belongs to.
	holding [engine.Nobody + 1]hw.Button
}

func (a *alarms) start() { a.timer = time.NewTimer(0) }

func (a *alarms) set(which alarm, after time.Duration, do func()) {
	a.due[which], a.do[which] = time.Now().Add(after), do
}

// hold does something if a button stays down.
func (a *alarms) hold(button hw.Button, after time.Duration, do func()) {
	seat, _ := seatOf(button)
	a.holding[seat] = button
	a.set(holdAlarm+alarm(seat), after, do)
}

// release forgets what a button would have done if it had stayed down.
func (a *alarms) release(button hw.Button) {
	if seat, _ := seatOf(button); a.holding[seat] == button {
		a.clear(holdAlarm + alarm(seat))
	}
}

func (a *alarms) clear(which alarm) { a.do[which] = nil }

func (a *alarms) first() (first alarm, found bool) {
	for which := range alarmCount {
		if a.do[which] != nil && (!found || a.due[which].Before(a.due[first])) {
			first, found = which, true
		}
	}
	return first, found
}

// next returns a channel that is ready when the first alarm is due.
func (a *alarms) next() <-chan time.Time {
	first, ok := a.first()
	if !ok {
		a.timer.Stop()
		return nil
	}
	a.timer.Reset(time.Until(a.due[first]))
	return a.timer.C
}

// ring does the first alarm, if it is still due.
func (a *alarms) ring() {
	if first, ok := a.first(); ok && !time.Now().Before(a.due[first]) {
		do := a.do[first]
		a.clear(first)
		do()
	}
}
