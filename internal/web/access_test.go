package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

var (
	openPaths = []string{"/", "/gm", "/audience", "/assets/gm.js", "/api/public"}
	gmPaths   = []string{
		"/api/gm/session", "/api/gm/forms", "/api/roster", "/api/roster/export", "/api/duels",
		"/api/export?format=text", "/api/export?format=csv", "/api/export?format=json", "/api/backup",
	}
	gmActions = []string{
		"/api/gm/say", "/api/gm/start", "/api/gm/rematch", "/api/gm/switch", "/api/gm/renew", "/api/gm/check", "/api/gm/odds",
		"/api/roster", "/api/roster/edit", "/api/roster/pass", "/api/roster/import", "/api/restore",
	}
)

func TestLoopbackNeedsNoToken(t *testing.T) {
	c := newClient(t, Loopback)
	for _, path := range append(openPaths, gmPaths...) {
		wantStatus(t, c.get(path), http.StatusOK)
	}
}

func TestOnANetworkOnlyTheAudienceIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		local := newClient(t, Networked)
		for _, c := range []*client{local, local.from(aPhone)} {
			for _, path := range openPaths {
				wantStatus(t, c.get(path), http.StatusOK)
			}
			for _, path := range append(gmPaths, "/api/gm/events", "/api/duels/1") {
				wantStatus(t, c.get(path), http.StatusUnauthorized)
			}
			for _, path := range gmActions {
				wantStatus(t, c.post(path, struct{}{}), http.StatusUnauthorized)
			}
			if !c.listen("/api/audience/events").isOpen() {
				t.Error("the audience's stream is closed")
			}
			wantStatus(t, c.signIn(c.box.Referee.Token()), http.StatusNoContent)
			for _, path := range gmPaths {
				if w := c.get(path); w.Code != http.StatusOK || strings.Contains(w.Body.String(), c.box.Referee.Token()) {
					t.Errorf("%s: status %d, or it holds the token", path, w.Code)
				}
			}
		}
	})
}

func TestWhoHasTheVirtualButtons(t *testing.T) {
	local := newClient(t, Networked)
	gm, actual := local.from(aPhone), local.from(thisMachine)
	gm.signIn(local.box.Referee.Token())
	board := boxOf(local.box)
	board.Virtual = nil
	actual.handler = Handler(board, Loopback)
	for c, status := range map[*client]int{
		local: http.StatusNoContent, gm: http.StatusNoContent,
		local.from(aPhone): http.StatusUnauthorized, actual: http.StatusNotFound,
	} {
		wantStatus(t, c.post("/api/box/buttons", presses{}), status)
		wantStatus(t, c.post("/api/box/opponent", map[string]string{"seat": "right"}), status)
		if page := c.get("/").Body.String(); strings.Contains(page, "<canvas") != (status == http.StatusNoContent) {
			t.Errorf("with the status %d, the front page is %s", status, page)
		}
		if status != http.StatusNoContent {
			wantStatus(t, c.get("/api/box/events"), status)
		}
	}
}

func TestTheCodeMayBeTypedLoosely(t *testing.T) {
	for _, typed := range []string{"K10V7Q1D9X", "k10v7-q1d9x", " K1 0V7 Q1D 9X ", "klou7-qid9x"} {
		if got := referee.SpelledCode(typed); got != "K10V7Q1D9X" {
			t.Errorf("%q is read as %q", typed, got)
		}
	}
}

func TestGuessingIsLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Networked).from(aPhone)
		code := gm.box.Referee.Token()
		wantStatus(t, gm.signIn(code), http.StatusNoContent)

		guesser := gm.from(aPhone)
		for range peerGuesses {
			wantStatus(t, guesser.signIn(""), http.StatusUnauthorized)
		}
		for range 100 {
			wantStatus(t, guesser.signIn(code), http.StatusTooManyRequests)
		}
		wantStatus(t, gm.from("192.0.2.11:1").signIn(code), http.StatusNoContent)

		for n := range allGuesses - peerGuesses {
			wantStatus(t, gm.from(fmt.Sprintf("192.0.2.%d:1", 100+n)).signIn("wrong"), http.StatusUnauthorized)
		}
		wantStatus(t, gm.from("192.0.2.12:1").signIn(code), http.StatusTooManyRequests)
		wantStatus(t, gm.get("/api/gm/forms"), http.StatusOK)

		time.Sleep(peerGuessEvery)
		wantStatus(t, guesser.signIn(code), http.StatusNoContent)
	})
}

