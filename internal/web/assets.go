package web

import (
	"bytes"
	"compress/gzip"
	"embed"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed assets
var assets embed.FS

// compressed holds the gzip of each asset that has been asked for, by name.
var compressed sync.Map

// readAsset returns one of the pages' files. An HTML file holds only what is
// its own, and is put inside frame.html, which has what every page shares.
func readAsset(name string) ([]byte, error) {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil || path.Ext(name) != ".html" {
		return text, err
	}
	frame, err := assets.ReadFile("assets/frame.html")
	return bytes.Replace(frame, []byte("<!-- page -->\n"), text, 1), err
}

// sendAsset sends one of the pages' files, compressed if the browser accepts that.
func sendAsset(w http.ResponseWriter, r *http.Request, name string) {
	text, err := readAsset(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentType(name))
	w.Header().Add("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		text = gzipped(name, text)
	}
	_, _ = w.Write(text)
}

// contentType does not ask the system about scripts, which some Windows registries call plain text.
func contentType(name string) string {
	if path.Ext(name) == ".js" {
		return "text/javascript; charset=utf-8"
	}
	return mime.TypeByExtension(path.Ext(name))
}

func gzipped(name string, text []byte) []byte {
	if known, found := compressed.Load(name); found {
		return known.([]byte)
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text) // a buffer cannot fail
	_ = w.Close()
	compressed.Store(name, packed.Bytes())
	return packed.Bytes()
}

func page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { sendAsset(w, r, name) }
}
