package box_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"duelbox/internal/appliance/box"
	"duelbox/internal/store/storetest"
	"duelbox/internal/web/api"
)

// These addresses exist only inside the tests' own network namespaces.
const (
	onLoopback = "http://127.0.0.1:8080"
	onWiFi     = "http://192.0.2.1:8080"
)

// isolated runs the test again in a network namespace of its own, and reports whether this is that run.
func isolated(t *testing.T) bool {
	const inside = "DUELBOX_TEST_NAMESPACE"
	if os.Getenv(inside) != "" {
		ip(t, "link set lo up")
		return true
	}
	if err := exec.Command("unshare", "-Urn", "ip", "link").Run(); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs unshare, ip and user namespaces:", err)
	}
	again := exec.Command("unshare", "-Urn", os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), inside+"=1")
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func ip(t *testing.T, commands ...string) {
	for _, command := range commands {
		if output, err := exec.Command("ip", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Errorf("ip %s: %v: %s", command, err, output)
		}
	}
}

// joinWiFi gives the box the address 192.0.2.1, and returns a phone on that
// network, whose sockets are made by a thread in a second namespace.
func joinWiFi(t *testing.T) *http.Client {
	jobs := make(chan func())
	go func() {
		runtime.LockOSThread() // the thread ends with this goroutine
		for job := range jobs {
			job()
		}
	}()
	onPhone := func(job func()) {
		done := make(chan struct{})
		jobs <- func() {
			defer close(done)
			job()
		}
		<-done
	}
	own, err := os.Open("/proc/thread-self/ns/net")
	storetest.Must(t, err)
	defer own.Close()
	onPhone(func() {
		if err = syscall.Unshare(syscall.CLONE_NEWNET); err == nil {
			ip(t, fmt.Sprintf("link add name phone type veth peer name wlan0 netns /proc/%d/fd/%d", os.Getpid(), own.Fd()),
				"address add 192.0.2.2/24 dev phone", "link set phone up")
		}
	})
	storetest.Must(t, err)
	ip(t, "address add 192.0.2.1/24 dev wlan0", "link set wlan0 up")
	eventually(t, "the link is up", func() bool {
		link, err := net.InterfaceByName("wlan0")
		return err == nil && link.Flags&net.FlagRunning != 0
	})
	return &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(_ context.Context, _, address string) (conn net.Conn, err error) {
		onPhone(func() { conn, err = net.Dial("tcp", address) })
		return conn, err
	}}}
}

func eventually(t *testing.T, what string, is func() bool) {
	t.Helper()
	for start := time.Now(); !is(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("never true:", what)
		}
	}
}

// printout is what a box prints, which it does once it is serving.
type printout chan string

func (p printout) Write(line []byte) (int, error) {
	p <- string(line)
	return len(line), nil
}

// run runs a box until stop is called, and returns what it prints.
func run(t *testing.T, opts box.Options) (printed string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	out := make(printout, 2)
	opts.Out = out
	running.Go(func() {
		defer close(out)
		if err := box.Run(ctx, opts); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	return <-out + <-out, func() {
		cancel()
		running.Wait()
	}
}

// ask makes a request, and returns its status, or 0 if there was no connection, and its body.
func ask(from *http.Client, url, body string, header ...string) (int, string) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := from.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func want(t *testing.T, status int, from *http.Client, url, body string, header ...string) string {
	t.Helper()
	got, text := ask(from, url, body, header...)
	if got != status {
		t.Fatalf("%s: status %d, want %d: %.200s", url, got, status, text)
	}
	return text
}

var thisComputer = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func TestAPhoneGetsInOnlyWhileItIsInvited(t *testing.T) {
	if !isolated(t) {
		return
	}
	phone, opts := joinWiFi(t), options(t.TempDir(), "")
	_, stop := run(t, opts)
	want(t, 0, phone, onWiFi+"/audience", "")
	want(t, http.StatusOK, thisComputer, onLoopback+"/api/box/phones", `{"on":true}`)
	var link api.Link
	storetest.Must(t, json.Unmarshal([]byte(want(t, http.StatusOK, thisComputer, onLoopback+"/api/box/links", `{"seat":"right"}`)), &link))
	if link.URL != onWiFi+"/seat#"+link.Token {
		t.Errorf("the link is %s", link.URL)
	}

	stop()
	_, stop = run(t, opts)
	bearer := []string{"Authorization", "Bearer " + link.Token}
	want(t, http.StatusOK, phone, link.URL, "")
	want(t, http.StatusNoContent, phone, onWiFi+"/api/seat", `{"move":"open-mind"}`, bearer...)
	for path, body := range map[string]string{"/api/roster": "", "/api/backup": "", "/api/box/phones": `{"on":false}`, "/api/box/links": `{"seat":"left"}`} {
		want(t, http.StatusUnauthorized, phone, onWiFi+path, body, bearer...)
	}
	want(t, http.StatusOK, thisComputer, onLoopback+"/api/roster", "")

	stream, err := phone.Get(onWiFi + "/api/seat/events?token=" + link.Token)
	storetest.Must(t, err)
	defer stream.Body.Close()
	want(t, http.StatusOK, thisComputer, onLoopback+"/api/gm/phones", `{"on":false}`)
	_, _ = io.Copy(io.Discard, stream.Body) // this returns once the box has hung up
	want(t, 0, phone, onWiFi+"/api/seat", "", bearer...)
	stop()
	run(t, opts)
	want(t, 0, phone, onWiFi+"/audience", "")
}

func TestAFixedAddressIsServedOnceTheNetworkHasIt(t *testing.T) {
	if isolated(t) {
		run(t, options(t.TempDir(), "192.0.2.1:8080"))
		phone := joinWiFi(t)
		eventually(t, "the pages are served", func() bool {
			status, _ := ask(phone, onWiFi+"/audience", "")
			return status == http.StatusOK
		})
	}
}

func TestBehindATunnelNoRequestIsTrustedForBeingLocal(t *testing.T) {
	opts := options(t.TempDir(), "127.0.0.1:0")
	opts.Config = filepath.Join(t.TempDir(), "config.toml")
	storetest.Must(t, os.WriteFile(opts.Config, []byte(`public_url = "HTTPS://Duel.example.org:443/"`), 0o600))
	printed, _ := run(t, opts)
	local, code, _ := strings.Cut(strings.Fields(printed)[3], "/#")
	if !strings.Contains(printed, "https://duel.example.org/gm#"+code+"\n") {
		t.Fatalf("the box printed %q", printed)
	}
	want(t, http.StatusUnauthorized, thisComputer, local+"/api/roster", "")
	want(t, http.StatusUnauthorized, thisComputer, local+"/api/box/links", `{"seat":"left"}`)
	want(t, http.StatusOK, thisComputer, local+"/seat", "", "Host", "duel.example.org")
	want(t, http.StatusMisdirectedRequest, thisComputer, local+"/seat", "", "Host", "other.example.org")
	// This proxy puts the box's own name in place of the public one.
	want(t, http.StatusNoContent, thisComputer, local+"/api/session", `{"code":"`+code+`"}`, "Origin", "https://duel.example.org")
	want(t, http.StatusForbidden, thisComputer, local+"/api/session", `{"code":"`+code+`"}`, "Origin", "https://other.example.org")
}
