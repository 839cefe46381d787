package install

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"duelbox/internal/appliance/setup"
)

const (
	stockCmdline = "console=serial0,115200 console=tty1 root=PARTUUID=067e19d7-02 rootfstype=ext4 fsck.repair=yes rootwait quiet"
	stockConfig  = "dtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
	imagerRun    = " systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
)

type files = map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func folderWith(t *testing.T, content files) string {
	dir := t.TempDir()
	for name, text := range content {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func cardWith(t *testing.T, extra files) string {
	content := files{"cmdline.txt": stockCmdline + "\n", "config.txt": stockConfig, "kernel8.img": "", "initramfs8": ""}
	maps.Copy(content, extra)
	return folderWith(t, content)
}

func contents(dir string) files {
	found := files{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			found[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return nil
	})
	return found
}

// deb returns a package laid out as deb(5) says.
func deb(name, version string, arch Arch) string {
	tarball := func(name, text string) string {
		var b bytes.Buffer
		zipped := gzip.NewWriter(&b)
		w := tar.NewWriter(zipped)
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))})
		_, _ = w.Write([]byte(text))
		_, _ = w.Close(), zipped.Close()
		return b.String()
	}
	member := func(name, text string) string {
		return fmt.Sprintf("%-48s%-10d`\n%s%s", name, len(text), text, strings.Repeat("\n", len(text)%2))
	}
	control := fmt.Sprintf("Package: %s\nVersion: %s\nArchitecture: %s\n", name, version, arch)
	return "!<arch>\n" + member("debian-binary", "2.0\n") + member("control.tar.gz", tarball("./control", control)) +
		member("data.tar.gz", tarball("./usr/bin/duelbox", "the program"))
}

func release(version string, arches ...Arch) (r Request) {
	for _, arch := range arches {
		r.Packages = append(r.Packages, Package{version, arch, deb("duelbox", version, arch)})
	}
	return r
}

// install returns what was shown.
func install(t *testing.T, dir string, r Request) string {
	t.Helper()
	before := contents(dir)
	plan := must(must(Open(dir)).Plan(r))
	if !maps.Equal(before, contents(dir)) {
		t.Error("the card changed before the plan was applied")
	}
	if err := plan.Apply(t.Context()); err != nil {
		t.Fatal(err)
	}
	return plan.String()
}

func TestACardKeepsTheImagersSettingsAndACopyOfWhatIsEdited(t *testing.T) {
	dir := cardWith(t, files{"cmdline.txt": stockCmdline + imagerRun, "firstrun.sh": "#!/bin/sh\n", "user-data": "#cloud-config\n"})
	before := contents(dir)
	shown := install(t, dir, release("2", ARM64, ARMv6))
	after := contents(dir)
	for name, text := range before {
		if after[name] != text && after[name+".backup-1"] != text {
			t.Errorf("%s is lost", name)
		}
	}
	if !strings.HasPrefix(after["config.txt"], stockConfig) || !strings.Contains(after["config.txt"], "\n[all]\ndtoverlay=\n") {
		t.Errorf("config.txt is\n%s", after["config.txt"])
	}
	for _, want := range []string{"arm64.deb: Duelbox 2", "+ dtparam=spi=on", "install.sh systemd.run_failure_action"} {
		if !strings.Contains(shown, want) {
			t.Errorf("want %q in\n%s", want, shown)
		}
	}
	if last := shown[strings.LastIndex(shown, dir):]; !strings.Contains(last, "cmdline.txt (") {
		t.Errorf("the last change is to %s", last)
	}
	if again := install(t, dir, release("2", ARM64, ARMv6)); again != "" {
		t.Errorf("a second run showed\n%s", again)
	}
}

