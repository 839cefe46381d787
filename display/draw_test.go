package display_test

import (
	"fmt"
	"image"
	"math/bits"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
	"pgregory.net/rapid"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw/output"
)

// columns returns a frame with only the columns from one to another.
func columns(f output.Picture, from, to int) (part output.Picture) {
	for page := range f {
		copy(part[page][from:to], f[page][from:to])
	}
	return part
}

func ink(f output.Picture) (pixels int) {
	for _, page := range f {
		for _, eight := range page {
			pixels += bits.OnesCount8(eight)
		}
	}
	return pixels
}

func TestNothingOfOneSeatSpillsIntoTheOtherHalf(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom(rulesets.All).Draw(t, "rules").Name
		seat, layout := rapid.IntRange(0, 1).Draw(t, "seat"), rapid.SampledFrom(layouts).Draw(t, "layout")
		odd := changed(rules, func(d *display.Duel) {
			side := &d.View.Sides[seat]
			side.Name = rapid.String().Draw(t, "name") + strings.Repeat("W", rapid.IntRange(0, 40).Draw(t, "more"))
			side.Marks = []engine.Text{engine.Text(rapid.String().Draw(t, "mark"))}
			for i := range side.Tracks {
				side.Tracks[i].Value = rapid.IntRange(-engine.MaxTrack, engine.MaxTrack).Draw(t, "value")
				side.Tracks[i].Full = rapid.IntRange(0, engine.MaxTrack).Draw(t, "full")
			}
		})
		from := 64 * (1 - seat)
		if columns(display.Draw(odd, layout), from, from+64) != columns(display.Draw(resting(example(rules, 1)), layout), from, from+64) {
			t.Fatal("the other half changed")
		}
	})
}

func TestFacingHalvesAreTurnedTowardTheirPlayers(t *testing.T) {
	scene := named("Same", "Same")
	scene.View.Turn = 1 // past the first choice, whose hints differ between the layouts
	upright, facing := new(display.Draw(scene, display.SideBySide)), new(display.Draw(scene, display.Facing))
	for x := range 64 {
		for y := range 64 {
			// The left player's "up" is toward the middle, and its "right" is down the screen.
			if y < 24 && upright.At(x, y) != facing.At(63-y, x) {
				t.Fatalf("the left header's pixel %d, %d is not turned to the left", x, y)
			}
			if facing.At(x, y) != facing.At(127-x, 63-y) {
				t.Fatalf("pixel %d, %d has no twin in the right half", x, y)
			}
		}
	}
}

func TestTheGMsScenesStayUpright(t *testing.T) {
	for _, scene := range gmScenes() {
		if display.Draw(scene, display.Facing) != display.Draw(scene, display.SideBySide) {
			t.Errorf("%T is turned", scene)
		}
	}
}

func TestEachAccentAndLetterShows(t *testing.T) {
	for _, letters := range []string{"aàáâãäåāăą", "EÈÉÊËĒĚĘ", "cçćč", "iìíîï", "oøőœ", "NÑŃŇ", "sßšşș", "lł", "ЕЁИЙЖЩ", "αάβωΩΔ"} {
		seen := map[output.Picture]rune{display.Draw(named("x龙", ""), display.SideBySide): '龙'}
		for _, letter := range letters {
			frame := display.Draw(named("x"+string(letter), ""), display.SideBySide)
			if other, same := seen[frame]; same {
				t.Errorf("%c looks like %c", letter, other)
			}
			seen[frame] = letter
		}
	}
	if display.Draw(named("李小龙", ""), display.SideBySide) != display.Draw(named("Left", "Right"), display.SideBySide) {
		t.Error("a name that cannot be drawn should give way to the seat's")
	}
}

func TestAnyTextCanBeDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, at := rapid.String().Draw(t, "text"), rapid.IntRange(-2, 12).Draw(t, "at")
		rows := make([]display.Row, rapid.IntRange(0, 12).Draw(t, "rows"))
		for i := range rows {
			rows[i] = display.Row{Label: text, Value: text}
		}
		menu := display.Menu{Title: text, Rows: rows, At: at}
		for _, scene := range []display.Scene{
			menu, display.Dial{Title: text, Value: text}, display.Setup{Title: text, Sides: [2]display.Menu{menu, menu}},
			display.Message{Title: text, Text: text, Hint: text, Page: at}, display.Access{URL: text, Address: text, Code: text},
			display.Lesson{Scene: menu, Caption: text}, display.Lesson{Caption: "a" + text}, display.Initials{Letters: text, At: at},
			display.Leaders{Rows: rows}, display.TestCard{Controller: text}, display.LampTest{LED: at, Of: len(rows)},
			changed("clash", func(d *display.Duel) { d.Banner = text }),
		} {
			for _, layout := range layouts {
				if ink(display.Draw(scene, layout)) == 0 {
					t.Fatalf("%T is blank", scene)
				}
			}
		}
	})
}

func TestPages(t *testing.T) {
	for _, c := range []struct {
		lines int
		hint  string
		want  int
	}{{0, "", 1}, {5, "", 1}, {6, "", 2}, {4, "OK", 1}, {5, "OK", 2}, {9, "OK", 3}} {
		if got := display.Pages(display.Message{Text: strings.Repeat("line\n", c.lines), Hint: c.hint}); got != c.want {
			t.Errorf("%d lines with hint %q take %d pages, want %d", c.lines, c.hint, got, c.want)
		}
	}
}

func TestWrappingLosesNoLetter(t *testing.T) {
	// Below the heading, each x is the same pixels wherever it lands.
	body := func(m display.Message) (pixels int) {
		for m.Page = range display.Pages(m) {
			frame := display.Draw(m, display.SideBySide)
			frame[0], frame[1] = [128]byte{}, [128]byte{}
			pixels += ink(frame)
		}
		return pixels
	}
	text := strings.Repeat("xxx xxxxx ", 30) + strings.Repeat("x", 200)
	if got, want := body(display.Message{Text: text}), strings.Count(text, "x")*body(display.Message{Text: "x"}); got != want {
		t.Errorf("the pages have %d pixels lit, want %d", got, want)
	}
}

// scan reads a scene's QR code, with a decoder that shares no code with the encoder.
func scan(scene display.Scene) (string, error) {
	const scale = 4
	square := image.NewGray(image.Rect(0, 0, 64*scale, 64*scale))
	picture := display.Draw(scene, display.Facing)
	for y := range 64 * scale {
		for x := range 64 * scale {
			square.Set(x, y, picture.At(x/scale, y/scale))
		}
	}
	return qr.Decode(square)
}

func TestTheQRCodeReads(t *testing.T) {
	for _, address := range []string{"10.0.0.1:80", "192.168.100.200:65535", "[fd00:1234:5678:9abc:def0:1234:5678:9abc]:8080"} {
		url := fmt.Sprintf("http://%s/gm#K7QD292XM4", address)
		if got, err := scan(display.Access{URL: url}); got != url {
			t.Errorf("read %q (%v), want %q", got, err, url)
		}
	}
}

func TestTheQRCodeHasTwoPixelsAModule(t *testing.T) {
	// The longest IPv4 URL takes a version 3 code, of 29 modules, whose corner marks are 7 wide.
	const margin = (64 - 2*29) / 2
	picture := new(display.Draw(access, display.SideBySide))
	for x := range margin + 2*8 {
		inMark := x >= margin && x < margin+2*7
		if red, _, _, _ := picture.At(x, margin).RGBA(); (red == 0) != inMark {
			t.Fatalf("pixel %d of the corner mark's top edge is wrong", x)
		}
	}
}

func TestShiftedMovesEachTimeAndLosesNothing(t *testing.T) {
	for _, layout := range layouts {
		for i, scene := range append(oddDuels(t), playerScenes()...) {
			frame := display.Draw(scene, layout)
			if display.Shifted(frame, 0) != frame {
				t.Errorf("%s, scene %d: step 0 moved the picture", layout, i)
			}
			for step := 1; step < 5; step++ {
				if moved := display.Shifted(frame, step); moved == display.Shifted(frame, step-1) || ink(moved) != ink(frame) {
					t.Errorf("%s, scene %d: step %d has %d of %d pixels, or did not move", layout, i, step, ink(moved), ink(frame))
				}
			}
		}
	}
}
