//go:build unix

package storetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// Alone runs a top-level test again in a process of its own, since a staged
// fault holds for a whole process. It returns true only in that process.
func Alone(t *testing.T) bool {
	t.Helper()
	const marker = "DUELBOX_TEST_ALONE"
	if os.Getenv(marker) == t.Name() {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"="+t.Name())
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

// FillCard makes the kernel refuse every write to a file, until there is room
// again. The test must be Alone.
func FillCard(t *testing.T) (makeRoom func()) {
	t.Helper()
	var was syscall.Rlimit
	Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was))
	Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: was.Max}))
	makeRoom = func() { Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was)) }
	t.Cleanup(makeRoom)
	return makeRoom
}

// Nobody is the ID of a user and a group who own nothing.
const Nobody = 65534

// WriteProtect makes a test's own TempDir and its files read-only, until they
// are writable again. The test must be Alone, since root has to stop being root.
func WriteProtect(t *testing.T, dir string) (allow func()) {
	t.Helper()
	chmod := func(folder, file os.FileMode) {
		entries, err := os.ReadDir(dir)
		Must(t, err)
		for _, entry := range entries {
			Must(t, os.Chmod(filepath.Join(dir, entry.Name()), file))
		}
		Must(t, os.Chmod(dir, folder))
	}
	Must(t, os.Chmod(filepath.Dir(dir), 0o755))
	chmod(0o555, 0o444)
	user := os.Geteuid()
	if user == 0 {
		Must(t, syscall.Seteuid(Nobody))
	}
	allow = func() {
		Must(t, syscall.Seteuid(user))
		chmod(0o700, 0o600)
	}
	t.Cleanup(allow)
	return allow
}
