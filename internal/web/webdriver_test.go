package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// webDriver is one window of Firefox or WebKit, worked through the W3C WebDriver protocol.
type webDriver struct {
	t *testing.T
	// url is the driver's address, and then its session's.
	url string
}

// object is a piece of the protocol's JSON.
type object = map[string]any

// otherBrowsers has the way to start each browser but Chromium.
var otherBrowsers = map[string]func(*testing.T) *webDriver{
	"firefox": func(t *testing.T) *webDriver {
		firefox := program(t, "firefox-esr")
		return drive(t, program(t, "geckodriver"), nil, object{"moz:firefoxOptions": object{"binary": firefox, "args": []string{"-headless"}}}, "--websocket-port=0")
	},
	"webkit": func(t *testing.T) *webDriver {
		driver := program(t, "WebKitWebDriver")
		env := []string{"DISPLAY=" + virtualDisplay(t)}
		// Compositing is slow without a GPU, but a screenshot can hang without it.
		if *shots == "" {
			env = append(env, "WEBKIT_DISABLE_COMPOSITING_MODE=1")
		}
		return drive(t, driver, env, object{})
	},
}

// program finds a program that a test needs. Only CI insists on having it.
func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("this test drives a real browser, and there is no %s on PATH", name)
	} else if err != nil {
		t.Fatal(err)
	}
	return path
}

// background runs a command until the test ends.
func background(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // a job in the background ignores an interrupt
		_ = command.Wait()
	})
}

// virtualDisplay starts an X server, since WebKit has no headless mode.
func virtualDisplay(t *testing.T) string {
	t.Helper()
	server := exec.Command(program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	background(t, server)
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return ":" + strings.TrimSpace(number)
}

func drive(t *testing.T, driver string, env []string, capabilities object, args ...string) *webDriver {
	t.Helper()
	// WebKit's driver cannot pick a port of its own.
	socket, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	address := socket.Addr().(*net.TCPAddr)
	_ = socket.Close()
	command := exec.Command(driver, append(args, "--port="+strconv.Itoa(address.Port))...)
	command.Env = append(os.Environ(), env...)
	background(t, command)
	d := &webDriver{t, "http://" + address.String()}
	for start := time.Now(); d.try(http.MethodGet, "/status", nil, new(object)) != nil; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("%s does not answer", driver)
		}
	}
	var session struct{ SessionID string }
	d.call(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &session)
	d.url += "/session/" + session.SessionID
	t.Cleanup(func() { _ = d.try(http.MethodDelete, "", nil, new(object)) })
	d.post("/timeouts", object{"script": patience.Milliseconds()})
	return d
}

func (d *webDriver) try(method, path string, body object, value any) error {
	var text []byte
	if body != nil {
		text = encode(body)
	}
	request, err := http.NewRequest(method, d.url+path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %.400s", path, answer.Value)
	}
	return json.Unmarshal(answer.Value, value)
}

func (d *webDriver) call(method, path string, body object, value any) {
	d.t.Helper()
	if err := d.try(method, path, body, value); err != nil {
		d.t.Fatal(err)
	}
}

func (d *webDriver) post(path string, body object) {
	d.t.Helper()
	d.call(http.MethodPost, path, body, new(json.RawMessage))
}

func (d *webDriver) keys(keys string) {
	d.t.Helper()
	const enter = "\uE007"
	var actions []object
	for _, key := range strings.ReplaceAll(keys, kb.Enter, enter) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	d.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

func (d *webDriver) screenshot() (picture []byte) {
	d.t.Helper()
	d.call(http.MethodGet, "/screenshot", nil, &picture)
	return picture
}

// The other tests run in Chromium. This takes each page through its main flow in the other engines.
func TestBrowserMainFlowsIn(t *testing.T) {
	onlyInFullRun(t)
	t.Parallel()
	for name, start := range otherBrowsers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			driver := start(t)
			driver.post("/window/rect", object{"width": tv.width, "height": 900})
			c := newClient(t, Networked)
			address, _ := serveOn(t, anyPort, c.handler)
			page := &tab{t: t, other: driver}
			visit := func(path string) { driver.post("/url", object{"url": "http://" + address + path}) }

			visit("/")
			page.sees("#advice", "Both players")
			page.keys("ej")
			page.sees("#told", "Blasting Will beats")
			page.check(name + "-box")

			visit("/audience")
			page.sees("#stage", "Blasting Will beats")
			page.sees("#chances", "%")
			page.check(name + "-audience")

			visit("/gm#" + c.box.Referee.Token())
			page.box = c.box
			page.use("#tabs", "Roster")
			page.use("#roster", "Add a duelist")
			page.enter(".sheet", "Name", "ann")
			page.enter(".sheet", "Willpower", "16")
			page.check(name + "-sheet")
			page.use(".sheet", "Save")
			page.sees("#roster", "Willpower 16")
			page.until(`!document.querySelector(".sheet")`)
			page.use("#tabs", "Set up")
			page.pick("#setup", "Rules", "spirit")
			page.pick("#setup .left", "Saved duelist", "ann")
			page.pick("#setup .left", "Dice", "table")
			page.sees(".outlook", "ann")
			page.use("#setup", "Start the duel")
			page.roll("ann", "19")
			page.sees("#log", "19 d20 + 16 Power = 35")
			page.enter("#left", "ann's Power", "7"+kb.Enter)
			page.sees("#log", "Power to 7")
			page.use("#toolbar", "Undo")
			page.sees(".undone", "Power to 7")
			page.use("#open", "Put on the box: Left")
			page.use("#now", "Choose for Left")
			page.use(".sheet", "Open Mind")
			page.sees("#left", "Locked in")
			page.check(name + "-gm")

			c.signIn(c.box.Referee.Token())
			_, right := c.phones(1)
			page.box = nil
			visit("/seat#" + right.token)
			page.sees("#controls", "Thrusting Inquiry")
			page.check(name + "-seat")
			page.use("#controls", "Thrusting Inquiry")
			c.rests(3)
			if moves := c.box.Last().Moves; moves != [2]string{"open-mind", "thrusting-inquiry"} {
				t.Errorf("the moves were %q", moves)
			}
		})
	}
}
