package web

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/table/tabletest"
)

// crowd is a full evening on real sockets: a phone in both seats of every duel, and all the viewers that fit.
type crowd struct {
	*client
	url    string
	web    *http.Client
	tokens [][2]string
	// awaited is what the pages of one duel are to be sent, and seen counts them down.
	awaited atomic.Pointer[sighting]
}

type sighting struct {
	duel int
	text []byte
	seen sync.WaitGroup
}

const crowdDuels = 16

func newCrowd(b *testing.B, file string) *crowd {
	c := &crowd{client: newClient(b, Loopback, tabletest.Duel(file)), web: &http.Client{Transport: &http.Transport{}}}
	address, _ := serveOn(b, anyPort, c.handler)
	c.url = "http://" + address
	for n := range crowdDuels {
		if n > 0 {
			c.box.GM.Start(file)
		}
		left, right := c.phones(uint64(n + 1))
		c.tokens = append(c.tokens, [2]string{left.token, right.token})
		c.watch(n, "/api/seat/events?token="+left.token)
		c.watch(n, "/api/seat/events?token="+right.token)
	}
	for range maxViewers {
		c.watch(crowdDuels-1, "/api/audience/events")
	}
	return c
}

// watch opens a page that follows duel n, counted from 0.
func (c *crowd) watch(n int, path string) {
	response, err := c.web.Get(c.url + path)
	if err != nil || response.StatusCode != http.StatusOK {
		c.tb.Fatal(response, err)
	}
	c.tb.Cleanup(func() { _ = response.Body.Close() })
	go func() {
		var last *sighting
		lines := bufio.NewScanner(response.Body)
		for lines.Buffer(nil, 1<<20); lines.Scan(); {
			if s := c.awaited.Load(); s != nil && s != last && s.duel == n && bytes.Contains(lines.Bytes(), s.text) {
				last = s
				s.seen.Done()
			}
		}
	}()
}

// until does something, and waits for every page of duel n to be sent a text.
func (c *crowd) until(n int, text string, do func()) time.Duration {
	s := &sighting{duel: n, text: []byte(text)}
	if s.seen.Add(2); n == crowdDuels-1 {
		s.seen.Add(maxViewers)
	}
	c.awaited.Store(s)
	start := time.Now()
	do()
	s.seen.Wait()
	return time.Since(start)
}

func (c *crowd) tap(n int, play seatPlay) {
	request, _ := http.NewRequest(http.MethodPost, c.url+"/api/seat", bytes.NewReader(encode(play)))
	request.Header.Set("Authorization", "Bearer "+c.tokens[n][engine.Left])
	response, err := c.web.Do(request)
	if err != nil || response.StatusCode != http.StatusNoContent {
		c.tb.Fatal(response, err)
	}
	_ = response.Body.Close()
}

func (c *crowd) command(n int, command duel.Command) {
	if _, err := c.box.Referee.Play(c.tb.Context(), referee.Request{At: referee.At{Duel: uint64(n + 1)}, By: referee.GM, Command: command}); err != nil {
		c.tb.Fatal(err)
	}
}

// BenchmarkTap times a tap until it is acknowledged and every page of its duel has
// been sent it. Every second tap is in the duel that the viewers watch. The
// target is 25 ms at the 99th percentile, and the pages share this process.
func BenchmarkTap(b *testing.B) {
	run := func(name, file string, once func(c *crowd, n int) time.Duration) {
		b.Run(name, func(b *testing.B) {
			c := newCrowd(b, file)
			var taps []time.Duration
			for i := 0; b.Loop(); i++ {
				taps = append(taps, once(c, max(i/2%crowdDuels, i%2*(crowdDuels-1))))
			}
			slices.Sort(taps)
			b.ReportMetric(taps[len(taps)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(taps[len(taps)*99/100].Seconds()*1000, "p99-ms")
		})
	}
	// A choice is not written to disk, and mindscape has the largest hand.
	run("choice", mindscapeDuel, func(c *crowd, n int) time.Duration {
		defer c.until(n, `"view"`, func() { c.command(n, duel.Command{Verb: duel.Unlock, Seat: engine.Left}) })
		return c.until(n, `"locked":true`, func() { c.tap(n, seatPlay{Move: new("scorpion void")}) })
	})
	run("saved die", "rules = 'spirit'\nleft = {willpower = 16, dice = 'table'}\nright = {willpower = 16, dice = 'table'}", func(c *crowd, n int) time.Duration {
		steps := c.box.Referee.Now().Find(uint64(n + 1)).Record.Steps
		defer c.until(n, fmt.Sprintf(`"step":%d,`, steps+1), func() { c.command(n, duel.Say(duel.Undo)) })
		return c.until(n, fmt.Sprintf(`"step":%d,`, steps), func() { c.tap(n, seatPlay{Roll: []int{10}}) })
	})
}
