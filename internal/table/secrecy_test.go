package table_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
	"duelbox/internal/table/tabletest"
)

// wires is every byte that has gone to the screen, the LEDs and the buzzer since
// it was last asked for, apart from the slow refresh of what was already sent.
func wires(box *tabletest.Box) string {
	synctest.Wait()
	var text strings.Builder
	transfers := box.Virtual.Transfers()
	for _, wire := range []virtual.Wire{virtual.I2C, virtual.SPI, virtual.Buzzer} {
		for _, transfer := range virtual.On(wire, transfers) {
			if wire != virtual.I2C || !hw.IsUpkeep(transfer.Bytes) {
				fmt.Fprintf(&text, "%s %x\n", wire, transfer.Bytes)
			}
		}
	}
	return text.String()
}

var logTime = regexp.MustCompile(`time=\S+`)

// outputs is all that can be seen of the box now, by anyone.
func outputs(box *tabletest.Box) string {
	synctest.Wait()
	shown := box.Now()
	pages, _ := json.Marshal([]any{shown.At(), shown.View(engine.GM), box.Last().Events, shown.Commands, box.Referee.Now().General, otherDuels(box)})
	return fmt.Sprint(box.Virtual.Look(), string(pages), logTime.ReplaceAllString(box.Log(), ""))
}

func otherDuels(box *tabletest.Box) (views []engine.View) {
	for _, d := range box.Referee.Now().Duels {
		views = append(views, d.View(engine.GM))
	}
	return views
}

func disk(t *testing.T, box *tabletest.Box) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(box.Dir, "*"))
	sum := sha256.New()
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sum.Write(data)
	}
	return string(sum.Sum(nil))
}

func TestEveryPairOfStancesLooksTheSameUntilTheReveal(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"clash", "stances"} {
		for _, first := range engine.Seats {
			var want string
			for pair := range engine.Buttons * engine.Buttons {
				bubble(t, fmt.Sprint(rules, " ", first, " ", pair), func(t *testing.T) {
					// Two duels share the right seat's duelist, and the second is on the box.
					box := tabletest.Start(t)
					box.GM.Enrol(aldric)
					for range 2 {
						box.Open("rules = '" + rules + "'\nright.duelist = 'Aldric'")
					}
					stored := disk(t, box)
					box.Virtual.Record()
					// Held long enough to be reported as stuck.
					box.Hold(tabletest.Button(first, 1+pair/engine.Buttons), hw.StuckAfter+time.Second)
					got := wires(box) + outputs(box)
					equal(t, "the disk after one lock", disk(t, box) == stored, true)
					box.Press(tabletest.Button(first.Other(), 1+pair%engine.Buttons))
					for box.Now().Countdown > 0 {
						got += outputs(box)
						box.Await(box.Now())
					}
					if pair == 0 {
						want = got
					}
					equal(t, "every output being the same", got == want, true)
				})
			}
		}
	}
}

// Every code is entered in turn, whether it is possible or not.
func TestEveryCodeLooksTheSame(t *testing.T) {
	t.Parallel()
	const ghost = `rules = "spiritworld"
left = {preset = "ghost", int = 50, cha = 50}
right = {kind = "mortal", str = 9, con = 9, siz = 9, dex = 9, int = 9, pow = 9, cha = 9, attack = 9, dodge = 9, parry = 9, persistence = 9}`
	for name, c := range map[string]struct {
		file  string
		first []string
	}{"mindscape": {mindscape, nil}, "a bid": {ghost, []string{"left possess"}}} {
		bubble(t, name, func(t *testing.T) {
			box := tabletest.Start(t, tabletest.Duel(c.file))
			box.Tell(c.first...)
			length, codes := len(box.View().Sides[engine.Left].Prompt.Steps), 1
			for range length {
				codes *= engine.Buttons
			}
			enter := func(code int) (seen []any) {
				for range length {
					beeps := box.Virtual.Look().Beeps
					box.Press(tabletest.Button(engine.Left, 1+code%engine.Buttons))
					look := box.Virtual.Look()
					look.Beeps -= beeps
					view, _ := json.Marshal(box.View())
					seen = append(seen, look, string(view), box.Now().At())
					code /= engine.Buttons
				}
				return seen
			}
			stored := disk(t, box)
			want := enter(0)
			for code := range codes {
				equal(t, fmt.Sprint("code ", code, " looking the same"), reflect.DeepEqual(enter(code), want), true)
			}
			equal(t, "the disk", disk(t, box) == stored, true)
			equal(t, "the log", box.Log(), "")
		})
	}
}

func TestOneTransferMakesBothChoicesVisible(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(b *tabletest.Box, _ *tabletest.Options) { b.Virtual.Record() })
		box.Press(hw.Left1, hw.Right3)
		var before output.Picture
		for box.Now().Countdown > 0 {
			synctest.Wait()
			before = box.Virtual.Look().Screen
			box.Await(box.Now())
		}
		synctest.Wait()
		reveal := box.Virtual.Look().Screen

		panel := virtual.NewPanel(hw.SSD1306)
		var since []output.Picture
		for _, transfer := range virtual.On(virtual.I2C, box.Virtual.Transfers()) {
			if panel.Write(transfer.Bytes); panel.Screen() == before {
				since = nil
			} else {
				since = append(since, panel.Screen())
			}
		}
		equal(t, "a reveal", reveal != before && len(since) > 1, true)
		for _, picture := range since {
			blank := !slices.ContainsFunc(picture[:], func(page [128]byte) bool { return bytes.Count(page[:], picture[0][:1]) < len(page) })
			if picture != reveal && !blank {
				t.Fatal("part of the reveal was visible before the rest")
			}
		}
	})
}

func TestHiddenNumbersNeverReachTheScreen(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ rules, left, one, other string }{
		// Each pair is so far ahead that the outcomes are the same.
		{"clash", "willpower = 5", "willpower = 60", "willpower = 85"},
		{"spirit", "willpower = 5", "level = 50, intelligence = 25", "willpower = 70.5"},
		{"stances", "psi = 5, hp = 3", "psi = 300, hp = 9", "psi = 500, hp = 77"},
		{"mindscape", "wisdom = 10, psp = 90", "wisdom = 60, psp = 400", "wisdom = 70, psp = 900"},
	} {
		var seen [2]string
		for i, numbers := range []string{c.one, c.other} {
			bubble(t, c.rules+" "+numbers, func(t *testing.T) {
				file := fmt.Sprintf("rules = %q\nleft = {%s}\nright = {hidden = true, %s}", c.rules, c.left, numbers)
				box := tabletest.Start(t, tabletest.Duel(file), tabletest.Seed(3))
				look := func() {
					synctest.Wait()
					public, _ := json.Marshal(box.Now().View(engine.Public))
					seen[i] += fmt.Sprintln(box.Virtual.Look(), string(public))
				}
				tour := func(buttons ...hw.Button) {
					for _, button := range buttons {
						box.Press(button)
						look()
					}
				}
				gm(t, box, "Set a track")
				tour(hw.Next, hw.Next, hw.Next, hw.Back)
				pick(t, box, "New duel")
				tour(hw.OK, hw.Right2, hw.Right2, hw.Right2, hw.Right2, hw.Back, hw.Back, hw.Back)
				for random := seeded(5); !box.View().Over; {
					tour(tabletest.Presses(box.Now().View(engine.Public), random)...)
					for shown := box.Now(); shown.Busy; shown = box.Now() {
						time.Sleep(100 * time.Millisecond)
						look()
					}
				}
			})
		}
		equal(t, c.rules+" looking the same", seen[0] == seen[1], true)
	}
}
