package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/table/tabletest"
)

// someMoves returns up to so many of a hand's moves, from its first to its last.
func someMoves(hand engine.Hand, most int) []string {
	moves := []string{""}
	for _, pick := range hand {
		var longer []string
		for _, start := range moves {
			for _, tile := range pick.Tiles {
				words := strings.TrimSpace(start + " " + tile.Words)
				if tile.Amount == nil {
					longer = append(longer, words)
					continue
				}
				for n := tile.Amount.Least; n <= tile.Amount.Most; n++ {
					longer = append(longer, fmt.Sprint(words, " ", n))
				}
			}
		}
		moves = longer
	}
	some := make([]string, min(most, len(moves)))
	for i := range some {
		some[i] = moves[i*(len(moves)-1)/max(len(some)-1, 1)]
	}
	return some
}

// answer writes down all of a response.
func answer(w *httptest.ResponseRecorder) string { return fmt.Sprintln(w.Code, w.Header(), w.Body) }

// Both seats' links are watched, since an opponent may have scanned the same code.
func TestNoByteSentToASeatDependsOnAChoice(t *testing.T) {
	for _, rules := range rulesets.All {
		for _, seat := range engine.Seats {
			var first string
			for n, more := 0, true; more; n++ {
				synctest.Test(t, func(t *testing.T) {
					gm := atASecret(t, rules)
					d := gm.box.Now()
					if more = d.Hand(seat, engine.GM) != nil; !more {
						return
					}
					var phones [2]*client
					phones[engine.Left], phones[engine.Right] = gm.phones(d.Record.ID)
					streams := []*listener{phones[0].listen("/api/seat/events"), phones[1].listen("/api/seat/events")}
					var seen strings.Builder
					note := func() {
						for i, phone := range phones {
							seen.WriteString(streams[i].take() + answer(phone.get("/api/seat")) + phone.listen("/api/seat/events").takeAndClose())
						}
					}
					note()
					// First comes any move of the ruleset, which the seat may not be able to pay for.
					state, _ := rulesets.Begin(d.Record.Setup)
					state, _ = state.Load(d.Place.State)
					all, legal := someMoves(engine.HandOf(state, seat, true), 6), someMoves(d.Hand(seat, engine.GM), 6)
					for _, move := range []string{all[n], legal[n]} {
						seen.WriteString(answer(phones[seat].choose(move)))
						note()
					}
					seen.WriteString(answer(phones[seat.Other()].choose(someMoves(d.Hand(seat.Other(), engine.GM), 1)[0])))
					if synctest.Wait(); gm.box.Now().Countdown == 0 {
						t.Fatalf("%s: %q was not played", rules.Name, legal[n])
					}
					for gm.box.Now().Countdown > 0 {
						note()
						time.Sleep(250 * time.Millisecond)
						synctest.Wait()
					}
					if more = n+1 < len(legal); n == 0 {
						first = seen.String()
					}
					wantSame(t, fmt.Sprintf("%s: %s with %q and then %q", rules.Name, seat, all[n], legal[n]), first, seen.String())
				})
			}
		}
	}
}

func (l *listener) takeAndClose() string {
	defer l.close()
	return l.take()
}

func TestAHiddenSeatsLinkIsSentNoneOfItsNumbers(t *testing.T) {
	for _, file := range []string{
		"rules = 'mindscape'\nleft = {wisdom = 18, psp = 40}\nright = {hidden = true, wisdom = 1%d, psp = %[1]d}",
		"rules = 'spiritworld'\nleft = {preset = 'wraith'}\nright = {hidden = true, preset = 'ghost', mp = %d}",
	} {
		var sent [2]string
		for i, number := range []int{2, 9} {
			synctest.Test(t, func(t *testing.T) {
				gm := newClient(t, Loopback, tabletest.Duel(fmt.Sprintf(file, number)))
				left, right := gm.phones(1)
				sent[i] = answer(right.choose("nonsense")) + right.listen("/api/seat/events").take() + answer(right.get("/api/seat"))
				sent[i] += left.listen("/api/seat/events").take()
			})
		}
		wantSame(t, file, sent[0], sent[1])
	}
}

func TestTheSeatPageIsSmall(t *testing.T) {
	const most = 40_000 // bytes
	c, size := newClient(t, Loopback), 0
	files := sources(t, "seat.html")
	files["icon.svg"] = ""
	for name := range files {
		request := c.request(t.Context(), http.MethodGet, "/assets/"+name, nil)
		request.Header.Set("Accept-Encoding", "gzip, deflate")
		w := c.do(request)
		wantStatus(t, w, http.StatusOK)
		size += w.Body.Len()
	}
	if t.Logf("%d bytes in %d files", size, len(files)); size > most {
		t.Errorf("the seat page takes %d bytes, and the limit is %d", size, most)
	}
}

func TestAHiddenSeatsLinkCannotTryTheFacesOfItsDie(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback, tabletest.Duel("rules = 'stances'\nright = {hidden = true, dice = 'table', damage = '1d8'}"))
		gm.box.GM.Say(1, "left open-mind", "right blasting-will")
		left, right := gm.phones(1)
		for _, face := range []int{8, 9} {
			wantStatus(t, left.post("/api/seat", seatPlay{Roll: []int{face}}), http.StatusForbidden)
			wantStatus(t, right.post("/api/seat", seatPlay{Roll: []int{face}}), http.StatusForbidden)
		}
	})
}
