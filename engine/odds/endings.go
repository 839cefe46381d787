package odds

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"duelbox/engine"
)

// endings adds up how duels end. A weight is a chance, or a count of simulated
// duels, which adds up the same in any order.
type endings struct {
	total, turns float64
	wins         [2]wins
	// steps counts the dice and choices of simulated duels.
	steps int
}

// wins is the endings in which one seat has won.
type wins struct {
	weight float64
	levels map[int]level
}

// level is the wins that leave the winner's first track at one value.
type level struct {
	weight float64
	// spoils is what the winner is offered there, with a Share of 1 if affordable.
	spoils []Share
}

// add counts a duel that has gone as far as it will.
func (e *endings) add(state engine.State, weight float64) {
	wait := state.Wait()
	seat := wait.Winner.Seat()
	if seat == engine.Nobody {
		return
	}
	value := firstTrack(state, seat).Value
	ending := level{weight: weight}
	if _, known := e.wins[seat].levels[value]; !known && wait.Choice[seat] {
		options := state.Prompt(seat).Options
		ending.spoils = offers(options, make([]Share, 0, len(options)))
	}
	e.wins[seat].add(value, ending)
}

func (w *wins) add(value int, more level) {
	if w.levels == nil {
		w.levels = map[int]level{}
	}
	w.weight += more.weight
	if old, known := w.levels[value]; known {
		more = level{old.weight + more.weight, old.spoils}
	}
	w.levels[value] = more
}

func (e *endings) merge(other endings) {
	e.total += other.total
	e.turns += other.turns
	for seat, wins := range other.wins {
		for value, level := range wins.levels {
			e.wins[seat].add(value, level)
		}
	}
}

func (e *endings) chances() Chances {
	return value{e.wins[engine.Left].weight / e.total, e.wins[engine.Right].weight / e.total}.chances(false)
}

// simulated returns the result of simulated duels, with its margin.
func (e *endings) simulated(start engine.State) Result {
	result := e.result(start)
	result.Duels, result.Margin = int(e.total), margin(result.Chances, int(e.total))
	return result
}

func (e *endings) result(start engine.State) Result {
	result := Result{Chances: e.chances(), Turns: e.turns / e.total}
	for _, seat := range engine.Seats {
		side, wins := &result.Sides[seat], e.wins[seat]
		side.Track = firstTrack(start, seat).Label
		for _, value := range slices.Sorted(maps.Keys(wins.levels)) {
			chance := wins.levels[value].weight / wins.weight
			side.Remaining = append(side.Remaining, Level{value, chance})
			for _, spoil := range wins.levels[value].spoils {
				side.afford(spoil, chance)
			}
		}
	}
	return result
}

func (s *Side) afford(spoil Share, chance float64) {
	i := slices.IndexFunc(s.Spoils, func(known Share) bool { return known.Words == spoil.Words })
	if i < 0 {
		i, s.Spoils = len(s.Spoils), append(s.Spoils, Share{Words: spoil.Words, Label: spoil.Label})
	}
	s.Spoils[i].Share = min(s.Spoils[i].Share+chance*spoil.Share, 1)
}

// Mean returns the expected value of Remaining.
func (s Side) Mean() float64 {
	mean := 0.0
	for _, level := range s.Remaining {
		mean += float64(level.Value) * level.Chance
	}
	return mean
}

func firstTrack(state engine.State, seat engine.Seat) engine.Track {
	if tracks := state.Standing(seat).Tracks; len(tracks) > 0 {
		return tracks[0]
	}
	return engine.Track{}
}

// offers appends the moves among some options, with a Share of 1 for each legal one.
func offers(options []engine.Option, into []Share) []Share {
	for _, option := range options {
		if len(option.More) > 0 {
			into = offers(option.More, into)
			continue
		}
		if option.Declines {
			continue
		}
		offer := Share{Words: option.Words, Label: option.Symbol.Label}
		if !option.Barred {
			offer.Share = 1
		}
		into = append(into, offer)
	}
	return into
}

// opening lists the moves that a plan gives a seat, the likeliest first.
func opening(start engine.State, seat engine.Seat, plan Plan) []Share {
	labels := map[string]string{}
	for _, offer := range offers(start.Prompt(seat).Options, nil) {
		labels[offer.Words] = offer.Label
	}
	var mix []Share
	for i, share := range plan.Mix[seat] {
		if share > 0 {
			words := start.Words(seat, plan.Moves[seat][i])
			mix = append(mix, Share{words, cmp.Or(labels[words], words), share})
		}
	}
	// Shares that differ only by rounding keep the rules' order.
	slices.SortStableFunc(mix, func(a, b Share) int { return cmp.Compare(math.Round(b.Share*1e9), math.Round(a.Share*1e9)) })
	return mix
}

// margin is how far the 95% Wilson interval reaches from the least certain of
// the chances. Unlike the usual formula, it is not 0 when one side won every duel.
func margin(c Chances, duels int) float64 {
	const z = 1.959964
	n, widest := float64(duels), 0.0
	for _, p := range []float64{c.Left, c.Right, c.Draw} {
		centre := (p + z*z/(2*n)) / (1 + z*z/n)
		half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
		widest = max(widest, half+math.Abs(centre-p))
	}
	return widest
}
