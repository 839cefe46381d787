package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var (
	update = flag.Bool("update", false, "write the docs' pictures of the pages")
	shots  = flag.String("shots", "", "write a picture of every state that the browser tests check into this `folder`")
)

// patience is how long a page may take over anything, on a slow and busy machine.
const patience = time.Minute

// deliberate is a gap between two taps that is too long for a slip of the finger.
const deliberate = 450 * time.Millisecond

type screen struct{ width, height int64 }

var (
	narrow   = screen{320, 568}
	phone    = screen{390, 844}
	sideways = screen{844, 390}
	tablet   = screen{768, 1024}
	short    = screen{1366, 650}
	laptop   = screen{1366, 768}
	tv       = screen{1280, 720}
)

// The tests share one Chromium, which the first of them starts.
var (
	stopChromium = func() {}
	chromium     = sync.OnceValues(func() (context.Context, error) {
		path, err := exec.LookPath("chromium")
		if err != nil {
			return nil, err
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		browser, _ := chromedp.NewContext(allocator)
		stopChromium = release
		return browser, chromedp.Do(browser)
	})
)

func TestMain(m *testing.M) {
	m.Run()
	stopChromium()
}

// tab is a page in a window, and a profile, of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
	// used is the control that was last worked from the keyboard.
	used string
}

// needsChromium starts a browser test.
func needsChromium(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test drives a real browser, and there is no chromium on PATH")
	}
	t.Parallel()
}

func openTab(t *testing.T, url string, size screen) *tab {
	t.Helper()
	browser, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			// The browser logs each refusal from the box as a network error.
			if err == nil && message.Source != "network" && (message.IsException() || message.Type == "error") {
				t.Errorf("%s: %s", url, message)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	page := &tab{t: t, ctx: ctx}
	page.resize(size)
	page.do(chromedp.Navigate(url))
	return page
}

func runIn[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *tab) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	runIn(p, action)
}

func (p *tab) resize(size screen) { p.do(chromedp.EmulateViewport(size.width, size.height)) }

// until waits for a script's expression to be true.
func (p *tab) until(format string, args ...any) {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for start := time.Now(); !runIn(p, chromedp.Evaluate[bool]("Boolean("+expression+")")); time.Sleep(30 * time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s\nThe page says:\n%s", expression, runIn(p, chromedp.Evaluate[string](`document.body.innerText.replace(/\s+/g, " ")`)))
		}
	}
}

// sees waits for words to show in an element.
func (p *tab) sees(selector, words string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll(%q)].some((node) => node.checkVisibility() &&
		node.innerText.replace(/\s+/g, " ").toLowerCase().includes(%q.toLowerCase()))`, selector, words)
}

// focus waits for a control whose name starts with these words, and gives it the keyboard.
func (p *tab) focus(within, name string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll(%q + " :is(button, input, textarea, select, summary, a)")].some((node) => {
		const name = (node.ariaLabel ?? node.labels?.[0]?.innerText ?? node.innerText).trim();
		if (node.tabIndex < 0 || !(name + " ").replace(/\s+/g, " ").startsWith(%q + " ")) return false;
		if (node.closest("[inert]")) return false;
		node.focus();
		node.select?.();
		return document.activeElement === node;
	})`, within, name)
}

func (p *tab) keys(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// use works a control from the keyboard, once the page has had its last answer.
func (p *tab) use(within, name string) {
	p.t.Helper()
	p.until(`!document.body.dataset.working`)
	if p.used == within+name {
		time.Sleep(deliberate)
	}
	p.used = within + name
	p.focus(within, name)
	p.keys(kb.Enter)
}

// enter types into a field, or picks from a list by its first letters.
func (p *tab) enter(within, name, text string) {
	p.t.Helper()
	p.focus(within, name)
	p.keys(text)
}

// pick chooses from a list.
func (p *tab) pick(within, name, value string) {
	p.t.Helper()
	p.focus(within, name)
	p.until(`(document.activeElement.value = %q, document.activeElement.dispatchEvent(new Event("change", {bubbles: true})))`, value)
}

var controlRoles = []string{"button", "link", "textbox", "searchbox", "spinbutton", "combobox", "checkbox", "DisclosureTriangle", "image", "dialog"}

// check audits the page as it stands: every control has a name for a screen
// reader, nothing spills sideways, and no text has become markup.
func (p *tab) check(name string) {
	p.t.Helper()
	tree, err := chromedp.Call(p.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		p.t.Fatal(err)
	}
	for _, node := range tree.Nodes {
		if node.Ignored || node.Role == nil {
			continue
		}
		role, _ := strconv.Unquote(string(node.Role.Value))
		if slices.Contains(controlRoles, role) && (node.Name == nil || len(node.Name.Value) <= len(`""`)) {
			p.t.Errorf("%s: a %s has no name", name, role)
		}
	}
	if runIn(p, chromedp.Evaluate[bool](`document.documentElement.scrollWidth > innerWidth`)) {
		p.t.Errorf("%s: the page is wider than the screen", name)
	}
	if runIn(p, chromedp.Evaluate[bool](`[...document.querySelectorAll("b")].some((b) => b.textContent.startsWith("Bold"))`)) {
		p.t.Errorf("%s: a name has become markup", name)
	}
	if *shots != "" {
		p.picture(filepath.Join(*shots, name+".png"), chromedp.FullScreenshot(100))
	}
}

// illustrate writes one of the docs' pictures, if asked to.
func (p *tab) illustrate(name string, take chromedp.Action[[]byte]) {
	if *update {
		p.picture(filepath.Join("..", "..", "docs", "img", name+".png"), take)
	}
}

func (p *tab) picture(path string, take chromedp.Action[[]byte]) {
	p.t.Helper()
	p.until(`document.getAnimations().every((animation) => animation.playState === "finished")`)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(path, runIn(p, take), 0o644); err != nil {
		p.t.Fatal(err)
	}
}
