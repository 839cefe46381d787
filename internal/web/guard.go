package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"duelbox/internal/web/api"
)

// contentPolicy lets a page use only the box's own scripts, styles and API.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// guarded stops other web sites that are open in the same browser from reading or commanding the box.
func guarded(next http.Handler, publicURL string) http.Handler {
	names := ownNames()
	origins := http.NewCrossOriginProtection()
	if public, err := url.Parse(publicURL); err == nil && publicURL != "" {
		// A proxy may send either its public name or this machine's as the Host.
		names = append(names, public.Hostname())
		_ = origins.AddTrustedOrigin(publicURL) // the config has checked it
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		// An overlay may frame the audience page, which has nothing to click.
		if r.URL.Path == "/audience" {
			header.Set("Content-Security-Policy", contentPolicy)
		} else {
			header.Set("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
			header.Set("Cross-Origin-Resource-Policy", "same-origin")
		}
		switch {
		case !isOwn(r.Host, names):
			api.Fail(w, api.Refusal(http.StatusMisdirectedRequest, "that name is not this box's; use its numeric address, or put the name in the config's public_url"))
		case origins.Check(r) != nil:
			api.Fail(w, api.Refusal(http.StatusForbidden, "another site may not command the box"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func ownNames() []string {
	names := []string{"localhost"}
	if name, err := os.Hostname(); err == nil {
		name = strings.TrimSuffix(strings.ToLower(name), ".local")
		names = append(names, name, name+".local")
	}
	return names
}

// isOwn reports whether a Host header names this machine. Any other name may be an
// attacker's, pointed here so that their page counts as the same origin (DNS rebinding).
func isOwn(host string, names []string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil || slices.Contains(names, strings.TrimSuffix(strings.ToLower(host), "."))
}

// addressOf returns the IP address in "host:port", or an invalid one.
func addressOf(hostPort string) netip.Addr {
	address, _ := netip.ParseAddrPort(hostPort)
	return address.Addr().Unmap()
}

func isLoopback(hostPort string) bool { return addressOf(hostPort).IsLoopback() }
