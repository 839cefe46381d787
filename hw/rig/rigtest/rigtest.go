// Package rigtest runs tests on real Linux drivers and systemd under QEMU. ../README.md describes the
// machine and the verbs that its scripts may use.
package rigtest

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

//go:embed verbs.sh
var verbs string

// Arch is a processor that a Pi may have, by its Debian name.
type Arch string

// The rig runs programs for both.
const (
	ARM64 Arch = "arm64"
	ARMv6 Arch = "armhf"
)

// Root returns the folder that holds go.mod.
func Root() string {
	goMod, _ := exec.Command("go", "env", "GOMOD").Output() // a test is always run by the go command
	return filepath.Dir(strings.TrimSpace(string(goMod)))
}

func here(name string) string { return filepath.Join(Root(), "hw", "rig", name) }

// Need skips the test if the rig has not been built, or under -short. In CI a missing rig fails.
func Need(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("the rig is too slow for -short")
	}
	if exec.Command(here("setup"), "--check").Run() != nil {
		stop := t.Skipf
		if os.Getenv("CI") != "" {
			stop = t.Fatalf
		}
		stop("the rig is not built; hw/rig/setup builds it, as root on Debian 12, in about 10 minutes")
	}
}

// Machine is one Pi. Its runs share a folder, which is /mnt inside.
type Machine struct {
	// Dir is the shared folder.
	Dir string
	// Board is 3, 4 or 5. New makes it 4.
	Board int
	// Timeout limits one run. New makes it 5 minutes.
	Timeout time.Duration
	// TV gives it a framebuffer of 640 by 480 pixels, with Linux's text console on it.
	TV bool
	// WiFi gives it NetworkManager and two radios, of which the second is a phone's.
	WiFi bool

	t    testing.TB
	disk string
}

// New returns a machine whose every run starts from a clean disk. It calls Need.
func New(t testing.TB) *Machine {
	t.Helper()
	Need(t)
	return &Machine{Dir: t.TempDir(), Board: 4, Timeout: 5 * time.Minute, t: t}
}

// KeepDisk makes each run from now on a reboot, with the disk as the last one left it.
func (m *Machine) KeepDisk() { m.disk = filepath.Join(m.t.TempDir(), "card.img") }

// command runs a program on the host, and returns its output. The test stops if it fails.
func (m *Machine) command(env []string, name string, args ...string) string {
	m.t.Helper()
	cmd := exec.Command(name, args...)
	var errs bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &errs
	out, err := cmd.Output()
	if err != nil {
		console, _ := os.ReadFile(filepath.Join(m.Dir, ".rig", "console"))
		m.t.Fatalf("%s: %v\n%s%s\nconsole:\n%s", filepath.Base(name), err, out, &errs, bytes.TrimSpace(console))
	}
	return string(out)
}

// Package puts duelbox_VERSION_ARCH.deb in the shared folder, for the verb install_deb, and returns its path.
func (m *Machine) Package(arch Arch, version string) string {
	m.t.Helper()
	name := fmt.Sprintf("duelbox_%s_%s.deb", version, arch)
	if built, ok := packages.Load(name); ok {
		m.Write(name, built.(string))
	} else {
		m.command([]string{"DIST=" + m.Dir, "VERSION=" + version}, filepath.Join(Root(), "systemd", "package"), string(arch))
		packages.Store(name, m.Read(name))
	}
	return filepath.Join(m.Dir, name)
}

// packages has the content of each package that has been built, by its name.
var packages sync.Map

// Card is for taking the card out of the Pi and putting it in a computer. It calls use with a folder
// that holds the boot partition's files, and writes back those that use adds or changes. The disk is
// kept from then on.
func (m *Machine) Card(use func(bootfs string)) {
	m.t.Helper()
	if m.disk == "" {
		m.KeepDisk()
		m.command(nil, "cp", "--sparse=always", strings.TrimSpace(m.command(nil, here("setup"))), m.disk)
	}
	bootfs, partition := m.t.TempDir(), m.disk+"@@1M"
	m.command(nil, "mcopy", "-i", partition, "-s", "::*", bootfs)
	use(bootfs)
	files, _ := filepath.Glob(filepath.Join(bootfs, "*")) // the pattern is well formed
	m.command(nil, "mcopy", slices.Concat([]string{"-i", partition, "-s", "-o"}, files, []string{"::"})...)
}

// Build puts the real program in the shared folder, as ./duelbox. It is built once for each
// architecture, however many tests ask.
func (m *Machine) Build(arch Arch) {
	m.t.Helper()
	program, err := programs[arch]()
	if err == nil {
		err = os.WriteFile(filepath.Join(m.Dir, "duelbox"), program, 0o755)
	}
	if err != nil {
		m.t.Fatal(err)
	}
}

var programs = map[Arch]func() ([]byte, error){
	ARM64: sync.OnceValues(func() ([]byte, error) { return build("arm64") }),
	ARMv6: sync.OnceValues(func() ([]byte, error) { return build("arm") }),
}

func build(goarch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "duelbox-rig")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "duelbox")
	cmd := exec.Command(filepath.Join(Root(), "systemd", "build"), goarch, path)
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building for %s: %w\n%s", goarch, err, out)
	}
	return os.ReadFile(path)
}

// Write puts a file in the shared folder.
func (m *Machine) Write(name, text string) {
	m.t.Helper()
	if err := os.WriteFile(filepath.Join(m.Dir, name), []byte(text), 0o644); err != nil {
		m.t.Fatal(err)
	}
}

// Read returns a file from the shared folder.
func (m *Machine) Read(name string) string {
	m.t.Helper()
	text, err := os.ReadFile(filepath.Join(m.Dir, name))
	if err != nil {
		m.t.Fatal(err)
	}
	return string(text)
}

// Result is what one run left behind.
type Result struct {
	// Output is the script's standard output and standard error.
	Output string
	Bus    BusLog
}

// Run boots the machine and runs script under bash -e, as root in the shared folder, with the verbs
// of verbs.sh as well as the rig's own. The test stops if the script fails.
func (m *Machine) Run(script string) Result {
	m.t.Helper()
	out := m.boot(script, "")
	bus, err := ParseBusLog(m.Read("bus.log"))
	if err != nil {
		m.t.Fatal(err)
	}
	return Result{Output: out, Bus: bus}
}

// CutPowerAt boots the machine, and cuts its power as soon as its console shows text. The test stops
// if it starts normally before that.
func (m *Machine) CutPowerAt(text string) {
	m.t.Helper()
	m.boot("echo the power was never cut; false", text)
}

func (m *Machine) boot(script, cutAt string) string {
	m.t.Helper()
	m.Write("verbs.sh", verbs)
	m.Write("script.sh", "source ./verbs.sh\n"+script)
	env := []string{
		"RIG_BOARD=" + strconv.Itoa(m.Board), "RIG_DISK=" + m.disk, "RIG_CUT_AT=" + cutAt,
		fmt.Sprintf("RIG_TIMEOUT=%.0f", m.Timeout.Seconds()),
	}
	if m.TV {
		env = append(env, "RIG_TV=1")
	}
	if m.WiFi {
		env = append(env, "RIG_WIFI=1")
	}
	return m.command(env, here("run"), m.Dir, filepath.Join(m.Dir, "script.sh"))
}
