package web

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/internal/web/api"
)

const (
	stancesDuel = "rules = 'stances'\nleft = {name = 'Ann'}\nright = {name = 'Bob'}"
	// poorDuel has a left seat that can pay for a sword and nothing dearer.
	poorDuel = "rules = 'mindscape'\nleft = {name = 'Ann', psp = 3, wisdom = 16}\nright = {name = 'Bob', psp = 60, wisdom = 16}"
)

// link gives out a link as the GM, and returns a phone that holds it.
func (c *client) link(to api.LinkTo) *client {
	c.tb.Helper()
	w := c.post("/api/gm/links", to)
	wantStatus(c.tb, w, http.StatusOK)
	phone := c.from(aPhone)
	phone.token = read[api.Link](c.tb, w.Body.String()).Token
	return phone
}

func (c *client) phones(duel uint64) (left, right *client) {
	return c.link(api.LinkTo{Duel: duel, Seat: new(engine.Left)}), c.link(api.LinkTo{Duel: duel, Seat: new(engine.Right)})
}

func (c *client) choose(move string) *httptest.ResponseRecorder {
	return c.post("/api/seat", seatPlay{Move: &move})
}

// seatView is the part of a seat's view that the tests look at.
type seatView struct {
	ID      uint64
	Turn    int
	Waiting *struct{ Choice []string }
	Left    struct{ Name string }
}

func (c *client) view() seatView {
	c.tb.Helper()
	w := c.get("/api/seat")
	wantStatus(c.tb, w, http.StatusOK)
	return read[seatView](c.tb, w.Body.String())
}

func TestASeatMayChooseAgainUntilTheOtherHasLocked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		id := gm.box.GM.Start(stancesDuel)
		left, right := gm.phones(id)
		wantStatus(t, left.choose("open-mind"), http.StatusNoContent)
		wantStatus(t, left.choose("Blasting Will"), http.StatusNoContent)
		if waiting := right.view().Waiting.Choice; fmt.Sprint(waiting) != "[right]" {
			t.Errorf("the duel waits for %v, want only right", waiting)
		}
		wantStatus(t, right.choose("open-mind"), http.StatusNoContent)
		wantStatus(t, left.choose("open-mind"), http.StatusConflict)
		time.Sleep(time.Minute)
		if step, _ := gm.box.Referee.Now().Find(id).Step(1); step.Moves != [2]string{"blasting-will", "open-mind"} {
			t.Errorf("the moves were %q", step.Moves)
		}
	})
}

func TestWhatIsNoMoveIsRefusedAndWhatCannotBePaidForLocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		left, right := gm.phones(gm.box.GM.Start(poorDuel))
		for _, nonsense := range []string{"", "sword", "void sword", "sword void void", "blasting-will", "bid 3", "gm undo", "sword void\ngm end"} {
			wantStatus(t, left.choose(nonsense), http.StatusUnprocessableEntity)
		}
		for _, body := range []string{`{}`, `{"line":"gm undo"}`, `{"move":3}`, `{"move":"none none","next":true}`, `[`} {
			wantStatus(t, left.do(left.request(t.Context(), http.MethodPost, "/api/seat", []byte(body))), http.StatusBadRequest)
		}
		wantStatus(t, left.choose("tembo tower"), http.StatusNoContent)
		wantStatus(t, right.choose("sword void"), http.StatusNoContent)
		time.Sleep(time.Minute)
		if view := left.view(); view.Turn != 0 || fmt.Sprint(view.Waiting.Choice) != "[left]" {
			t.Errorf("after a choice that cannot be paid for, the view is %+v; want left asked again", view)
		}
	})
}

func TestALinkOpensItsSeatAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		id, other := gm.box.GM.Start(stancesDuel), gm.box.GM.Start(stancesDuel)
		left, _ := gm.phones(id)
		for _, path := range []string{"/api/roster", "/api/duels", "/api/backup", "/api/gm/events", "/api/gm/links", "/api/box/events"} {
			wantStatus(t, left.get(path), http.StatusUnauthorized)
		}
		wantStatus(t, left.post("/api/gm/say", api.Say{At: gm.box.Now().At(), Line: "gm end"}), http.StatusUnauthorized)
		wantStatus(t, left.signIn(left.token), http.StatusUnauthorized)
		wantStatus(t, left.get(fmt.Sprint("/api/seat?duel=", other)), http.StatusConflict)
		wantStatus(t, left.post("/api/seat", seatPlay{At: new(gm.box.Now().At()), Move: new("open-mind")}), http.StatusConflict)
		wantStatus(t, gm.get("/api/seat"), http.StatusUnauthorized)

		events := left.listen("/api/seat/events")
		wantStatus(t, gm.post("/api/gm/links/withdraw", api.Withdrawal{Token: left.token}), http.StatusNoContent)
		if got := events.take(); events.isOpen() || named("withdrawn", got) == nil {
			t.Errorf("a withdrawn link's stream goes on, after %.200s", got)
		}
		wantStatus(t, left.choose("open-mind"), http.StatusUnauthorized)
		if again, _ := gm.phones(id); again.token == left.token {
			t.Error("the withdrawn token was given out again")
		}
	})
}

