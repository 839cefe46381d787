package display_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

var update = flag.Bool("update", false, "write the contact sheets in testdata; look at them before committing")

// sheet lays scenes out in rows at one pixel to a pixel. On a monitor that is
// about one and a half times the size of the screen.
func sheet(scenes []display.Scene, layout display.Layout) *image.Paletted {
	const across, gap = 5, 4
	cell := image.Pt(128+gap, 64+gap)
	bounds := image.Rect(0, 0, across*cell.X+gap, (len(scenes)+across-1)/across*cell.Y+gap)
	picture := image.NewPaletted(bounds, color.Palette{color.RGBA{70, 80, 110, 255}, color.Black, color.White})
	for i, scene := range scenes {
		frame := new(display.Draw(scene, layout))
		draw.Draw(picture, frame.Bounds().Add(image.Pt(gap+i%across*cell.X, gap+i/across*cell.Y)), frame, image.Point{}, draw.Src)
	}
	return picture
}

func golden(t *testing.T, name string, scenes []display.Scene) {
	for _, layout := range layouts {
		path, got := filepath.Join("testdata", fmt.Sprintf("%s.%s.png", name, layout)), sheet(scenes, layout)
		if *update {
			writePNG(t, path, got)
		}
		want := must(png.Decode(bytes.NewReader(must(os.ReadFile(path))))).(*image.Paletted)
		if !bytes.Equal(got.Pix, want.Pix) {
			changes := filepath.Join(os.TempDir(), "duelbox-"+filepath.Base(path))
			writePNG(t, changes, difference(want, got))
			t.Errorf("%s has changed, as %s shows in red (gone) and green (new); to accept that, run go test ./display -update", path, changes)
		}
	}
}

func writePNG(t *testing.T, path string, picture image.Image) {
	var file bytes.Buffer
	ok(t, png.Encode(&file, picture))
	ok(t, os.WriteFile(path, file.Bytes(), 0o644))
}

// difference dims what two sheets share, and colours the pixels that only one has lit.
func difference(old, now *image.Paletted) image.Image {
	const lit = 2
	both := image.NewRGBA(old.Bounds().Union(now.Bounds()))
	for y := range both.Rect.Dy() {
		for x := range both.Rect.Dx() {
			was, is := old.ColorIndexAt(x, y), now.ColorIndexAt(x, y)
			shade := [...]color.RGBA{{30, 35, 50, 255}, {0, 0, 0, 255}, lit: {110, 110, 110, 255}}[is]
			if was != is && is == lit {
				shade = color.RGBA{0, 255, 0, 255}
			} else if was != is && was == lit {
				shade = color.RGBA{255, 0, 0, 255}
			}
			both.SetRGBA(x, y, shade)
		}
	}
	return both
}

// Each ruleset's sheet has the first step in which each kind of thing happens.
func TestRulesetSheets(t *testing.T) {
	for _, rules := range rulesets.All {
		var scenes []display.Scene
		seen := map[string]bool{}
		for seed := range uint64(12) {
			for _, s := range play(t, example(rules.Name, seed)) {
				known := len(seen)
				for _, e := range s.after.Events {
					title := strings.TrimFunc(string(e.Title), unicode.IsDigit)
					if e.Kind != engine.Rolled || strings.ContainsAny(title, "0123456789") || len(e.Sums) == 1 && e.Sums[0].Label == "location" {
						title = ""
					}
					seen[string(e.Kind)+title] = true
				}
				view := s.waiting[0].View
				seen[fmt.Sprint(view.Over, view.Winner != engine.Undecided, min(view.Turn, 1))] = true
				for _, side := range view.Sides {
					if side.Prompt != nil {
						seen[side.Prompt.Title] = true
					}
				}
				if len(seen) > known {
					scenes = append(scenes, highlights(s, len(scenes) == 0)...)
				}
			}
		}
		golden(t, rules.Name, scenes)
	}
}

// highlights returns a step's scenes, or, unless all are wanted, its resting
// scene, its longer keyframes and its last.
func highlights(s step, all bool) []display.Scene {
	if all {
		return s.scenes()
	}
	scenes := []display.Scene{s.waiting[0]}
	for i, keyframe := range s.keyframes {
		if i == len(s.keyframes)-1 || keyframe.Hold > 250*time.Millisecond {
			scenes = append(scenes, keyframe.Scene)
		}
	}
	return scenes
}

// changed returns a resting scene of a ruleset's example, with changes.
func changed(rules string, change func(*display.Duel)) display.Duel {
	scene := resting(example(rules, 1))
	change(&scene)
	return scene
}

func named(left, right string) display.Duel {
	return changed("clash", func(d *display.Duel) { d.View.Sides[0].Name, d.View.Sides[1].Name = left, right })
}

func realDie(sides int, entry *display.DieEntry) display.Duel {
	return changed("spirit", func(d *display.Duel) {
		d.View.Die, d.DieEntry = &engine.DieView{Seat: engine.Right, Purpose: "exchange", Sides: sides, Real: true}, entry
	})
}

