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

	"duelbox/engine/keys"
	"duelbox/internal/table"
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

// door decides who is the GM.
//
// A session is the token signed with a key that never leaves this process. So
// renewing the token ends every session, and a session cannot be guessed and
// needs no rate limit, which could otherwise lock out a GM who is already in.
type door struct {
	table *table.Table
	reach Reach
	key   []byte

	mu    sync.Mutex
	all   *rate.Limiter
	peers map[netip.Addr]*rate.Limiter
}

func newDoor(t *table.Table, reach Reach) *door {
	return &door{
		table: t, reach: reach, key: []byte(rand.Text()),
		all: rate.NewLimiter(rate.Every(allGuessEvery), allGuesses), peers: map[netip.Addr]*rate.Limiter{},
	}
}

// rule says whether a request is let in. A stream asks again before each event.
type rule func(*http.Request) bool

func anyone(*http.Request) bool { return true }

// admitsGM ignores the peer's address, which a proxy on this machine would make loopback.
func (d *door) admitsGM(r *http.Request) bool {
	if d.reach == Loopback {
		return true
	}
	cookie, err := r.Cookie(sessionCookie)
	return err == nil && hmac.Equal([]byte(cookie.Value), []byte(d.session()))
}

// admitsPlayer lets this machine at the virtual buttons, since they are what shows the token.
func (d *door) admitsPlayer(r *http.Request) bool { return isLoopback(r.RemoteAddr) || d.admitsGM(r) }

// only serves those whom the rule admits, for as long as it does.
func (d *door) only(admits rule, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		life := d.table.TokenLife()
		if !admits(r) {
			refuse(w, http.StatusUnauthorized, errNoSession)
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

func (d *door) session() string {
	mac := hmac.New(sha256.New, d.key)
	mac.Write([]byte(d.table.Token()))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (d *door) grant(w http.ResponseWriter) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: d.session(), Path: "/", MaxAge: int(sessionAge.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	w.WriteHeader(http.StatusNoContent)
}

// enter trades the code for a session.
func (d *door) enter(w http.ResponseWriter, r *http.Request) {
	request, ok := decode[struct{ Code string }](w, r)
	if !ok {
		return
	}
	var err error
	if !d.admitsGM(r) {
		err = d.try(addressOf(r.RemoteAddr), request.Code)
	}
	switch {
	case errors.Is(err, errGuessing):
		w.Header().Set("Retry-After", strconv.Itoa(int(peerGuessEvery.Seconds())))
		refuse(w, http.StatusTooManyRequests, err)
	case err != nil:
		refuse(w, http.StatusUnauthorized, err)
	default:
		d.grant(w)
	}
}

// try checks a code, unless there have been too many wrong ones.
func (d *door) try(peer netip.Addr, code string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	// Only addresses that guessed lately are kept, so the overall rate bounds their number.
	maps.DeleteFunc(d.peers, func(_ netip.Addr, l *rate.Limiter) bool { return l.Tokens() >= peerGuesses })
	own := d.peers[peer]
	if own == nil {
		own = rate.NewLimiter(rate.Every(peerGuessEvery), peerGuesses)
	}
	if own.Tokens() < 1 || d.all.Tokens() < 1 {
		return errGuessing
	}
	if subtle.ConstantTimeCompare([]byte(spelled(code)), []byte(d.table.Token())) == 1 {
		return nil
	}
	own.Allow()
	d.all.Allow()
	d.peers[peer] = own
	return errWrongCode
}

// lookAlikes are the letters that no token holds, and what each is mistaken for.
var lookAlikes = strings.NewReplacer("-", "", "I", "1", "L", "1", "O", "0", "U", "V")

// spelled returns a typed code as the token is written.
func spelled(code string) string { return lookAlikes.Replace(strings.ToUpper(keys.Slug(code))) }

// renew replaces the token, and keeps only the page that asked signed in.
func (d *door) renew(w http.ResponseWriter, r *http.Request) {
	if err := d.table.RenewToken(r.Context()); err != nil {
		answer(w, err)
		return
	}
	d.grant(w)
}
