package tournament

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drawn returns a tournament whose entrants are named after their seeds.
func drawn(t *testing.T, format Format, bestOf, entrants int) *Tournament {
	t.Helper()
	cup, err := New(format, bestOf)
	must(t, err)
	for seed := 1; seed <= entrants; seed++ {
		cup.Entrants = append(cup.Entrants, Entrant{Name: fmt.Sprint(seed)})
	}
	must(t, cup.Draw())
	return cup
}

func TestByesGoToTheTopSeedsAndFavouritesMeetLast(t *testing.T) {
	for n := MinEntrants; n <= MaxEntrants; n++ {
		cup, size := drawn(t, Knockout, 1, n), 1<<bits.Len(uint(n-1))
		if len(cup.Matches) != n-1 {
			t.Fatalf("%d entrants have %d matches", n, len(cup.Matches))
		}
		for i := range cup.Matches {
			m := &cup.Matches[i]
			best := min(m.Sides[0], m.Sides[1])
			if m.Round == 1 && best <= size-n || m.Sides[0]+m.Sides[1] != size>>(m.Round-1)+1 {
				t.Fatalf("%d entrants: %+v", n, m)
			}
			cup.WinGame(m, m.seatOf(best))
		}
		if cup.Champion() != 1 {
			t.Fatalf("%d entrants: the champion is %d", n, cup.Champion())
		}
	}
}

func TestInALeagueEveryoneMeetsOnceAndPlaysOnceARound(t *testing.T) {
	for n := MinEntrants; n <= MaxEntrants; n++ {
		met, played := map[[2]int]bool{}, map[[2]int]bool{}
		matches := drawn(t, League, 1, n).Matches
		for _, m := range matches {
			a, b := min(m.Sides[0], m.Sides[1]), max(m.Sides[0], m.Sides[1])
			met[[2]int{a, b}], played[[2]int{m.Round, a}], played[[2]int{m.Round, b}] = a >= 1 && a < b && b <= n, true, true
			if !met[[2]int{a, b}] {
				t.Fatalf("%d entrants: %+v", n, m)
			}
		}
		if want := n * (n - 1) / 2; len(matches) != want || len(met) != want || len(played) != 2*want {
			t.Fatalf("%d entrants: %d matches, %d pairs, %d appearances", n, len(matches), len(met), len(played))
		}
	}
}

func checkSound(t *testing.T, cup *Tournament) {
	t.Helper()
	losses := make([]int, len(cup.Entrants)+1)
	for _, m := range cup.Matches {
		for _, seat := range engine.Seats {
			side, won := m.Sides[seat], m.Winner != 0 && m.Winner == m.Sides[seat]
			switch {
			case m.From[seat] != 0 && side != cup.Matches[m.From[seat]-1].Winner:
				t.Fatalf("%+v does not follow from its earlier match", m)
			case m.IsReady() && cup.Entrant(side).Withdrawn, m.Walkover && !won && !cup.Entrant(side).Withdrawn:
				t.Fatalf("%+v does not follow from the withdrawals", m)
			case m.Games[seat] > cup.Needed(), (m.Games[seat] == cup.Needed()) != (won && !m.Walkover):
				t.Fatalf("%+v does not follow from its games", m)
			case m.Winner != 0 && (side == 0 || !m.Has(m.Winner)), cup.Format == Knockout && side != 0 && losses[side] > 0:
				t.Fatalf("%+v has the wrong players", m)
			case m.Winner != 0 && !won:
				losses[side]++
			}
		}
	}
}

func TestEverySizeFinishesUnderRandomResultsCorrectionsAndWithdrawals(t *testing.T) {
	for n := MinEntrants; n <= MaxEntrants; n++ {
		playAtRandom(t, drawn(t, Knockout, 1+2*(n%3), n), rand.New(rand.NewPCG(1, uint64(n))))
		if n <= 32 || n >= MaxEntrants-1 {
			playAtRandom(t, drawn(t, League, 1+2*(n%3), n), rand.New(rand.NewPCG(2, uint64(n))))
		}
	}
}

func playAtRandom(t *testing.T, cup *Tournament, random *rand.Rand) {
	n := len(cup.Entrants)
	for upsets := 30; cup.Champion() == 0; upsets-- {
		waiting := slices.Collect(cup.Waiting())
		if len(waiting) == 0 {
			t.Fatalf("a %s of %d is stuck", cup.Format, n)
		}
		// A large league is played many games at a time.
		for range 1 + len(cup.Matches)/16 {
			if m := waiting[random.IntN(len(waiting))]; m.IsReady() {
				cup.WinGame(m, engine.Seat(random.IntN(2)))
			}
		}
		before, m := cup.Clone(), cup.Matches[random.IntN(len(cup.Matches))]
		switch kind := random.IntN(4); {
		case upsets <= 0:
		case kind == 0:
			_ = cup.Withdraw(1 + random.IntN(n))
		case kind == 1:
			cup.Reinstate(1 + random.IntN(n))
		default:
			undone, err := cup.Decide(m.ID, fmt.Sprint(m.Sides[random.IntN(2)]))
			if (err == nil) != (m.Sides[0] != 0 && m.Sides[1] != 0) {
				t.Fatalf("deciding %+v: %v", m, err)
			}
			for i, was := range before.Matches {
				lost := was.ID != m.ID && was != cup.Matches[i] && (was.Winner != 0 || was.Games != [2]int{})
				if lost != (len(undone) > 0 && slices.Contains(undone, was)) {
					t.Fatalf("deciding %+v undid %+v, but %+v became %+v", m, undone, was, cup.Matches[i])
				}
			}
		}
		checkSound(t, cup)
	}
}

func TestALeaguesTiesBreakByTheMatchesBetweenThemAndThenByGames(t *testing.T) {
	// Each result is the winner, the loser and the games that the loser took.
	for want, results := range map[string][][3]int{
		// 1 has the better games, but lost to 2. So it is with 3 and 4.
		"[2 1 4 3]": {{2, 1, 1}, {1, 3, 0}, {1, 4, 0}, {3, 2, 0}, {2, 4, 1}, {4, 3, 1}},
		// Three beat each other in a ring, and their games are -1, 0 and +1.
		"[3 2 1]": {{1, 2, 1}, {2, 3, 1}, {3, 1, 0}},
	} {
		cup := drawn(t, League, 3, len(strings.Fields(want)))
		for _, r := range results {
			m := &cup.Matches[slices.IndexFunc(cup.Matches, func(m Match) bool { return m.Has(r[0]) && m.Has(r[1]) })]
			for _, seed := range append(slices.Repeat([]int{r[1]}, r[2]), r[0], r[0]) {
				cup.WinGame(m, m.seatOf(seed))
			}
		}
		var order []int
		for _, line := range cup.Table() {
			order = append(order, line.Seed)
		}
		if fmt.Sprint(order) != want || cup.Champion() != order[0] {
			t.Errorf("the order is %v, want %s", order, want)
		}
	}
}

func TestANameMustBeNewAndNotEmpty(t *testing.T) {
	cup, _ := New(Knockout, 1)
	must(t, cup.Enter(Entrant{Name: " Zoë  Lee "}))
	must(t, cup.Enter(Entrant{Name: "李"}))
	must(t, cup.Enter(Entrant{Name: "王"}))
	for name, want := range map[string]string{"": "empty", " \u200b": "empty", "ZOE\u0308 LEE": `"Zoë Lee" is entered already`, strings.Repeat("x", 200): "characters"} {
		if err := cup.Enter(Entrant{Name: name}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
