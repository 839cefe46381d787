package web

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

var (
	update = flag.Bool("update", false, "write the docs' pictures of the pages")
	shots  = flag.String("shots", "", "write a picture of every state that the browser tests check into this `folder`")
)

// patience is how long a page may take over anything, on a slow and busy machine.
const patience = time.Minute

// deliberate is a gap between two taps on one control that a page does not take for a slip of the finger.
const deliberate = 450 * time.Millisecond

// fullRun adds what takes too long for every day. Without it, Chromium takes each page through its main journey.
// The docs' pictures come from all the tests, so asking for pictures also makes a full run.
func fullRun() bool { return os.Getenv("CI") != "" && !testing.Short() || *update || *shots != "" }

func onlyInFullRun(t *testing.T) {
	t.Helper()
	if !fullRun() {
		t.Skip("this slow test runs only when the environment variable CI is set, and without -short")
	}
}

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

// chromiumProgram is Chromium without its own windows, which would take most of the tests' time.
const chromiumProgram = "chromium-headless-shell"

// The tests share one Chromium, which the first of them starts.
var (
	stopChromium = func() {}
	chromium     = sync.OnceValues(func() (context.Context, error) {
		path, err := exec.LookPath(chromiumProgram)
		if err != nil {
			return nil, err
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			// Without a GPU, painting the frames of an animation costs more than all else that a page does.
			chromedp.Flag("force-prefers-reduced-motion", true))
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		browser, _ := chromedp.NewContext(allocator)
		stopChromium = release
		return browser, chromedp.Do(browser)
	})
)

const testsPerCore = 4

func TestMain(m *testing.M) {
	// A browser test mostly waits for the box's countdowns, so several can share a core. The command line overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(testsPerCore*runtime.GOMAXPROCS(0)))
	m.Run()
	stopChromium()
}

// tab is a page in a window, and a profile, of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
	// other is set in place of ctx in Firefox and WebKit, where only the steps that need no chromedp work.
	other *webDriver
	// box is set for a GM's page, whose controls are then used only once it shows its duel's latest step.
	box *tabletest.Box
	// tapped is when a control was last tapped, or worked with Enter.
	tapped time.Time
}

// needsChromium starts a browser test.
func needsChromium(t *testing.T) {
	t.Helper()
	program(t, chromiumProgram)
	t.Parallel()
}

// keepToasts notes each message, since one may fade before a busy machine has looked at it.
const keepToasts = `window.toasts = [];
	new MutationObserver((changes) => changes.forEach(({target, addedNodes: [text]}) => target.id === "toast" && text && toasts.push(text.data)))
		.observe(document, {childList: true, subtree: true})`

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
	page.beforeEachPage(keepToasts)
	page.do(chromedp.Navigate(url))
	return page
}

// openGM opens the GM's page of a box that is served at url.
func (c *client) openGM(t *testing.T, url string, size screen) *tab {
	t.Helper()
	page := openTab(t, url+"/gm", size)
	page.box = c.box
	return page
}

// beforeEachPage runs a script before those of any page that the tab loads from now on.
func (p *tab) beforeEachPage(script string) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		return err
	}))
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

