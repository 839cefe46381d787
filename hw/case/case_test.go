package casing

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func need(t *testing.T, programs ...string) {
	t.Helper()
	if os.Getenv("CI") == "" || testing.Short() {
		t.Skip("OpenSCAD and PrusaSlicer take most of a minute, so this runs only with CI set and without -short")
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatal(err)
		}
	}
	t.Parallel()
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

func TestEveryPartIsClosedFitsThePrinterAndSlices(t *testing.T) {
	need(t, "openscad", "prusa-slicer")
	folder := t.TempDir()
	run(t, "./build", folder)
	files, _ := filepath.Glob(filepath.Join(folder, "*.stl"))
	if len(files) != 9 {
		t.Fatalf("built %q", files)
	}
	for _, file := range files {
		gcode := file + ".gcode"
		out := run(t, "prusa-slicer", "--datadir", folder, "--info", "--export-gcode", "--output", gcode,
			"--bed-shape", "0x0,220x0,220x220,0x220", "--max-print-height", "220", "--center", "110,110",
			"--layer-height", "0.3", "--filament-density", "1.24", file)
		info := map[string]string{}
		for _, match := range regexp.MustCompile(`(?m)^(\w+) = +(\S+)`).FindAllStringSubmatch(out, -1) {
			info[match[1]] = match[2]
		}
		if info["manifold"] != "yes" || info["number_of_parts"] != "1" || info["min_z"] != "0.000000" {
			t.Errorf("%s is not one closed solid that stands on the bed:\n%s", file, out)
		}
		for _, axis := range []string{"size_x", "size_y", "size_z"} {
			// The rest of the bed is for a skirt.
			if size, err := strconv.ParseFloat(info[axis], 64); err != nil || size > 205 {
				t.Errorf("%s has %s %s", file, axis, info[axis])
			}
		}
		sliced, _ := os.ReadFile(gcode)
		grams := regexp.MustCompile(`; filament used \[g\] = (\S+)`).FindSubmatch(sliced)
		if grams == nil || strings.Contains(out, "warning") {
			t.Fatalf("%s did not slice cleanly:\n%s", file, out)
		}
		t.Logf("%s: %s g", filepath.Base(file), grams[1])
	}
}

func TestNothingCollides(t *testing.T) {
	for name, c := range map[string]struct {
		settings []string
		collides bool
	}{
		"the large OLED and a full-size Pi": {[]string{`oled="large"`, `pi="full"`}, false},
		"the small OLED and a Zero":         {[]string{`oled="small"`, `pi="zero"`}, false},
		"a window that is too small":        {[]string{"large_window=[54,31]"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			need(t, "openscad")
			args := []string{"-o", filepath.Join(t.TempDir(), "overlap.stl"), "-D", `part="collisions"`, "case.scad"}
			for _, setting := range c.settings {
				args = append(args, "-D", setting)
			}
			// OpenSCAD fails when there is nothing to export.
			out, err := exec.Command("openscad", args...).CombinedOutput()
			empty := strings.Contains(string(out), "Current top level object is empty")
			if c.collides != (err == nil) || c.collides == empty || strings.Contains(string(out), "ERROR") {
				t.Errorf("open the part `collisions` to see it: %v\n%s", err, out)
			}
		})
	}
}
