package roster

import (
	"reflect"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// burdened has drained tracks, under effects that each end in a different round.
func burdened(t testing.TB, effects int) engine.Duelist {
	set := keys.Values{"name": keys.String("Job")}
	for name, value := range map[string]int{"willpower": 99, "power": 0, "psp": 999, "now.psp": 0, "int": 10, "pow": 40, "cha": 10, "mp": 0} {
		set[name] = keys.Int(value)
	}
	var all []engine.Effect
	for i := range effects {
		all = append(all, engine.Effect{Name: "hex", Rounds: 1 + i*7%effects, Bars: i == 3, Change: map[string]int{"willpower": -1, "psp": -i % 2}})
	}
	d, err := New(set, all)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTimeAtOnceIsTimeRoundByRound(t *testing.T) {
	d := burdened(t, 100)
	slowly := d
	for range 80 {
		slowly = afterTime(slowly, 1, engine.Resting)
	}
	if atOnce := afterTime(d, 80, engine.Resting); !reflect.DeepEqual(atOnce, slowly) || len(atOnce.Effects) != 20 {
		t.Errorf("at once it leaves %v and %d effects, and slowly %v and %d", atOnce.Now, len(atOnce.Effects), slowly.Now, len(slowly.Effects))
	}
}

func BenchmarkADayUnderAThousandEffects(b *testing.B) {
	d := burdened(b, MaxEffects)
	for b.Loop() {
		afterTime(d, roundsPerDay, engine.Resting)
	}
}
