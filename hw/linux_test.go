//go:build linux

package hw

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeClass makes a folder like one in /sys/class, from each device's files as "name=text|name=text".
func fakeClass(t *testing.T, devices map[string]string) string {
	class := t.TempDir()
	for device, files := range devices {
		for file := range strings.SplitSeq(files, "|") {
			name, text, _ := strings.Cut(file, "=")
			path := filepath.Join(class, device, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text+"\n"), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return class
}

func TestEachPadHasAPortOfItsOwn(t *testing.T) {
	const (
		encoder = "id/vendor=16c0|id/product=05e1|phys=usb-1.2/input0|modalias=input:b0003v16C0p05E1e0101-e0,1,3,4,k120,121,ra0,1,m4,lsfw"
		radio   = "id/vendor=054c|id/product=09cc|id/bustype=0005|phys=b8:27|modalias=input:b0005v054Cp09CCe8100-e0,1,3,k130,131,ra0,1,mlsfw|uniq="
	)
	var got []string
	for _, pad := range findPads(fakeClass(t, map[string]string{
		"event0/device":  "id/vendor=046d|id/product=c31c|phys=usb-1.3/input0|modalias=input:b0003v046DpC31Ce0110-e0,1,4,11,14,k71,72,F0,ram4,l0,1,2,sfw",
		"event1/device":  "modalias=input:b0000v0000p0000e0000-e0,5,11,kramlsfw6,",
		"event2/device":  radio + "aa:01",
		"event3/device":  radio + "aa:02",
		"event9/device":  encoder,
		"event10/device": encoder,
	})) {
		got = append(got, fmt.Sprint(pad.Path, " ", pad.Port, " ", pad.Gamepad))
	}
	if want := []string{
		"/dev/input/event0 046d:c31c at usb-1.3/input0 false",
		"/dev/input/event2 054c:09cc at aa:01 true",
		"/dev/input/event3 054c:09cc at aa:02 true",
		"/dev/input/event9 16c0:05e1 at usb-1.2/input0 true",
		"/dev/input/event10 16c0:05e1 at usb-1.2/input0 #2 true",
	}; !slices.Equal(got, want) {
		t.Errorf("found\n%s", strings.Join(got, "\n"))
	}
}

func TestOnlyAFramebufferThatCanShowThePictureIsATV(t *testing.T) {
	found := findFramebuffers(fakeClass(t, map[string]string{
		"fb0":   "modes=U:1920x1080p-0\nU:720x480p-0|stride=3840|bits_per_pixel=16",
		"fb1":   "modes=U:8x8p-0|stride=16|bits_per_pixel=16", // a Sense HAT
		"fb2":   "modes=U:128x64p-0|stride=16|bits_per_pixel=1",
		"fbcon": "rotate=0",
	}))
	if len(found) != 1 || found[0].String() != "/dev/fb0, 1920 x 1080" || found[0].Stride != 3840 || found[0].Depth != 16 {
		t.Errorf("found %#v", found)
	}
}

// ErrNoHeader is what starts the virtual board.
func TestAHeaderThatIsNotReadyIsNotTakenForNone(t *testing.T) {
	for name, c := range map[string]struct {
		chips chipSurvey
		none  bool
	}{
		"a laptop":                       {chipSurvey{}, true},
		"a laptop with root's own chips": {chipSurvey{refusal: fs.ErrPermission}, true},
		"a Pi before udev":               {chipSurvey{onPi: true, refusal: fs.ErrPermission}, false},
		"a Pi with no chips yet":         {chipSurvey{onPi: true}, false},
		"only another chip is ready":     {chipSurvey{gpioGroup: true, opened: true, refusal: fs.ErrPermission}, false},
	} {
		if err := c.chips.explain("nothing"); errors.Is(err, ErrNoHeader) != c.none {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAWatchFollowsAFolderThatAppearsLater(t *testing.T) {
	dev := t.TempDir()
	input := filepath.Join(dev, "input")
	watch, err := watchDevices(dev, input)
	if err != nil {
		t.Fatal(err)
	}
	defer watch.Close()
	for _, folder := range []string{input, filepath.Join(input, "event0")} {
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		<-watch.Changed()
	}
}