func TestTheScriptRunsFirstAndLeavesTheCommandLineAsItWas(t *testing.T) {
	runs := regexp.MustCompile(`systemd\.run=\S+`)
	const own, imagers = "systemd.run=/boot/firmware/duelbox-install/install.sh", " systemd.run=/boot/firmware/firstrun.sh"
	for _, c := range []struct{ line, saved, runs string }{
		{stockCmdline, "%s\n", own},
		{stockCmdline, "\uFEFF%s \r\n\r\n", own},
		{stockCmdline + " resize ds=nocloud;i=rpi-imager-1 cfg80211.ieee80211_regdom=GB", "%s", own},
		{stockCmdline + imagerRun, "%s", own + imagers},
		{stockCmdline + strings.Replace(imagerRun, "/boot/", "/boot/firmware/", 1) + " splash", "%s\n", own + imagers},
	} {
		text := withScript(fmt.Sprintf(c.saved, c.line))
		if strings.Count(text, "\n") != 1 || withScript(text) != text || ownArguments.ReplaceAllString(text, "") != c.line+"\n" {
			t.Errorf("%q became %q", c.line, text)
		}
		for _, argument := range []string{"systemd.run_success_action=reboot", "systemd.unit=kernel-command-line.target"} {
			if strings.Count(text, argument) != 1 {
				t.Errorf("want %s once in %q", argument, text)
			}
		}
		// This is what the initramfs of Raspberry Pi OS does.
		if strings.Contains(text, "systemd.run=/boot/firstrun.sh") {
			text = strings.ReplaceAll(text, "/boot/", "/boot/firmware/")
		}
		if got := strings.Join(runs.FindAllString(text, -1), " "); got != c.runs {
			t.Errorf("%q runs %q", c.line, got)
		}
	}
}

func TestANewRequestReplacesThePackagesAndKeepsTheHotspot(t *testing.T) {
	dir, first := cardWith(t, nil), release("1", ARM64, ARMv6)
	first.Hotspot = &setup.Hotspot{Country: "GB", Name: "Bo's table"}
	install(t, dir, first)
	install(t, dir, release("2", ARMv6))
	got := contents(dir)
	if _, stale := got[folder+"arm64.deb"]; stale || got[folder+"armhf.deb"] != deb("duelbox", "2", ARMv6) {
		t.Error("the card does not hold the second package alone")
	}
	if !strings.Contains(got[optionsFile], "\n--name=Bo's table\n") {
		t.Errorf("the options are %q", got[optionsFile])
	}
}

