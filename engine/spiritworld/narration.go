package spiritworld

import (
	"slices"

	"duelbox/engine"
)

// from starts shared phrases at the nth, so that two scripts' first lines differ.
func from(n int, phrases []string) []string { return slices.Concat(phrases[n:], phrases[:n]) }

var (
	// omens open a line.
	omens = []string{
		"Frost creeps across the floor.",
		"Every flame burns blue.",
		"Somewhere a dog begins to howl.",
		"The shadows lean the wrong way.",
		"The air smells of turned earth.",
		"A wind blows from nowhere.",
		"All sound grows thin and distant.",
	}
	// echoes close one.
	echoes = []string{
		"The cold deepens.",
		"Dust sifts from above.",
		"For a moment nothing moves.",
		"A whisper runs around the walls.",
		"The light flickers and steadies.",
		"Something unseen draws back.",
		"The silence afterwards rings.",
		"Every breath smokes.",
		"Far off, a door swings shut.",
		"The floor creaks under no weight at all.",
		"There is a taste of iron in the air.",
		"The dark presses a little closer.",
		"A moth drops, frozen, from the air.",
		"Someone, somewhere, is weeping.",
		"Hair rises on every neck.",
		"A bell stirs without ringing.",
		"Mist curls along the ground.",
		"The world seems to let out a breath.",
		"Old dust dances in the half-light.",
		"A smell of snuffed candles lingers.",
	}
	// lunges are the start of the actor's attack.
	lunges = []string{
		"{actor} lunges,",
		"{actor} sweeps in low,",
		"{actor} circles and strikes,",
		"{actor} lashes out,",
		"{actor} feints, then commits,",
		"{actor} comes on in a rush,",
		"{actor} waits a beat and springs,",
		"{actor} darts in from the side,",
		"{actor} rears up and swings,",
		"{actor} sees an opening,",
		"{actor} closes without a sound,",
		"{actor} whirls and strikes,",
	}

	wide = engine.Script{Name: "wide", Parts: [][]string{lunges, {
		"but {other} is somewhere else.",
		"and finds only air.",
		"but misjudges {other} by a hand's breadth.",
		"and the blow whistles past {other}.",
		"but {other} slips aside like smoke.",
		"and strikes the place where {other} was.",
		"but a moment too late.",
	}, echoes}}

	harmless = engine.Script{Name: "harmless", Parts: [][]string{from(5, lunges), {
		"but the blow leaves no mark on {other}.",
		"and {other} hardly notices.",
		"but it comes to nothing against {other}.",
		"and {other} is none the worse.",
		"but the force of it drains away.",
		"and might as well have struck at rain.",
		"but nothing of it reaches {other}.",
	}, from(8, echoes)}}

	criticalAttack = engine.Script{Name: "critical-attack", Parts: [][]string{omens, from(8, lunges), {
		"and the aim is perfect.",
		"straight for the heart of {other}.",
		"faster than thought.",
		"and {other} is caught wide open.",
		"with the weight of two worlds behind it.",
		"just as {other} wavers.",
		"and could not have timed it better.",
	}}}

	criticalReaction = engine.Script{Name: "critical-reaction", Parts: [][]string{{
		"{other} looks certain to connect,",
		"The blow is already falling,",
		"{other} gives no warning,",
		"There seems to be no time at all,",
		"{other} bears down hard,",
		"It should be a telling stroke,",
		"{other} has picked the moment well,",
	}, {
		"but {actor}'s {own} is flawless.",
		"yet {actor} finds the one {own} that will do.",
		"but {actor} began the {own} a heartbeat ago.",
		"and {actor} answers with a {own} to be sung about.",
		"but {actor} makes the {own} look easy.",
		"until {actor}'s {own} spoils everything.",
		"but {actor} has a {own} ready and waiting.",
	}, from(11, echoes)}}

	spiritWounded = engine.Script{Name: "spirit-wounded", Parts: [][]string{{
		"{other}'s blow bites,",
		"{other} cuts deep into the mist,",
		"{other} finds something solid in all that nothing,",
		"The stroke goes home,",
		"{other} tears through,",
		"Pale light spills where {other} has struck,",
		"{other} connects,",
	}, {
		"and {actor} frays at the edges.",
		"and {actor} lets out a thin wail.",
		"and shreds of {actor} drift away.",
		"and {actor} flickers like a bad lamp.",
		"and {actor} is slow to close the gap.",
		"and a little more of the wall shows through {actor}.",
		"and {actor} remembers what pain was.",
	}, from(5, echoes)}}

	mortalWounded = engine.Script{Name: "mortal-wounded", Parts: [][]string{{
		"{other} reaches through cloth and steel alike,",
		"{other}'s touch lands,",
		"{other} passes close,",
		"Nothing seems to strike at all,",
		"{other} rakes with fingers of mist,",
		"{other} swoops,",
		"{other} closes a weightless grip,",
	}, {
		"and {actor}'s {own} goes numb.",
		"and grave-cold sinks into {actor}'s {own}.",
		"and a white weal rises on {actor}'s {own}.",
		"and pain flares in {actor}'s {own}.",
		"and rime spreads over {actor}'s {own}.",
		"and the warmth runs out of {actor}'s {own}.",
		"and a black bruise blooms on {actor}'s {own}.",
	}, from(14, echoes)}}

	dissipated = engine.Script{Name: "dissipated", Parts: [][]string{{
		"{actor} tries to hold its shape,",
		"{actor} reaches out one last time,",
		"{actor} hangs quite still,",
		"{actor} flares painfully bright,",
		"{actor} begins a word,",
		"{actor} looks almost surprised,",
		"{actor} thins to an outline,",
	}, {
		"then comes apart like breath on a winter morning.",
		"and is gone.",
		"then unravels into nothing.",
		"and scatters in a thousand motes.",
		"then goes out like a pinched wick.",
		"and melts into the dark.",
		"then blows away on a wind that nobody feels.",
	}, from(17, echoes)}}

	spellWorks = engine.Script{Name: "spell-works", Parts: [][]string{{
		"{actor} speaks the last syllable,",
		"{actor} closes the sign,",
		"{actor} keeps a steady voice to the end,",
		"{actor} breathes on a worn charm,",
		"{actor} calls on an old promise,",
		"{actor} finishes the chant in a rush,",
		"{actor} traces one more line in the air,",
	}, {
		"and {own} kindles.",
		"and {other} shrinks from the glow of {own}.",
		"and {own} takes hold with a hum.",
		"and {own} answers.",
		"and {other} hisses as {own} flares up.",
		"and {own} spreads like pale fire.",
		"and {own} settles into place.",
	}, from(10, echoes)}}

	// bidsShown has no actor, since the bids may be equal.
	bidsShown = engine.Script{Name: "bids", Parts: [][]string{from(3, omens), {
		"The spirit presses against living skin,",
		"Two souls meet at one threshold,",
		"The spirit feels for a way in,",
		"A second heartbeat starts up beside the first,",
		"The spirit folds itself small and thin,",
		"Cold fingers try the latch of the mind,",
		"The living and the bodiless stand in one place,",
	}, {
		"and each learns what the other will spend.",
		"and the stakes are laid bare.",
		"and there is no taking back what is wagered.",
		"and each finds out what the other held back.",
		"and the price is named on both sides.",
		"and now it comes down to stubbornness.",
		"and neither can bluff any longer.",
	}}}

	repelled = engine.Script{Name: "repelled", Parts: [][]string{{
		"{other} is halfway in,",
		"A stranger's memories crowd close,",
		"{other} whispers that it would be easier to sleep,",
		"The world goes grey,",
		"{other} hauls at the roots of the soul,",
		"For a moment there are two behind one pair of eyes,",
		"{other} pours in like cold water,",
	}, {
		"but {actor} holds fast to a name.",
		"until {actor} throws the intruder out.",
		"but {actor} bars the last door.",
		"and then {actor} comes up gasping, alone.",
		"but {actor} will not be moved.",
		"until {actor} says no, and means it.",
		"but there is no room in {actor} for a guest.",
	}, from(16, echoes)}}

	possessed = engine.Script{Name: "possessed", Parts: [][]string{{
		"{other} shivers once,",
		"{other} draws a breath that is too long,",
		"{other}'s guard slips for an instant,",
		"{other} blinks slowly,",
		"{other} loses hold of a thought,",
		"{other}'s heart misses a beat,",
		"{other} sways,",
	}, {
		"and {actor} is inside.",
		"and {actor} settles behind the eyes.",
		"and {actor} slips in and shuts the door.",
		"and {actor} is warm for the first time in an age.",
		"and {actor} has found a home.",
		"and {actor} sinks in like ink into cloth.",
		"and {actor} curls up around the soul.",
	}, from(18, echoes)}}
)