func TestALinkIsInNoDownloadAndOutlastsOnlyItsOwnDuel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		gm.box.GM.Enrol("[[duelist]]\nname = 'Ann'\n[[duelist]]\nname = 'Bob'")
		const saved = "rules = 'stances'\nleft = {duelist = 'Ann'}\nright = {duelist = 'Bob'}"
		kept, _ := gm.phones(gm.box.GM.Start(saved))
		backup := gm.get("/api/backup").Body.Bytes()
		if bytes.Contains(append(backup, gm.get("/api/export?format=json").Body.Bytes()...), []byte(kept.token)) {
			t.Error("a download has a link's token")
		}
		later := gm.box.GM.Start(saved)
		gone, _ := gm.phones(later)
		wantStatus(t, gm.do(gm.request(t.Context(), http.MethodPost, "/api/restore", backup)), http.StatusOK)
		if reused := gm.box.GM.Start(saved); reused != later {
			t.Fatalf("the restore did not free number %d", later)
		}
		wantStatus(t, gone.get("/api/seat"), http.StatusUnauthorized)
		wantStatus(t, kept.get("/api/seat"), http.StatusOK)
	})
}

func TestLinksFollowARematchTheBoxAndADuelist(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		gm.box.GM.Enrol("[[duelist]]\nname = 'Cy'\npsi = 9\nnotes = 'secretly a lich'\npossessed_by = 'Vecna'")
		box, cy := gm.link(api.LinkTo{Seat: new(engine.Left)}), gm.link(api.LinkTo{Duelist: "cy"})
		events := cy.listen("/api/seat/events")
		idle := events.take()
		if tracks := read[seatState](t, named("seat", idle)[0]).Tracks; len(tracks) != 1 || tracks[0].Value != 9 {
			t.Errorf("between duels Cy's tracks are %+v, want only Psi 9", tracks)
		}
		wantStatus(t, cy.choose("open-mind"), http.StatusConflict)

		seat, _ := gm.phones(gm.box.GM.Start(stancesDuel))
		wantStatus(t, seat.post("/api/seat", seatPlay{Name: new("Anna")}), http.StatusNoContent)
		wantStatus(t, gm.post("/api/gm/rematch", api.About{At: gm.box.Now().At()}), http.StatusOK)
		if a, b := seat.view(), box.view(); a.ID != 2 || b.ID != 2 || a.Left.Name != "Anna" {
			t.Errorf("after a rematch the links open %+v and %+v, want Anna in duel 2", a, b)
		}

		gm.box.GM.Start("rules = 'stances'\nright = {duelist = 'Cy'}")
		gm.box.GM.Start("rules = 'stances'\nleft = {duelist = 'Cy'}")
		if a, b, c := seat.view().ID, box.view().ID, cy.view().ID; a != 2 || b != 4 || c != 3 {
			t.Errorf("the links open duels %d, %d and %d, want 2, 4 and 3", a, b, c)
		}
		wantStatus(t, cy.post("/api/seat?duel=4", seatPlay{Move: new("open-mind")}), http.StatusNoContent)
		wantStatus(t, cy.post("/api/seat", seatPlay{Name: new("Zed")}), http.StatusForbidden)
		sent := events.take()
		seats := named("seat", sent)
		if duels := read[seatState](t, seats[len(seats)-1]).Duels; len(duels) != 2 || !duels[0].Asked || duels[1].Asked {
			t.Errorf("Cy's duels are %+v, want two, of which the first waits for Cy", duels)
		}
		if all := idle + sent; strings.Contains(all, "lich") || strings.Contains(all, "Vecna") {
			t.Error("Cy's page was sent the GM's secrets")
		}
	})
}

func TestSeatsHavePlacesOfTheirOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gm := newClient(t, Loopback)
		left, right := gm.phones(gm.box.GM.Start(stancesDuel))
		for range maxViewers + 1 {
			gm.from(aPhone).listen("/api/audience/events")
		}
		first := left.listen("/api/seat/events")
		for range maxSeatStreams {
			left.listen("/api/seat/events")
		}
		if first.isOpen() || named("displaced", first.take()) == nil {
			t.Error("one link keeps more than its share of streams")
		}
		if !right.listen("/api/seat/events").isOpen() || !gm.listen("/api/gm/events").isOpen() {
			t.Error("viewers and one link have crowded out a seat or the GM")
		}
	})
}
