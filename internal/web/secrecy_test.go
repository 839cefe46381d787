package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

const mindscapeDuel = "rules = 'mindscape'\nleft = {name = 'Koreth', wisdom = 18, psp = 60}\nright = {name = 'Gith', wisdom = 18, psp = 50}"

// witness writes down all that some pages are sent.
type witness struct {
	*client
	streams []*listener
	board   *listener
	look    string
	seen    strings.Builder
	// fleeting holds the states between the second lock and the countdown. They
	// last no time, so whether a page catches one is up to the scheduler.
	fleeting map[string]bool
}

func (c *client) witness(streams ...string) *witness {
	w := &witness{client: c, fleeting: map[string]bool{}, board: c.listen("/api/box/events?page=test")}
	for _, path := range streams {
		w.streams = append(w.streams, c.listen(path))
	}
	return w
}

// note takes down the events since it was last called, and what these paths answer now.
func (w *witness) note(paths ...string) {
	for _, stream := range w.streams {
		w.seen.WriteString(w.lasting(stream.take()))
	}
	// How many half-drawn pictures a page catches is up to the scheduler, so the last one counts.
	events := w.lasting(w.board.take())
	if looks := named("look", events); len(looks) > 0 {
		w.look = looks[len(looks)-1]
	}
	fmt.Fprintln(&w.seen, named("state", events), w.look)
	for _, path := range paths {
		response := w.get(path)
		fmt.Fprintln(&w.seen, path, response.Code, response.Header(), response.Body)
	}
}

func (w *witness) lasting(events string) string {
	for _, data := range named("state", events) {
		if s := read[state](w.tb, data); !s.Busy && s.View.Sides[engine.Left].Locked && s.View.Sides[engine.Right].Locked {
			w.fleeting[data] = true
			events = strings.ReplaceAll(events, "event: state\ndata: "+data+"\n\n", "")
		}
	}
	return events
}

func wantSame(t *testing.T, what, first, other string) {
	t.Helper()
	if first == other {
		return
	}
	at := 0
	for at < min(len(first), len(other)) && first[at] == other[at] {
		at++
	}
	from := max(at-100, 0)
	t.Fatalf("%s differs at byte %d:\n%.200s\n%.200s", what, at, first[from:], other[from:])
}

// atASecret starts a ruleset's example, and plays on to its first secret choice, if it has any.
func atASecret(t *testing.T, rules *engine.Ruleset) *client {
	c := newClient(t, Loopback, tabletest.Duel(rules.Example))
	for {
		sides := c.box.View().Sides
		seat := slices.IndexFunc(sides[:], func(s engine.Side) bool { return s.Prompt != nil && s.Prompt.Open })
		if seat < 0 {
			return c
		}
		c.box.Tell([]string{"left wait", "right possess"}[seat])
	}
}

// entries lists every way of pressing a seat's buttons for its choice, and those that are legal.
func entries(t *testing.T, rules *engine.Ruleset, seat engine.Seat) (all, legal [][]hw.Button) {
	synctest.Test(t, func(t *testing.T) {
		moment := atASecret(t, rules).box.Now()
		state, _ := rulesets.Begin(moment.Record.Setup)
		state, err := state.Load(moment.Place.State)
		if err != nil {
			t.Fatal(err)
		}
		prompt := moment.View(engine.GM).Sides[seat].Prompt
		var walk func(code []int, buttons []hw.Button)
		walk = func(code []int, buttons []hw.Button) {
			if len(code) == 0 || prompt != nil && len(code) < len(prompt.Steps) {
				for n := range engine.Buttons {
					walk(append(code, n), append(slices.Clone(buttons), tabletest.Button(seat, n+1)))
				}
				return
			}
			all = append(all, buttons)
			if len(code) > 1 {
				if _, ok := engine.FindMove(state, seat, prompt.Spell(code)); !ok {
					return
				}
			}
			legal = append(legal, buttons)
		}
		walk(nil, nil)
	})
	return all, legal
}

// sampled reports whether case n of a sweep is tried. A full run tries all, and any other every fifth,
// which still has each of the six buttons in each place of a code or a pair.
func sampled(n int) bool { return fullRun() || n%5 == 0 }

