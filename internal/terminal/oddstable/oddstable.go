// Package oddstable lays out odds as text, for a GM who is planning an encounter.
package oddstable

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"duelbox/engine"
	"duelbox/engine/odds"
)

// mostMoves is how many opening moves are listed for a side.
const mostMoves = 8

// Duel describes one duel of the named ruleset.
func Duel(rules string, result odds.Result) string {
	left, right := result.Sides[engine.Left], result.Sides[engine.Right]
	var page table
	page.row(fmt.Sprintf("%s v %s (%s): %s", left.Name, right.Name, rules, method(result)))
	page.row()
	page.row(left.Name+" wins", chance(result.Left, result.Exact))
	page.row(right.Name+" wins", chance(result.Right, result.Exact))
	page.row("Draw", chance(result.Draw, result.Exact))
	page.row("Turns, on average", fmt.Sprintf("%6.1f", result.Turns))
	page.winnings(result)
	for _, side := range result.Sides {
		page.opening(side)
	}
	return page.String()
}

func method(result odds.Result) string {
	switch {
	case !result.Exact:
		return fmt.Sprintf("simulated, duels: %d, 95%% margin: %.1f points", result.Duels, 100*result.Margin)
	case result.Sides[engine.Left].Opening != nil:
		return "exact, under best play"
	}
	return "exact"
}

// winnings shows what each side is left with when it wins, and what that buys.
func (t *table) winnings(result odds.Result) {
	if !keeps(result) {
		return
	}
	left, right := result.Sides[engine.Left], result.Sides[engine.Right]
	t.row()
	t.row("When the winner is", left.Name, right.Name)
	t.row("  it keeps, on average", kept(left), kept(right))
	t.row("  and 8 times in 10", usual(left), usual(right))
	spoils := left.Spoils
	if spoils == nil {
		spoils = right.Spoils
	}
	for i, spoil := range spoils {
		shares := [2]float64{share(left.Spoils, i), share(right.Spoils, i)}
		if max(shares[engine.Left], shares[engine.Right]) > 0 {
			t.row("  can afford "+spoil.Words, chance(shares[engine.Left], result.Exact), chance(shares[engine.Right], result.Exact))
		}
	}
}

// keeps reports whether winners are left with anything: not so if their first
// track counts down to victory.
func keeps(result odds.Result) bool {
	return result.Sides[engine.Left].Mean() > 0 || result.Sides[engine.Right].Mean() > 0
}

func share(spoils []odds.Share, i int) float64 {
	if i < len(spoils) {
		return spoils[i].Share
	}
	return 0
}

func kept(side odds.Side) string {
	if side.Remaining == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f %s", side.Mean(), side.Track)
}

// usual is the range from the tenth percentile to the ninetieth.
func usual(side odds.Side) string {
	if side.Remaining == nil {
		return "-"
	}
	percentile := func(share float64) int {
		return side.Remaining[slices.IndexFunc(side.Remaining, func(level odds.Level) bool {
			share -= level.Chance
			return share <= 0
		})].Value
	}
	low, high := percentile(.1), percentile(.9)
	if low == high {
		return fmt.Sprint(low)
	}
	return fmt.Sprintf("%d to %d", low, high)
}

func (t *table) opening(side odds.Side) {
	if side.Opening == nil {
		return
	}
	t.row()
	t.row("Best opening mix for " + side.Name)
	rest := 0.0
	for i, move := range side.Opening {
		if i < mostMoves {
			t.row("  "+move.Label, chance(move.Share, false))
		} else {
			rest += move.Share
		}
	}
	if rest > 0 {
		t.row(fmt.Sprintf("  and %d more", len(side.Opening)-mostMoves), chance(rest, false))
	}
}

// labelled is one row of a comparison.
type labelled struct {
	label string
	odds.Result
}

// comparison adds a row for each of several duels. The columns of the first seat
// come before the other's, as do their headings in wins and keep.
func (t *table) comparison(heading string, first engine.Seat, wins, keep [2]string, rows []labelled) {
	keeping := slices.ContainsFunc(rows, func(row labelled) bool { return keeps(row.Result) })
	head := []string{heading, wins[0], wins[1], "  Draw", "Turns"}
	if keeping {
		head = append(head, keep[:]...)
	}
	t.row(append(head, "Margin")...)
	for _, row := range rows {
		cells := []string{row.label, chance(row.Win(first), row.Exact), chance(row.Win(first.Other()), row.Exact),
			chance(row.Draw, row.Exact), fmt.Sprintf("%5.1f", row.Turns)}
		if keeping {
			cells = append(cells, kept(row.Sides[first]), kept(row.Sides[first.Other()]))
		}
		margin := "exact"
		if !row.Exact {
			margin = fmt.Sprintf("%.1f points", 100*row.Margin)
		}
		t.row(append(cells, margin)...)
	}
}

// chance spells a percentage, six letters wide. It never rounds a possible
// outcome to 0% or a doubtful one to 100%.
func chance(p float64, precise bool) string {
	digits, least := 1, .001
	if precise {
		digits, least = 2, .0001
	}
	text := fmt.Sprintf("%.*f%%", digits, 100*p)
	switch {
	case p == 0:
		text = "0%"
	case p > 1-1e-12:
		text = "100%"
	case p < least:
		text = fmt.Sprintf("<%.*f%%", digits, 100*least)
	case p > 1-least:
		text = fmt.Sprintf(">%.*f%%", digits, 100*(1-least))
	}
	return fmt.Sprintf("%6s", text)
}

// table lines up the cells of neighbouring rows.
type table struct{ cells strings.Builder }

func (t *table) row(cells ...string) { t.cells.WriteString(strings.Join(cells, "\t") + "\n") }

func (t *table) String() string {
	var page strings.Builder
	columns := tabwriter.NewWriter(&page, 0, 0, 3, ' ', 0)
	fmt.Fprint(columns, t.cells.String())
	_ = columns.Flush() // a strings.Builder cannot fail
	return page.String()
}
