package rigtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/internal/appliance/install"
	"duelbox/internal/appliance/setup"
	"duelbox/internal/table/tabletest"
)

// prepare does what `duelbox install BOOTFS --package FILE --yes` does.
func prepare(t *testing.T, bootfs, file string, hotspot *setup.Hotspot) {
	t.Helper()
	deb, err := install.ReadPackage(file)
	must(t, err)
	card, err := install.Open(bootfs)
	must(t, err)
	plan, err := card.Plan(install.Request{Packages: []install.Package{deb}, Hotspot: hotspot})
	must(t, err)
	must(t, plan.Apply(t.Context()))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// edit changes a file on the boot partition, or makes it.
func edit(t *testing.T, bootfs, name string, change func(string) string) {
	t.Helper()
	path := filepath.Join(bootfs, name)
	text, _ := os.ReadFile(path)
	must(t, os.WriteFile(path, []byte(change(string(text))), 0o644))
}

func becomes(text string) func(string) string { return func(string) string { return text } }

var longClash = strings.ReplaceAll(shortClash, "3", "30")

const cardVerbs = `
log=/boot/firmware/duelbox-install.log
# tidied succeeds if the install has left nothing but its log and its copies.
tidied() { ! grep systemd /proc/cmdline /boot/firmware/cmdline.txt && [ ! -e /boot/firmware/duelbox-install ]; }
# leave_self_test succeeds if the self-test has the buttons until back is pressed twice.
leave_self_test() {
  eventually shows .
  if left_locks; then false; fi
  left_it() { press 4 && [ ! -e /var/lib/duelbox/self-test ]; }
  [ -e /var/lib/duelbox/self-test ]
  eventually left_it
}
`

func TestACardIsInstalledThroughPowerCutsAndThenUpgraded(t *testing.T) {
	m := New(t)
	m.Card(func(bootfs string) {
		edit(t, bootfs, "duel.toml", becomes(longClash))
		prepare(t, bootfs, m.Package(ARM64, "1"), nil)
	})
	m.CutPowerAt("Unpacking duelbox")
	m.CutPowerAt("Setting up duelbox")
	m.Run(installedVerbs + cardVerbs + `
grep 'DONE: duelbox 1 ' $log
tidied
cmp /boot/firmware/cmdline.txt{,.backup-1}
leave_self_test
shows Aldric
first_turn
duelbox doctor
duelbox roster add Mira willpower=16
eventually left_locks
duel >duel.json
echo '# mine' >>/etc/duelbox/config.toml

# As on Raspberry Pi OS 13, where cloud-init applies the Imager's settings in a normal start.
mkdir /etc/cloud; touch /etc/cloud/cloud.cfg
printf '%s\n' [Unit] 'ConditionPathExists=!/etc/cloud/cloud-init.disabled' Before=rig-script.service \
  [Service] Type=oneshot 'ExecStart=touch /etc/cloud/applied' >/etc/systemd/system/cloud-final.service
ln -s ../cloud-final.service /etc/systemd/system/multi-user.target.wants`)

	// A package that the card has damaged leaves the old version playing.
	m.Card(func(bootfs string) {
		prepare(t, bootfs, m.Package(ARM64, "2"), nil)
		edit(t, bootfs, "duelbox-install/arm64.deb", func(deb string) string { return deb[:len(deb)/2] })
	})
	m.Run(installedVerbs + cardVerbs + `
grep 'FAILED: The package was not installed' $log
tidied
duelbox version | grep 'duelbox 1 '
eventually resumes
rm /etc/cloud/applied`)

	m.Card(func(bootfs string) { prepare(t, bootfs, m.Package(ARM64, "2"), nil) })
	m.Run(installedVerbs + cardVerbs + `
grep 'DONE: duelbox 2 ' $log
tidied
eventually resumes
duelbox roster list | grep Mira
grep -x '# mine' /etc/duelbox/config.toml
ls /etc/cloud/{applied,cloud-init.disabled}
eventually left_locks`)
}

// imagerScript ends as the Imager's firstrun.sh does, once the initramfs has edited it.
const imagerScript = `#!/bin/sh
echo tavern >/etc/hostname
rm -f /boot/firmware/firstrun.sh
sed -i 's| systemd\.[^ ]*||g' /boot/firmware/cmdline.txt
exit 0
`

func TestAnImagersCardBecomesABoxWithAHotspot(t *testing.T) {
	m := New(t)
	m.WiFi = true
	network := display.WiFi{Name: "Bo's table", Password: "pit fiend; $HOME"}
	showCode, shutDown := menuPaths(t, network)
	m.Card(func(bootfs string) {
		edit(t, bootfs, "firstrun.sh", becomes(imagerScript))
		edit(t, bootfs, "cmdline.txt", func(line string) string {
			return strings.TrimSpace(line) + " systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
		})
		edit(t, bootfs, "duel.toml", becomes(longClash))
		prepare(t, bootfs, m.Package(ARMv6, "1"), &setup.Hotspot{Country: "gb", Name: network.Name, Password: network.Password})
		// The rig has no initramfs, so this is done for it.
		edit(t, bootfs, "cmdline.txt", func(line string) string { return strings.ReplaceAll(line, "/boot/", "/boot/firmware/") })
	})
	r := m.Run(cardVerbs + `
grep DONE $log
tidied
if grep -r 'pit fiend' /boot/firmware; then false; fi
[ "$(</proc/sys/kernel/hostname)" = tavern ]
grep ieee80211_regdom=GB /proc/cmdline
leave_self_test
shows Aldric
first_turn
eventually left_locks

phone_join "Bo's table" 'pit fiend; $HOME'
link=$(duelbox duel link 1 right)
[[ $link == http://10.42.0.1:8080/*#* ]]
phone curl -fsS "${link%#*}" | grep -i '<html'
phone curl -fsS -H "Authorization: Bearer ${link#*#}" http://10.42.0.1:8080/api/seat | grep -c Aldric

` + showCode + `; sleep 1; snap code; press 4; press 4
shut_down() { ` + shutDown + `; }
ends_in_poweroff shut_down`)
	if !isCodeFor(network, replay(t, r, hw.SSD1306).Snaps["code"].Screen) {
		t.Error("the menu does not show the code for the hotspot")
	}
}

// isCodeFor allows for the picture's shifting against burn-in.
func isCodeFor(network display.WiFi, screen output.Picture) bool {
	for shift := range 16 {
		if screen == display.Shifted(display.Draw(network, display.SideBySide), shift) {
			return true
		}
	}
	return false
}

// menuPaths finds the presses that show the hotspot's code and that shut the box down, by trying each
// line of the menu on a virtual box in the same state.
func menuPaths(t *testing.T, network display.WiFi) (showCode, shutDown string) {
	script := func(buttons []hw.Button) string {
		var presses []string
		for _, button := range buttons {
			presses = append(presses, fmt.Sprint("press ", hw.DefaultConfig().Pins[button], " 0.15"))
		}
		return strings.Join(presses, "; ")
	}
	for line := 0; shutDown == "" || showCode == ""; line++ {
		if line > 30 {
			t.Fatal("the menu lacks the hotspot's code, or a way to shut down")
		}
		synctest.Test(t, func(t *testing.T) {
			off := make(chan bool, 1)
			box := tabletest.Start(t, tabletest.Duel(longClash), func(_ *tabletest.Box, o *tabletest.Options) {
				o.WiFi = network
				o.PowerOff = func() error { off <- true; return nil }
			})
			box.Press(hw.Left1, hw.Right1+1)
			box.Rest()
			box.Press(hw.Left1)
			path := slices.Concat([]hw.Button{hw.OK}, slices.Repeat([]hw.Button{hw.Next}, line), []hw.Button{hw.OK})
			if box.Press(path...); isCodeFor(network, box.Virtual.Look().Screen) {
				showCode = script(path)
			}
			if box.Press(hw.OK, hw.OK); len(off) > 0 {
				shutDown = script(append(path, hw.OK, hw.OK))
			}
		})
	}
	return showCode, shutDown
}
