// Package mindscape is psionic combat fought in images, after chapter 5 of
// The Will and the Way, which builds on The Complete Psionics Handbook.
//
// Each of five attack modes has four harbingers, and each of five defense
// modes has four constructs. In a round:
//
//  1. A duelist who holds tangents pays 1 PSP, or loses them.
//  2. Both choose in secret an attack and a defense, or none, and must be able
//     to pay for both in full.
//  3. At the reveal a defense is paid in full and an attack in half.
//  4. If anyone attacks, each rolls a d10 for initiative. Lower acts first.
//  5. Each attacker attacks twice, in turn. A check is a d20 at or under the
//     score, which for an attack is modified by how its harbinger meets the
//     construct. The defender foils it by succeeding with a roll at least as
//     high. An attack that is not foiled gains a tangent.
//
// The third tangent is contact. A blow from outside, which is the GM's
// disrupt, cancels a duelist's attacks that have not yet been rolled.
//
// Our rulings:
//
//   - Mind blank is chosen like any other defense, and is the only one that a
//     surprised duelist can raise in round one while also attacking.
//   - An attack pays half, rounded up, at the reveal, and the rest when one of
//     its checks first succeeds.
//   - Tied initiative is rolled again.
//   - Contact wins the duel at once.
//   - A round in which nobody attacks or holds a tangent ends it in a draw.
//   - The Tower column of the big table, and Sand against Beetle, are
//     reconstructed: each run of four cells averages to the small table's cell.
package mindscape

import (
	_ "embed" // for the example

	"duelbox/engine"
	"duelbox/engine/keys"
)

//go:embed example.toml
var example string

var vocabulary = engine.Vocabulary{
	{Track: pspKey, Words: []string{"PSPs", "PSP"}},
	{Track: tangentsTrack, Words: []string{"Tangents", "tangents"}, Singular: []string{"Tangent", "tangent"}},
}

// Ruleset is mindscape.
var Ruleset = &engine.Ruleset{
	Name:          "mindscape",
	Summary:       "Send an image to attack, raise one to defend, and gain three tangents.",
	Source:        "The Will and the Way, chapter 5, on The Complete Psionics Handbook",
	Duelist:       [2]keys.Set{duelistKeys, duelistKeys},
	House:         append(vocabulary.Keys(), houseKeys()...),
	Example:       example,
	Card:          card,
	New:           engine.Starter(newRules),
	Infer:         inferImagery,
	Version:       1,
	TurnsPerRound: 1,
	Keep:          keep,
	Recover:       recoverPSPs,
}