// oddDuels is the states that random play seldom reaches.
func oddDuels(t testing.TB) []display.Scene {
	scenes := []display.Scene{
		named("Éowyn Ångström", "Žofie Müller-Ñ"), named("Łukasz Çağrı", "Øystein Þór"), named("Дмитрий Йорк", "Αλέξανδρος"),
		named("李小龙", "Nguyễn 🐉"), named("Wolfram Maximilian Wumpus III", "Red Abishai"),
		changed("clash", func(d *display.Duel) { d.Seconds, d.View.Sides[1].Bot, d.View.Sides[1].Locked = 9, engine.Master, true }),
		changed("clash", func(d *display.Duel) {
			d.Banner, d.View.Sides[0].Again, d.View.Sides[1].Locked = "not saving", true, true
		}),
		changed("mindscape", func(d *display.Duel) { d.View.Sides[0].Again, d.View.Sides[1].Locked = true, true }),
		realDie(20, &display.DieEntry{Title: "d20 exchange", Keys: [6]string{"1-5", "6-10", "11-15", "16-20"}}),
		realDie(20, &display.DieEntry{Title: "d20 exchange", Keys: [6]string{"16", "17", "18", "19", "20", "back"}}),
		realDie(6, &display.DieEntry{Title: "d6 damage", Keys: [6]string{"1", "2", "3", "4", "5", "6"}}),
		realDie(0, nil),
	}
	for _, rules := range []string{"clash", "stances", "mindscape", "spiritworld"} {
		scenes = append(scenes, changed(rules, func(d *display.Duel) {
			for _, side := range d.View.Sides {
				for i, track := range side.Tracks {
					if track.Style != engine.Tally {
						side.Tracks[i].Value, side.Tracks[i].Full = 888, 999
					}
				}
			}
		}))
	}
	hidden := play(t, example("clash", 2, keys.Values{engine.HiddenKey: keys.Bool(true)}))
	scenes = append(scenes, highlights(hidden[0], false)...)
	scenes = append(scenes, hidden[1].waiting[0])

	d := example("spirit", 1)
	for _, command := range []string{"set left power 7", "undo", "yield right"} {
		before := d.View(engine.Public)
		ok(t, d.Apply("gm "+command))
		scenes = append(scenes, display.Perform(before, d.View(engine.Public))[0].Scene)
	}
	for _, cursor := range []display.Cursor{{At: 4}, {At: 4, Confirm: true}} {
		spoils := resting(d)
		cursor.Options = spoils.View.Sides[0].Prompt.Options
		spoils.Cursor[0] = cursor
		scenes = append(scenes, spoils)
	}
	for _, winner := range []engine.Outcome{engine.Undecided, engine.Draw, engine.RightWins} {
		scenes = append(scenes, changed("spirit", func(d *display.Duel) {
			d.View.Over, d.View.Winner, d.Rematch[0] = true, winner, winner == engine.RightWins
		}))
	}
	return scenes
}

func TestOddDuelSheets(t *testing.T) { golden(t, "odd", oddDuels(t)) }

var access = display.Access{Title: "GM's page", URL: "http://192.168.100.200:65535/gm#K7QD292XM4", Address: "192.168.100.200:65535", Code: "K7QD2-92XM4"}

func rowsOf(lines ...string) []display.Row {
	rows := make([]display.Row, len(lines))
	for i, line := range lines {
		rows[i].Label, rows[i].Value, _ = strings.Cut(line, "=")
	}
	return rows
}

// gmScenes stay upright in either layout.
func gmScenes() []display.Scene {
	rows := rowsOf("Undo", "Disrupt Koreth", "Set a track=...", "Sound=on", "Convention mode=off", "Shut down")
	fault := "config.toml:12: buton is not a key; did you mean button? Fix /boot/firmware/duelbox/config.toml, or delete it to use the defaults."
	return []display.Scene{
		display.Menu{Title: "GM", Rows: rows, At: 1}, display.Menu{Title: "A title that is rather too long", Rows: rows, At: 4},
		display.Dial{Title: "Aldric: Power", Value: "16"}, display.Dial{Title: "Variant", Value: "contest-first"},
		display.Message{Title: "End the duel?", Text: "What it has cost so far reaches the roster.", Hint: "OK: yes  back: no"},
		display.Message{Title: "Bad config", Text: fault}, display.Message{Title: "Bad config", Text: fault, Hint: "next: more"},
		display.Message{Title: "Faces", Text: "Sphinx of black quartz, judge my vow. THE QUICK BROWN FOX JUMPS OVER A LAZY DOG 0123456789 (50%) àéîõüç ÀÉÎÕÜÇ"},
		access, display.TestCard{Controller: "SSD1306"}, display.LampTest{LED: 6, Of: 24}, display.LampTest{LED: 2, Of: 4},
	}
}

// playerScenes are those outside a duel that face the players.
func playerScenes() []display.Scene {
	rows := rowsOf("Willpower=16", "Preset=red-abishai", "Box plays=no", "Saved duelist=Aldric the Unready")
	var leaders display.Leaders
	for i, initials := range strings.Fields("AMY WWW BOB ZED JO KIM LEE MAX NAN OLA") {
		leaders.Rows = append(leaders.Rows, display.Row{Label: initials, Value: fmt.Sprint(12 - i)})
	}
	return []display.Scene{
		display.Setup{Title: "Clash", Sides: [2]display.Menu{{Title: "Aldric", Rows: rows}, {Title: "Red Abishai", Rows: rows, At: 1}}},
		display.Setup{Title: "Spiritworld", Sides: [2]display.Menu{{Title: "Aldric", Rows: rows, At: 3}, {Title: "Ghost"}}, Ready: [2]bool{false, true}},
		display.Lesson{Caption: "Press any button to play."},
		display.Lesson{Caption: "The better pick adds to your roll. The lower total loses Power. At 0 you are out."},
		display.Lesson{Scene: named("Left", "Right"), Caption: "Each beats the next"},
		display.Initials{Seat: engine.Left, Letters: "AMA", At: 1, Streak: 3},
		display.Initials{Seat: engine.Right, Letters: "AMA", Streak: 3, Stay: true},
		display.Leaders{}, display.Leaders{Rows: leaders.Rows[:3]}, leaders,
	}
}

func TestMenuSheets(t *testing.T) { golden(t, "menus", append(gmScenes(), playerScenes()...)) }
