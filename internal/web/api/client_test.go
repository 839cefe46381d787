//go:build linux

package api_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
	"duelbox/internal/web/api"
)

// serve runs a box's side of the socket until the test ends.
func serve(t *testing.T, dir string, st *store.Store) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error, 1)
	box := api.Box{Referee: refereetest.Brief(t, st).Referee}
	go func() { served <- api.Serve(ctx, dir, box) }()
	path := filepath.Join(dir, api.SocketName)
	t.Cleanup(func() {
		stop()
		must(t, <-served)
		if _, err := os.Lstat(path); err == nil {
			t.Error("the socket is still there")
		}
	})
	// A real socket cannot be waited for in a synctest bubble.
	for range 5000 {
		if info, err := os.Stat(path); err == nil && info.Mode() == fs.ModeSocket|0o660 {
			return
		}
		time.Sleep(time.Millisecond)
	}
	t.Fatal("there is no group-writable socket")
}

func add(t *testing.T, dir, name string) (api.Changed, error) {
	c := api.NewClient(dir, api.Write)
	changed, err := api.Post[api.Changed](t.Context(), c, "/api/roster", api.Edit{Named: api.Named{Name: name}})
	return changed, errors.Join(err, c.Close())
}

// leaveSocket leaves what a power cut does: a socket at which nobody listens.
func leaveSocket(t *testing.T, dir string) {
	t.Chdir(dir)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: api.SocketName})
	must(t, err)
	listener.SetUnlinkOnClose(false)
	must(t, listener.Close())
}

func TestCommandsWorkWithOrWithoutABox(t *testing.T) {
	for _, folder := range []string{"d", strings.Repeat("long", 40)} {
		dir := filepath.Join(t.TempDir(), folder)
		must(t, os.Mkdir(dir, 0o700))
		leaveSocket(t, dir)
		_, err := add(t, dir, "Stopped")
		must(t, err)

		st := storetest.Open(t, dir)
		serve(t, dir, st)
		_, err = add(t, dir, "Running")
		must(t, err)
		if !st.HasDuelist("Stopped") || !st.HasDuelist("Running") {
			t.Error("the box lacks a duelist")
		}
		_, err = add(t, dir, "running")
		if problem, ok := errors.AsType[*api.Problem](err); !ok || problem.Status != 400 || problem.Path != "name" {
			t.Error(err)
		}
	}
}

func TestABackupTravelsBetweenBoxes(t *testing.T) {
	from, to := t.TempDir(), t.TempDir()
	storetest.Fill(t, from, 6)
	reader := api.NewClient(from, api.Read)
	var backup bytes.Buffer
	must(t, reader.Download(t.Context(), "/api/backup", nil, &backup))
	must(t, reader.Close())

	st := storetest.Open(t, to)
	serve(t, to, st)
	writer := api.NewClient(to, api.Write)
	done, err := api.Upload[api.Restored](t.Context(), writer, "/api/restore", nil, &backup)
	must(t, errors.Join(err, writer.Close()))
	if done.Duels != 6 || st.NextID() != 7 {
		t.Errorf("got %+v, and the next ID is %d", done, st.NextID())
	}
}

func TestAChangeThatIsNotSavedSaysSo(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	stopped, running := t.TempDir(), t.TempDir()
	storetest.Fill(t, stopped, 0)
	st := storetest.Open(t, running)
	serve(t, running, st)
	storetest.FillCard(t)
	if _, err := add(t, stopped, "Aldric"); !errors.Is(err, store.ErrNotSaved) {
		t.Error(err)
	}
	if changed, err := add(t, running, "Aldric"); err != nil || changed.NotSaving == "" || !st.HasDuelist("Aldric") {
		t.Errorf("got %+v, %v", changed, err)
	}
}

func TestAProtectedFolderCanOnlyBeRead(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	dir := t.TempDir()
	storetest.Fill(t, dir, 1)
	storetest.WriteProtect(t, dir)
	if _, err := add(t, dir, "Aldric"); !errors.Is(err, fs.ErrPermission) {
		t.Error(err)
	}
	c := api.NewClient(dir, api.Read)
	page, err := api.Get[api.Duels](t.Context(), c, "/api/duels", nil)
	if err := errors.Join(err, c.Close()); err != nil || len(page.Duels) != 1 {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestCommandsStartedInOneInstantAllCount(t *testing.T) {
	const commands = 24
	dir := t.TempDir()
	var all sync.WaitGroup
	for i := range commands {
		all.Go(func() {
			// Some let the others use their referee, and then go away.
			c := api.NewClient(dir, []api.Access{api.Write, api.Share}[i%2])
			_, addErr := api.Post[api.Changed](t.Context(), c, "/api/roster", api.Edit{Named: api.Named{Name: storetest.Name(i)}})
			_, listErr := api.Get[api.OpenDuels](t.Context(), c, "/api/duels/open", nil)
			if err := errors.Join(addErr, listErr, c.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if size := storetest.RosterSize(t, storetest.Open(t, dir)); size != commands {
		t.Errorf("the roster has %d duelists", size)
	}
}
