package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"maps"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"duelbox/internal/referee"
	"duelbox/internal/web/api"
)

// Wrong codes are allowed at these rates, from one address and from all.
const (
	peerGuesses, peerGuessEvery = 5, 10 * time.Second
	allGuesses, allGuessEvery   = 30, time.Second
)

const (
	sessionCookie = "duelbox"
	sessionAge    = 30 * 24 * time.Hour
)

var (
	errNoSession = api.Refusal(http.StatusUnauthorized, "this needs the GM's code, which the box shows from its menu")
	errWrongCode = api.Refusal(http.StatusUnauthorized, "that is not the code; the box shows it from its menu")
	errGuessing  = api.Refusal(http.StatusTooManyRequests, "too many wrong codes; wait ten seconds")
)

// auth decides who is the GM.
//
// The GM's code (the referee's token) is short enough to type, so guesses at it are rate
// limited. It is traded for a cookie, which is the code signed with a key that never leaves
// this process. A cookie cannot be guessed and needs no limit, so a guesser cannot lock out
// a GM who is signed in. Renewing the code makes every cookie worthless.
type auth struct {
	referee *referee.Referee
	reach   Reach
	// publicURL is set behind a tunnel, whose requests all seem to come from this computer.
	publicURL string
	key       []byte

	mu    sync.Mutex
	all   *rate.Limiter
	peers map[netip.Addr]*rate.Limiter
}

func newAuth(r *referee.Referee, reach Reach, publicURL string) *auth {
	return &auth{
		referee: r, reach: reach, publicURL: publicURL, key: []byte(rand.Text()),
		all: rate.NewLimiter(rate.Every(allGuessEvery), allGuesses), peers: map[netip.Addr]*rate.Limiter{},
	}
}

// rule says whether a request is let in. A stream asks again before each event.
type rule func(*http.Request) bool

func anyone(*http.Request) bool { return true }

func (a *auth) isLocal(r *http.Request) bool { return a.publicURL == "" && isLoopback(r.RemoteAddr) }

// trusts reports whether a request needs no code. Where the config opens the
// pages to the network, a proxy on this machine could make any request look local.
func (a *auth) trusts(r *http.Request) bool { return a.reach == Loopback && a.isLocal(r) }

func (a *auth) admitsGM(r *http.Request) bool {
	if a.trusts(r) {
		return true
	}
	cookie, err := r.Cookie(sessionCookie)
	return err == nil && hmac.Equal([]byte(cookie.Value), []byte(a.session()))
}

// admitsPlayer decides who may use the virtual box. This machine always may, since the box's screen is where the GM reads the code.
func (a *auth) admitsPlayer(r *http.Request) bool { return a.isLocal(r) || a.admitsGM(r) }

// only serves the requests that a rule admits. It cancels one that the rule no longer admits after the code is renewed.
func (a *auth) only(admits rule, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		life := a.referee.TokenLife()
		if !admits(r) {
			api.Fail(w, errNoSession)
			return
		}
		defer keep(r)()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		stop := context.AfterFunc(life, func() {
			if !admits(r) {
				cancel()
			}
		})
		defer stop()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (a *auth) session() string {
	mac := hmac.New(sha256.New, a.key)
	mac.Write([]byte(a.referee.Token()))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (a *auth) grant(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: a.session(), Path: "/", MaxAge: int(sessionAge.Seconds()),
		HttpOnly: true, Secure: strings.HasPrefix(a.publicURL, "https:") && r.Header.Get("Origin") == a.publicURL, SameSite: http.SameSiteStrictMode,
	})
}

// signIn trades the code for a session.
func (a *auth) signIn(w http.ResponseWriter, r *http.Request) {
	api.Action(func(_ context.Context, request struct{ Code string }) (err error) {
		if !a.admitsGM(r) {
			err = a.try(addressOf(r.RemoteAddr), request.Code)
		}
		if err == nil {
			a.grant(w, r)
		} else if errors.Is(err, errGuessing) {
			w.Header().Set("Retry-After", strconv.Itoa(int(peerGuessEvery.Seconds())))
		}
		return err
	})(w, r)
}

// try checks a code, unless there have been too many wrong ones.
func (a *auth) try(peer netip.Addr, code string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	// An address is forgotten once it has all its guesses back, so the overall rate limits the size of the map.
	maps.DeleteFunc(a.peers, func(_ netip.Addr, l *rate.Limiter) bool { return l.Tokens() >= peerGuesses })
	own := a.peers[peer]
	if own == nil {
		own = rate.NewLimiter(rate.Every(peerGuessEvery), peerGuesses)
	}
	if own.Tokens() < 1 || a.all.Tokens() < 1 {
		return errGuessing
	}
	if subtle.ConstantTimeCompare([]byte(referee.SpelledCode(code)), []byte(a.referee.Token())) == 1 {
		return nil
	}
	own.Allow()
	a.all.Allow()
	a.peers[peer] = own
	return errWrongCode
}

// renew replaces the code. Only the page that asked stays signed in, and it
// gets the new code so that it can sign in again after a restart.
func (a *auth) renew(w http.ResponseWriter, r *http.Request) {
	err := a.referee.RenewToken(r.Context())
	if err == nil {
		a.grant(w, r)
	}
	api.Reply(w, struct {
		Code string `json:"code"`
	}{a.referee.Token()}, err)
}