func TestTheBusesFollowTheCardsConfigOrAreLeftToThePi(t *testing.T) {
	dir := cardWith(t, files{"duelbox.toml": "leds.kind = 'plain'"})
	install(t, dir, release("1", ARM64))
	plain := contents(dir)["config.txt"]
	if !strings.Contains(plain, "dtparam=spi=off") {
		t.Errorf("with plain LEDs:\n%s", plain)
	}
	// The same Pi, with its config where no other computer can read it.
	dir = cardWith(t, files{"config.txt": plain})
	if install(t, dir, release("2", ARM64)); contents(dir)["config.txt"] != plain {
		t.Error("an upgrade switched SPI on")
	}
	_, err := must(Open(cardWith(t, files{"duelbox.toml": "\nlisen = 1"}))).Plan(release("1", ARM64))
	wantError(t, err, "duelbox.toml:2")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestA32BitCardTakesOnlyThe32BitPackage(t *testing.T) {
	dir := cardWith(t, files{"kernel7.img": ""})
	_, err := must(Open(dir)).Plan(release("1", ARM64))
	wantError(t, err, "_armhf.deb")
	if shown := install(t, dir, release("1", ARM64, ARMv6)); strings.Contains(shown, "arm64") || !strings.Contains(shown, "armhf") {
		t.Errorf("it showed\n%s", shown)
	}
}

func TestWhatIsNoUsableCardIsRefused(t *testing.T) {
	for want, dir := range map[string]string{
		"no such folder":     filepath.Join(t.TempDir(), "bootfs"),
		"has no config.txt":  t.TempDir(),
		"has no cmdline.txt": folderWith(t, files{"config.txt": "volume = 3"}),
		"names no root=":     cardWith(t, files{"cmdline.txt": "\n"}),
		"several lines":      cardWith(t, files{"cmdline.txt": stockCmdline + "\nsplash"}),
		"read-only overlay":  cardWith(t, files{"cmdline.txt": "overlayroot=tmpfs " + stockCmdline}),
		"11 or older":        folderWith(t, files{"cmdline.txt": stockCmdline, "config.txt": "#hdmi_safe=1\n"}),
	} {
		_, err := Open(dir)
		wantError(t, err, want)
	}
}

func TestTheOneCardIsFound(t *testing.T) {
	stick, card := t.TempDir(), cardWith(t, nil)
	if found := must(Find([]string{stick, card, filepath.Join(stick, "none")})); found.Dir != card {
		t.Errorf("found %s", found.Dir)
	}
	_, err := Find([]string{stick})
	wantError(t, err, "no Raspberry Pi card")
	_, err = Find([]string{card, cardWith(t, nil)})
	wantError(t, err, "name one: "+card)
}

func TestOnlyAWholePackageOfDuelboxForAPiIsTaken(t *testing.T) {
	good, path := deb("duelbox", "1.2", ARM64), filepath.Join(t.TempDir(), "a.deb")
	read := func(content string) (Package, error) {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return ReadPackage(path)
	}
	if p := must(read(good)); p != (Package{"1.2", ARM64, good}) {
		t.Errorf("got %s for %s", p.Version, p.Arch)
	}
	for want, content := range map[string]string{
		"not a .deb":   "<html>Not found</html>",
		"not Duelbox":  deb("vim", "9", ARM64),
		"is for amd64": deb("duelbox", "1", "amd64"),
		"is damaged":   good[:len(good)-8] + "XX" + good[len(good)-6:],
	} {
		_, err := read(content)
		wantError(t, err, want)
	}
	for size := range len(good) - 1 { // The last byte may be padding.
		if _, err := read(good[:size]); err == nil {
			t.Fatalf("it took the first %d bytes of %d", size, len(good))
		}
	}
}

func TestAReleaseFindsItsOwnPackages(t *testing.T) {
	dir := folderWith(t, files{
		"duelbox_9_arm64.deb": deb("duelbox", "9", ARM64), "duelbox_10_arm64.deb": deb("duelbox", "10", ARM64),
		"duelbox_10_armhf.deb": deb("duelbox", "10", ARMv6), "duelbox_10_amd64.deb": deb("duelbox", "10", "amd64"),
	})
	if got := must(PackagesIn(dir, "10")); len(got) != 2 || got[0].Version != "10" || got[1].Arch != ARMv6 {
		t.Errorf("got %d packages, the first of version %s", len(got), got[0].Version)
	}
	_, err := PackagesIn(dir, "")
	wantError(t, err, "several versions")
	_, err = PackagesIn(t.TempDir(), "10")
	wantError(t, err, "--package FILE")
}

func FuzzPackage(f *testing.F) {
	f.Add(deb("duelbox", "1.0", ARM64))
	f.Add(fmt.Sprintf("!<arch>\n%-48s%-10d`\nxz", "control.tar.xz", 2))
	f.Fuzz(func(t *testing.T, content string) {
		p, err := ReadPackage(filepath.Join(folderWith(t, files{"a.deb": content}), "a.deb"))
		if err == nil && (p.content != content || p.Arch != ARM64 && p.Arch != ARMv6) {
			t.Errorf("accepted a package for %q", p.Arch)
		} else if err != nil && !strings.Contains(err.Error(), "a.deb") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// Any card that is accepted is set to run the script, and preparing it again changes nothing.
func FuzzCard(f *testing.F) {
	f.Add(stockCmdline+"\n", stockConfig)
	f.Add("\uFEFF"+stockCmdline+imagerRun+"\r\n", "[pi5]\r\n")
	request := release("1", ARM64)
	f.Fuzz(func(t *testing.T, cmdline, config string) {
		dir := cardWith(t, files{"cmdline.txt": cmdline, "config.txt": config})
		if _, err := Open(dir); err != nil {
			return
		}
		install(t, dir, request)
		if line := contents(dir)["cmdline.txt"]; !strings.Contains(line, scriptFile) || strings.Count(line, "\n") != 1 {
			t.Errorf("the command line is %q", line)
		}
		if again := install(t, dir, request); again != "" {
			t.Errorf("a second run would:\n%s", again)
		}
	})
}
