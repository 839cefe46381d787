package rigtest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"duelbox/hw"
	"duelbox/hw/output"
)

// withPackages returns a machine that keeps its disk, with duelbox_VERSION_ARCH.deb to install.
func withPackages(t *testing.T, arch Arch, versions ...string) *Machine {
	m := New(t)
	m.KeepDisk()
	for _, version := range versions {
		m.Package(arch, version)
	}
	return m
}

const installedVerbs = `
pid() { systemctl show -p MainPID --value duelbox; }
as_pi() { setpriv --reuid pi --regid pi --init-groups "$@"; }
# duel prints the public view less whose choice is awaited, which a restart may change.
duel() { local view; view=$(public) && echo "${view#*\"winner\"}"; }
resumes() { [ "$(duel)" = "$(<duel.json)" ]; }
`

func TestTheLifeOfAnInstalledBox(t *testing.T) {
	m := withPackages(t, ARM64, "1", "2")
	m.Write("duel.toml", strings.ReplaceAll(shortClash, "3", "6"))

	r := m.Run(installedVerbs + `
useradd --uid 1000 --user-group --groups gpio,i2c pi
groupdel spi
install_deb duelbox_1_arm64.deb
getent group spi
if duelbox setup </dev/null; then false; fi
if grep i2c /boot/firmware/config.txt; then false; fi
echo y | duelbox setup
grep -x 'dtparam=i2c_arm=on,i2c_arm_baudrate=400000' /boot/firmware/config.txt
duelbox setup </dev/null
sed -i 's/^#layout.*/layout = "facing"/' /etc/duelbox/config.toml
cp /etc/duelbox/config.toml edited.toml
cp duel.toml /boot/firmware
adduser pi spi
systemd-analyze security duelbox | tail -n 1`)
	rating := regexp.MustCompile(`exposure level for duelbox.service: ([\d.]+)`).FindStringSubmatch(r.Output)
	if rating == nil {
		t.Fatalf("no rating in\n%s", r.Output)
	}
	if exposure, _ := strconv.ParseFloat(rating[1], 64); exposure > 2.0 {
		t.Errorf("the unit's exposure is %v, want at most 2.0", exposure)
	}

	r = m.Run(installedVerbs + `
# After a reboot it runs by itself, without root, the duel from the boot partition.
eventually shows Aldric
[ "$(ps -o user= -p "$(pid)")" = duelbox ]

# The watchdog leaves it alone while it waits for its card, for longer than the 10 seconds.
waiting=$(pid)
eventually left_locks
fsfreeze --freeze /
press 16; sleep 17
fsfreeze --unfreeze /
eventually shows '"turn":1'; snap playing
[ "$(pid)" = "$waiting" ]
eventually left_locks
duel >duel.json

# The first user's commands reach it, and a stranger is told how to.
as_pi duelbox roster add Mira willpower=16
as_pi duelbox export --format json | grep -c Aldric
as_pi duelbox doctor
setpriv --reuid 1001 --regid 1001 --clear-groups duelbox roster list 2>&1 | grep 'adduser $USER duelbox'

# The watchdog restarts a hung box into the same duel.
hung=$(pid); kill -STOP "$hung"
replaced() { [[ $(pid) != "$hung" && $(pid) != 0 ]]; }
eventually replaced
eventually resumes

# An upgrade keeps the config, the roster and the duel, which is then played out.
hung=$(pid)
install_deb duelbox_2_arm64.deb
replaced
duelbox version | grep 'duelbox 2 '
cmp edited.toml /etc/duelbox/config.toml
as_pi duelbox roster list | grep Mira
eventually resumes
play_out

# Removal stops it and keeps the data, which the next install finds.
dpkg --purge duelbox
if pgrep -x duelbox; then false; fi
install_deb duelbox_2_arm64.deb
systemctl is-enabled duelbox
as_pi duelbox roster list | grep Mira`)
	if replay(t, r, hw.SSD1306).Snaps["playing"].Screen == (output.Picture{}) {
		t.Error("the service does not light the screen")
	}
}

func TestThe32BitServiceOutlastsABadCard(t *testing.T) {
	m := withPackages(t, ARMv6, "1")
	r := m.Run(installedVerbs + `
# A broken config on the boot partition wins over the installed one, and stops nothing.
printf 'layout = facing\r\n[oled]\r\naddress = 0x3D\r\n' >/boot/firmware/duelbox.toml
plug 0x3d
install_deb duelbox_1_armhf.deb
eventually shows .
journalctl -u duelbox | grep 'duelbox.toml:1'
sleep 1; snap broken
plug

# A fixed address is served once the network has it.
echo 'listen = "192.0.2.7:8080"' >/boot/firmware/duelbox.toml
systemctl restart duelbox
ip address add 192.0.2.7/32 dev lo
eventually curl -fsS -o /dev/null http://192.0.2.7:8080/api/public
rm /boot/firmware/duelbox.toml

# The sandbox can be set up, and the box plays, on a card that is full, and on one that is read-only.
systemctl stop duelbox
cat /dev/zero >/filler || true
systemctl start duelbox
eventually shows .
systemctl stop duelbox
rm /filler
sync; echo u >/proc/sysrq-trigger
eventually grep -q ' / ext4 ro' /proc/mounts
mount -o remount,rw /mnt
systemctl start duelbox
dismiss() { press 6; left_locks; }
eventually dismiss
first_turn
[ "$(systemctl show -p NRestarts --value duelbox)" = 0 ]`)
	if replay(t, r, hw.SSD1306).Snaps["broken"].Screen == (output.Picture{}) {
		t.Error("a broken config leaves the screen dark")
	}
}
