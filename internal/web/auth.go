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
	errNoSession = errors.New("this needs the GM's code, which the box shows from its menu")
	errWrongCode = errors.New("that is not the code; the box shows it from its menu")
	errGuessing  = errors.New("too many wrong codes; wait ten seconds")
)

// auth decides who is the GM.
//
// A session is the token signed with a key that never leaves this process. So
// renewing the token ends every session, and a session cannot be guessed and
// needs no rate limit, which could otherwise lock out a GM who is already in.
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

// admitsPlayer lets this machine at the virtual buttons, since they are what shows the token.
func (a *auth) admitsPlayer(r *http.Request) bool { return a.isLocal(r) || a.admitsGM(r) }

// only serves those whom the rule admits, for as long as it does.
func (a *auth) only(admits rule, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		life := a.referee.TokenLife()
		if !admits(r) {
			api.Fail(w, api.Refusal(http.StatusUnauthorized, errNoSession))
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

// enter trades the code for a session.
func (a *auth) enter(w http.ResponseWriter, r *http.Request) {
	request, err := api.Decode[struct{ Code string }](w, r)
	if err != nil {
		api.Fail(w, err)
		return
	}
	if !a.admitsGM(r) {
		err = a.try(addressOf(r.RemoteAddr), request.Code)
	}
	switch {
	case errors.Is(err, errGuessing):
		w.Header().Set("Retry-After", strconv.Itoa(int(peerGuessEvery.Seconds())))
		api.Fail(w, api.Refusal(http.StatusTooManyRequests, err))
	case err != nil:
		api.Fail(w, api.Refusal(http.StatusUnauthorized, err))
	default:
		a.grant(w, r)
		w.WriteHeader(http.StatusNoContent)
	}
}

// try checks a code, unless there have been too many wrong ones.
func (a *auth) try(peer netip.Addr, code string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	// Only addresses that guessed lately are kept, so the overall rate bounds their number.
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

// renew replaces the token. Only the page that asked stays signed in, and it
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
