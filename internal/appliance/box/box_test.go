package box_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"duelbox/internal/appliance/box"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func options(dir, listen string) box.Options {
	return box.Options{Board: box.Virtual, Data: dir, Listen: listen, Out: io.Discard, Log: slog.New(slog.DiscardHandler)}
}

// switchOn runs a virtual box until the test ends, and returns the address that it prints.
func switchOn(t *testing.T, dir string) string {
	t.Helper()
	opts, stopped := options(dir, "127.0.0.1:0"), make(chan error)
	printed, out := io.Pipe()
	opts.Out = out
	go func() {
		err := box.Run(t.Context(), opts)
		out.CloseWithError(err)
		stopped <- err
	}()
	t.Cleanup(func() { storetest.Must(t, <-stopped) })
	line, err := bufio.NewReader(printed).ReadString('\n')
	storetest.Must(t, err)
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	_, address, _ := strings.Cut(line, "//")
	return strings.Trim(address, "/\n")
}

func TestThePrintedAddressServesTheBox(t *testing.T) {
	response, err := http.Get("http://" + switchOn(t, t.TempDir()) + "/api/public")
	storetest.Must(t, err)
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), `"choice":["left","right"]`) {
		t.Errorf("a new box shows %s", body)
	}
}

func TestABusyPortOrFolderSaysWhoHasIt(t *testing.T) {
	dir := t.TempDir()
	address := switchOn(t, dir)
	for want, opts := range map[string]box.Options{
		"most likely by another duelbox":   options(t.TempDir(), address),
		"most likely by the installed box": options(dir, "127.0.0.1:0"),
	} {
		if err := box.Run(context.Background(), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestANewerStoreKeepsTheBoxFromStarting(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 1)
	storetest.MarkNewer(t, dir)
	if err := box.Run(context.Background(), options(dir, "127.0.0.1:0")); !errors.Is(err, store.ErrNewer) {
		t.Errorf("got %v", err)
	}
}
