package odds

import (
	"fmt"
	"testing"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// benchmarkOf times a whole result: the chances, the length, spoils and the opening.
func benchmarkOf(b *testing.B, setup engine.Setup, options Options) {
	b.ReportAllocs()
	for b.Loop() {
		must(Of(b.Context(), setup, options))
	}
}

func BenchmarkSpirit25v26(b *testing.B) { benchmarkOf(b, minds(b, "spirit", 25, 26), Options{}) }
func BenchmarkClash26v26(b *testing.B)  { benchmarkOf(b, minds(b, "clash", 26, 26), Options{}) }

func BenchmarkWillsWithHitPoints(b *testing.B) {
	benchmarkOf(b, duel(b, "wills", "level = 5", "level = 2, save = 12, hp = 40", "damage = true"), Options{})
}

func BenchmarkWillpower(b *testing.B) {
	for _, rules := range []string{"spirit", "clash"} {
		for _, willpower := range []int{10, 40, 99} {
			b.Run(fmt.Sprint(rules, "/", willpower), func(b *testing.B) {
				benchmarkOf(b, minds(b, rules, willpower, willpower), Options{Size: 99 * 99})
			})
		}
	}
}

func BenchmarkExample(b *testing.B) {
	for _, rules := range rulesets.All {
		b.Run(rules.Name, func(b *testing.B) { benchmarkOf(b, example(rules), Options{}) })
	}
}

// BenchmarkOracle times a live duel's first answer, and each one after it.
func BenchmarkOracle(b *testing.B) {
	for _, rules := range rulesets.All {
		setup := example(rules)
		start := must(rulesets.Begin(setup))
		b.Run(rules.Name+"/first", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(NewOracle(setup).Chance(b.Context(), start))
			}
		})
		b.Run(rules.Name+"/again", func(b *testing.B) {
			oracle := NewOracle(setup)
			must(oracle.Chance(b.Context(), start))
			for b.Loop() {
				must(oracle.Chance(b.Context(), start))
			}
		})
	}
}

func longStances(b *testing.B) engine.Setup {
	const side = `psi = 999, hp = 999, damage = "1d2"`
	return duel(b, "stances", side, side, "")
}

func BenchmarkStances999(b *testing.B) { benchmarkOf(b, longStances(b), Options{}) }

// BenchmarkEstimate times the first figure.
func BenchmarkEstimate(b *testing.B) {
	setups := map[string]engine.Setup{"clash-18": minds(b, "clash", 18, 18), "clash-99": minds(b, "clash", 99, 99), "stances-999": longStances(b)}
	setups["spiritworld-400"] = duel(b, "spiritworld", `int = 10, cha = 5, pow = 250, persistence = 300, possession = "covert"`,
		`kind = "mortal", int = 9, str = 9, con = 9, siz = 9, dex = 9, pow = 400, attack = 60, dodge = 30, parry = 40, persistence = 50`, "")
	for _, rules := range rulesets.All {
		setups[rules.Name] = example(rules)
	}
	for name, setup := range setups {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Estimate(b.Context(), setup, must(rulesets.Begin(setup))))
			}
		})
	}
}