// tryScript returns the value of a script's expression, or of its promise.
func tryScript[T any](p *tab, expression string) (value T, err error) {
	if p.other != nil {
		err = p.other.try(http.MethodPost, "/execute/sync", object{"script": "return (" + expression + ")", "args": []string{}}, &value)
		return value, err
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func evaluate[T any](p *tab, expression string) T {
	p.t.Helper()
	value, err := tryScript[T](p, expression)
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// watch is a script that tries a condition at each change to the page, and says after a second at most whether it holds.
const watch = `new Promise((answer, fail) => {
	const end = performance.now() + 1000;
	const stop = () => (observer.disconnect(), clearInterval(timer));
	const look = () => {
		try {
			const holds = Boolean(%s);
			if (holds || performance.now() > end) stop(), answer(holds);
		} catch (error) {
			stop(), fail(error);
		}
	};
	const observer = new MutationObserver(look), timer = setInterval(look, 200);
	observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
	look();
})`

// until waits for a script's expression to be true.
func (p *tab) until(format string, args ...any) {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		// A page that is loading afresh has nowhere to run a script yet.
		holds, err := tryScript[bool](p, fmt.Sprintf(watch, expression))
		if holds {
			return
		}
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s (%v)\nThe page says:\n%s", expression, err, evaluate[string](p, `document.body.innerText.replace(/\s+/g, " ")`))
		}
	}
}

// settle waits until the page has had the answer to its last command, and has been
// told what came of it. The two travel on different connections, in either order.
func (p *tab) settle() {
	p.t.Helper()
	p.until(`!document.body.dataset.working`)
	for start := time.Now(); p.box != nil; time.Sleep(10 * time.Millisecond) {
		var shown referee.At
		text, err := tryScript[string](p, `import("/assets/live.js").then(({live}) => live.state?.gm.at ?? "0.0")`)
		if err == nil && shown.UnmarshalText([]byte(text)) == nil {
			if d := p.box.Referee.Now().Find(shown.Duel); shown.Duel == 0 || d == nil || d.At() == shown {
				return
			}
		}
		if time.Since(start) > patience {
			p.t.Fatalf("the page stays at step %s (%v)", text, err)
		}
	}
}

// sees waits for words to show in an element.
func (p *tab) sees(selector, words string) {
	p.t.Helper()
	if selector == "#toast" {
		p.until(`toasts.splice(0, 1 + toasts.findIndex((text) => text.toLowerCase().includes(%q.toLowerCase()))).length`, words)
		return
	}
	p.until(`[...document.querySelectorAll(%q)].some((node) => node.checkVisibility() &&
		node.innerText.replace(/\s+/g, " ").toLowerCase().includes(%q.toLowerCase()))`, selector, words)
}

// focus waits for a control whose name starts with these words, and gives it the keyboard.
func (p *tab) focus(within, name string) {
	p.t.Helper()
	p.settle()
	p.until(`[...document.querySelectorAll(%q + " :is(button, input, textarea, select, summary, a)")].some((node) => {
		const name = (node.ariaLabel ?? node.labels?.[0]?.innerText ?? node.innerText).trim();
		if (node.tabIndex < 0 || !(name + " ").replace(/\s+/g, " ").startsWith(%q + " ")) return false;
		if (node.closest("[inert]")) return false;
		node.focus();
		node.select?.();
		return document.activeElement === node;
	})`, within, name)
}

// keys types as a person would. A page ignores a quick second tap on a control, so an Enter that
// would be one waits for a deliberate gap. After an Enter, keys waits for the page's answer.
func (p *tab) keys(keys string) {
	p.t.Helper()
	// In a form, Enter works the same button whichever field has the keyboard.
	const repeats = `window.entered === (window.entered = document.activeElement.form ?? document.activeElement)`
	submits := strings.Contains(keys, kb.Enter)
	if submits && evaluate[bool](p, repeats) {
		time.Sleep(time.Until(p.tapped.Add(deliberate)))
	}
	if p.other != nil {
		p.other.keys(keys)
	} else {
		p.do(chromedp.KeyEvent(keys))
	}
	if submits {
		p.tapped = time.Now()
		p.until(`!document.body.dataset.working`)
	}
}

// use works a control from the keyboard.
func (p *tab) use(within, name string) {
	p.t.Helper()
	p.enter(within, name, kb.Enter)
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
	p.until(`[...document.activeElement.options].some((option) => option.value === %q)`, value)
	evaluate[bool](p, fmt.Sprintf(`Object.assign(document.activeElement, {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, value))
}

// axe is the source of axe-core, which `npm install` fetches.
var axe = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("node_modules/axe-core/axe.min.js") })

// audit has axe-core check the page against WCAG 2.1 AA and its own best practices.
func (p *tab) audit(name string) {
	p.t.Helper()
	source, err := axe()
	if err != nil {
		p.t.Fatal(err)
	}
	if !evaluate[bool](p, `"axe" in window`) {
		evaluate[bool](p, "(function () {\n"+string(source)+"\n}.call(window), true)")
	}
	for _, fault := range evaluate[[]string](p, `(async () => {
		const {violations} = await axe.run({resultTypes: ["violations"], preload: false, selectors: false});
		return violations.map(({id, nodes}) => id + ": " + nodes[0].html.slice(0, 150) + " " + nodes[0].failureSummary);
	})()`) {
		p.t.Errorf("%s: %s", name, fault)
	}
}

// check looks over the page as it stands: nothing spills sideways, no text has become markup, and in CI's full run, it is accessible.
func (p *tab) check(name string) {
	p.t.Helper()
	if fullRun() && os.Getenv("CI") != "" && p.other == nil {
		p.audit(name)
	}
	if evaluate[bool](p, `document.documentElement.scrollWidth > innerWidth`) {
		p.t.Errorf("%s: the page is wider than the screen", name)
	}
	if evaluate[bool](p, `[...document.querySelectorAll("b")].some((b) => b.textContent.startsWith("Bold"))`) {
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

// awaitPaint waits until the screen shows the page as it stands.
func (p *tab) awaitPaint() {
	p.t.Helper()
	p.until(`document.getAnimations().every((animation) => animation.playState === "finished")`)
	evaluate[bool](p, `new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(() => painted(true))))`)
}

func (p *tab) picture(path string, take chromedp.Action[[]byte]) {
	p.t.Helper()
	p.awaitPaint()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		p.t.Fatal(err)
	}
	var picture []byte
	if p.other != nil {
		picture = p.other.screenshot()
	} else {
		picture = runIn(p, take)
	}
	if err := os.WriteFile(path, picture, 0o644); err != nil {
		p.t.Fatal(err)
	}
}
