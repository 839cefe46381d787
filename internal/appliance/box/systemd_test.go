package box

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheWatchdogStarvesOnlyForAHangThatIsNotTheCards(t *testing.T) {
	const patience = 10 * time.Second
	for _, c := range []struct {
		name            string
		answerTakes     time.Duration
		onCard, starves bool
	}{
		{"a healthy box", time.Millisecond, false, false},
		{"a slow card", 45 * time.Second, true, false},
		{"a hang", 45 * time.Second, false, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			alive := func(ctx context.Context) error {
				select {
				case <-time.After(c.answerTakes):
				case <-ctx.Done():
				}
				return ctx.Err()
			}
			fed, longest := time.Now(), time.Duration(0)
			feed := func() { fed, longest = time.Now(), max(longest, time.Since(fed)) }
			watch(ctx, patience, alive, func() bool { return c.onCard }, feed)
			if feed(); (longest >= patience) != c.starves {
				t.Errorf("with %s the watchdog went %v without food", c.name, longest)
			}
		})
	}
}