// Every pair of one-button choices is played, and 6 x 6 of the longer codes, up
// to the end of the countdown. With no choice to make, any button rolls.
func TestPairsOfChoicesLookAlikeUntilTheReveal(t *testing.T) {
	t.Parallel()
	// A backup holds random IDs, so it is compared only with the same box's.
	const backup = "/api/backup"
	everything := slices.DeleteFunc(slices.Concat(openPaths, gmPaths, []string{"/api/duels/1"}), func(path string) bool { return path == backup })
	for _, rules := range rulesets.All {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			_, lefts := entries(t, rules, engine.Left)
			_, rights := entries(t, rules, engine.Right)
			first, fleeting := "", map[string]bool{}
			for n := range 36 {
				if !sampled(n) {
					continue
				}
				left, right := lefts[n/6*(len(lefts)-1)/5], rights[n%6*(len(rights)-1)/5]
				synctest.Test(t, func(t *testing.T) {
					w := atASecret(t, rules).witness("/api/gm/events", "/api/audience/events")
					w.fleeting = fleeting
					before := w.get(backup).Body.String()
					if w.press(left...); w.box.View().Sides[engine.Left].Locked {
						wantSame(t, "the backup", before, w.get(backup).Body.String())
					}
					w.note(everything...)
					w.press(right...)
					for w.box.Now().Countdown > 0 {
						w.note("/api/public")
						time.Sleep(200 * time.Millisecond)
					}
					if n == 0 {
						first = w.seen.String()
					}
					wantSame(t, fmt.Sprintf("%v against %v", left, right), first, w.seen.String())
					if len(named("log", w.streams[0].take()+first)) < 2 {
						t.Error("the choices were never played")
					}
				})
			}
			if len(fleeting) > 2 {
				t.Errorf("the moment of the second lock has %d forms, and not just the GM's and the public's", len(fleeting))
			}
		})
	}
}

// A player may choose again, so one box takes every entry, impossible ones included.
func TestEveryEntryLooksAlike(t *testing.T) {
	t.Parallel()
	for _, rules := range rulesets.All {
		for _, seat := range engine.Seats {
			all, _ := entries(t, rules, seat)
			synctest.Test(t, func(t *testing.T) {
				c := atASecret(t, rules)
				if c.box.View().Sides[seat].Prompt == nil {
					return
				}
				c.press(all[0]...)
				gm, public := c.listen("/api/gm/events"), c.listen("/api/audience/events")
				gm.take()
				public.take()
				var first string
				for n, entry := range all {
					if len(entry) > 1 && !sampled(n) {
						continue
					}
					c.press(entry...)
					c.box.Rest() // the pages hear of a press a moment after the box
					seen := strings.ReplaceAll(gm.take()+public.take(), string(ping), "") + c.get("/api/public").Body.String()
					if n == 0 {
						first = seen
					}
					wantSame(t, fmt.Sprintf("%s %v", rules.Name, entry), first, seen)
				}
				if !c.box.View().Sides[seat].Locked {
					t.Errorf("%s: %s never locked", rules.Name, seat)
				}
			})
		}
	}
}

func TestHiddenNumbersNeverReachTheAudience(t *testing.T) {
	const hidden = "\n[left]\ndice = 'table'\n%s\n[right]\ndice = 'table'\nhidden = true\n%s"
	for _, test := range []struct {
		rules, left, right string
		lines              []string
	}{
		{"spirit", "willpower = 14", "willpower = %d", []string{"roll 19", "roll 2", "roll 2", "roll 19", "gm set right power %d", "gm undo"}},
		{"clash", "willpower = 14", "willpower = %d", []string{"left open-mind", "right blasting-will", "roll 2", "roll 19"}},
		{"stances", "", "psi = %d", []string{"left blasting-will", "right open-mind", "roll 2", "roll 3"}},
		{"mindscape", "wisdom = 18\npsp = 40", "psp = 30\nwisdom = %d", []string{"left none void", "right sword void", "roll 2", "roll 3", "roll 20"}},
		{"wills", "level = 5", "level = 4\nsave = %d", []string{"roll 3", "roll 6", "gm set right rounds %d"}},
		{"spiritworld", "preset = 'wraith'", "preset = 'ghost'\npow = %d", []string{"roll 10", "roll 1", "left wait", "right attack", "roll 99"}},
	} {
		t.Run(test.rules, func(t *testing.T) {
			var public, private [2]string
			for i, number := range []string{"12", "15"} {
				synctest.Test(t, func(t *testing.T) {
					fill := strings.NewReplacer("%d", number).Replace
					c := newClient(t, Loopback, tabletest.Duel("rules = '"+test.rules+"'"+fmt.Sprintf(hidden, test.left, fill(test.right))))
					w, gm := c.witness("/api/audience/events"), c.listen("/api/gm/events")
					for _, line := range append(test.lines, "gm yield right") {
						c.box.Tell(fill(line))
						w.note(openPaths...)
					}
					public[i], private[i] = w.seen.String(), gm.take()
				})
			}
			wantSame(t, "what the audience sees", public[0], public[1])
			if private[0] == private[1] || len(named("chance", public[0])) > 0 {
				t.Error("the GM should see the numbers, and the audience no chances")
			}
		})
	}
}