func TestTheCodeIsNoSession(t *testing.T) {
	c := newClient(t, Networked)
	c.cookies = []*http.Cookie{{Name: sessionCookie, Value: c.box.Referee.Token()}}
	wantStatus(t, c.get("/api/gm/session"), http.StatusUnauthorized)
}

func TestRenewingEndsSessionsAndStreams(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Networked, tabletest.Duel(spiritDuel))
		player, old := gm.from(aPhone), gm.box.Referee.Token()
		gm.signIn(old)
		player.signIn(old)
		theirs, theirBox, localBox := player.listen("/api/gm/events"), player.listen("/api/box/events"), gm.listen("/api/box/events")

		wantStatus(t, gm.post("/api/gm/renew", nil), http.StatusOK)
		if theirs.isOpen() || theirBox.isOpen() || !localBox.isOpen() {
			t.Error("only the streams that needed the old code should have ended")
		}
		wantStatus(t, player.get("/api/roster"), http.StatusUnauthorized)
		wantStatus(t, player.signIn(old), http.StatusUnauthorized)
		wantStatus(t, gm.get("/api/roster"), http.StatusOK)

		// The box's own buttons renew it behind the server's back.
		stream := gm.listen("/api/gm/events")
		stream.take()
		if err := gm.box.Referee.RenewToken(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got := stream.take(); got != "" || stream.isOpen() {
			t.Errorf("an old session's stream goes on: %s", got)
		}
	})
}

func TestOtherSitesCanDoNothing(t *testing.T) {
	c := newClient(t, Loopback)
	for header, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "http://other.example"} {
		for _, path := range append(gmActions, "/api/session", "/api/box/buttons", "/api/box/opponent") {
			r := c.request(t.Context(), http.MethodPost, path, []byte("{}"))
			r.Header.Set(header, value)
			wantStatus(t, c.do(r), http.StatusForbidden)
		}
	}
	for _, path := range []string{"/", "/gm"} {
		if policy := c.get(path).Header().Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestBorrowedNamesAreRefused(t *testing.T) {
	c := newClient(t, Loopback)
	name, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	name = strings.TrimSuffix(name, ".local")
	for status, hosts := range map[int][]string{
		http.StatusOK:                 {"localhost", "LOCALHOST:8080", "192.0.2.1", "[::1]:8080", "[::1]", name + ":80", name + ".local", name + ".local.:80"},
		http.StatusMisdirectedRequest: {"", "other.example", "localhost.other.example:8080", "127.0.0.1.other.example", name + ".other.example", "x" + name + ".local"},
	} {
		for _, host := range hosts {
			r := c.request(t.Context(), http.MethodGet, "/api/public", nil)
			r.Host = host
			if got := c.do(r).Code; got != status {
				t.Errorf("host %q: status %d, want %d", host, got, status)
			}
		}
	}
}

func TestServeTrustsLoopbackAndStopsWithItsContext(t *testing.T) {
	socket, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	box := boxOf(tabletest.Start(t))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := make(chan error)
	go func() { stopped <- Serve(ctx, socket, box) }()
	response, err := http.Get("http://" + socket.Addr().String() + "/api/gm/events")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	cancel()
	if err := <-stopped; err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("status %d, and Serve returned %v", response.StatusCode, err)
	}
	for address, want := range map[string]bool{"[::1]:80": true, "0.0.0.0:80": false, "[::]:80": false, "192.0.2.1:80": false} {
		if isLoopback(address) != want {
			t.Errorf("isLoopback(%q) is not %v", address, want)
		}
	}
}
