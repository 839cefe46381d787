package web

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// What the oldest supported browsers lack, of the things that it is easy to reach for.
// Debian packages no such browser, so the test reads the files.
const (
	notInSafari15 = `[pP]opover|el\("dialog"|<dialog|showModal|structuredClone|\.at\(|\.findLast|Object\.hasOwn|\.toSorted|\.toReversed|AbortSignal\.|` +
		`checkVisibility|requestSubmit|randomUUID|\(\?<[=!]|:has\(|color-mix|@container|@layer|\d(?:cq|[dsl]v)[wh]\b|[^.]\bround\(|subgrid`
	notInChromium79 = `\?\.[^\d]|\?\?|\|\|=|&&=|\d_\d|this\.#|replaceChildren|replaceAll|:is\(|:where\(|\binset:|aspect-ratio|` +
		`[^-](?:scale|translate|rotate):|(?:padding|margin)-(?:block|inline):|display: (?:inline-)?flex;[^}]*\bgap:`
)

var (
	loadedFile = regexp.MustCompile(`"(?:/assets|\.)/([\w-]+\.(?:js|css))"`)
	comment    = regexp.MustCompile(`(?s:/\*.*?\*/)|(?m:^\s*//.*)`)
)

// sources returns a page and all that it loads, without their comments.
func sources(t *testing.T, page string) map[string]string {
	t.Helper()
	found := map[string]string{}
	for waiting := []string{page}; len(waiting) > 0; waiting = waiting[1:] {
		text, err := readAsset(waiting[0])
		if err != nil {
			t.Fatal(err)
		}
		found[waiting[0]] = comment.ReplaceAllString(string(text), "")
		for _, match := range loadedFile.FindAllStringSubmatch(found[waiting[0]], -1) {
			if _, known := found[match[1]]; !known && !slices.Contains(waiting, match[1]) {
				waiting = append(waiting, match[1])
			}
		}
	}
	return found
}

func TestPagesKeepToTheOldestBrowsers(t *testing.T) {
	pages, err := fs.Glob(assets, "assets/*.html")
	if err != nil || len(pages) == 0 {
		t.Fatal(pages, err)
	}
	for _, page := range pages {
		page, lacking := path.Base(page), notInSafari15
		if page == "audience.html" {
			lacking += "|" + notInChromium79
		}
		files := sources(t, page)
		delete(files, "old.js") // it names new features only to test for them
		for name, text := range files {
			for _, feature := range regexp.MustCompile(lacking).FindAllString(text, -1) {
				t.Errorf("%s uses %q, which the oldest browser for %s lacks", name, feature, page)
			}
		}
	}
}

func TestBrowserThatIsTooOldIsToldSo(t *testing.T) {
	onlyInFullRun(t)
	_, url := site(t)
	page := openTab(t, url+"/assets/links.html", narrow)
	page.check("links")
	page.beforeEachPage(`CSS.supports = () => false`)
	for _, address := range []string{"/", "/gm", "/audience", "/seat"} {
		page.do(chromedp.Navigate(url + address))
		page.until(`document.body.innerText.startsWith("This browser is too old")`)
	}
}
