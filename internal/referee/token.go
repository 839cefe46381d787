package referee

import (
	"context"
	"crypto/rand"
	"encoding/base32"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/store"
)

// Crockford's alphabet leaves out letters that are easily misread. Ten of them are 50 bits.
var tokenAlphabet = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

const tokenLength = 10

// token is the secret that makes its holder the GM.
type token struct {
	text string
	life context.Context
	end  context.CancelFunc
}

// Token returns the GM's token: ten capital letters and digits, with no I, L, O or U.
func (r *Referee) Token() string { return r.token.Load().text }

// TokenLife returns a context that ends when the present token is renewed.
func (r *Referee) TokenLife() context.Context { return r.token.Load().life }

// RenewToken replaces the token.
func (r *Referee) RenewToken(ctx context.Context) error {
	return r.do(ctx, func() error {
		r.renewToken()
		return nil
	})
}

func (r *Referee) loadToken() {
	if text := r.opts.Store.Settings().Token; text != "" || r.opts.Brief {
		r.useToken(text)
	} else {
		r.renewToken()
	}
}

// lookAlikes are the letters that no code holds, and what each is mistaken for.
var lookAlikes = strings.NewReplacer("-", "", "I", "1", "L", "1", "O", "0", "U", "V")

// SpelledCode returns a typed code as NewCode writes it.
func SpelledCode(typed string) string { return lookAlikes.Replace(strings.ToUpper(keys.Slug(typed))) }

// NewCode returns a random secret that can be typed, with five bits to a character.
func NewCode(length int) string {
	random := make([]byte, length)
	_, _ = rand.Read(random) // documented never to fail
	return tokenAlphabet.EncodeToString(random)[:length]
}

func (r *Referee) renewToken() {
	text := NewCode(tokenLength)
	r.commit(store.Batch{Settings: func(s *store.Settings) { s.Token = text }})
	r.useToken(text)
}

func (r *Referee) useToken(text string) {
	next := &token{text: text}
	next.life, next.end = context.WithCancel(context.Background())
	if old := r.token.Swap(next); old != nil {
		old.end()
	}
}
