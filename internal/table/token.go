package table

import (
	"context"
	"crypto/rand"
	"encoding/base32"
	"time"

	"duelbox/display"
	"duelbox/internal/store"
)

// Crockford's alphabet leaves out letters that are easily misread. Ten of them are 50 bits.
var tokenAlphabet = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

const (
	tokenLength = 10
	// tokenShown is how long the token stays on the screen.
	tokenShown = time.Minute
)

type token struct {
	text string
	life context.Context
	end  context.CancelFunc
}

// Token returns the GM's token: ten capital letters and digits, with no I, L, O or U.
func (t *Table) Token() string { return t.token.Load().text }

// TokenLife returns a context that ends when the present token is renewed.
func (t *Table) TokenLife() context.Context { return t.token.Load().life }

// useToken puts the stored token in place of any other.
func (t *Table) useToken() {
	next := &token{text: t.settings.Token}
	next.life, next.end = context.WithCancel(context.Background())
	if old := t.token.Swap(next); old != nil {
		old.end()
	}
}

func (t *Table) renewToken() {
	var random [tokenLength]byte
	_, _ = rand.Read(random[:]) // documented never to fail
	t.remember(func(s *store.Settings) { s.Token = tokenAlphabet.EncodeToString(random[:])[:tokenLength] })
	t.useToken()
}

// showToken shows how to reach the GM's page. Only the GM's buttons lead here.
func (t *Table) showToken() {
	address := ""
	if t.opts.Address != nil {
		address = t.opts.Address()
	}
	if address == "" {
		t.tell("No network", `A phone cannot reach the box. Join a network, and put listen = "0.0.0.0:8080" in the config.`)
		return
	}
	token := t.Token()
	t.pushFor(tokenShown, &picture{display.Access{
		URL: "http://" + address + "/gm#" + token, Address: address,
		Code: token[:tokenLength/2] + "-" + token[tokenLength/2:],
	}})
}
