package spirit

import "duelbox/engine"

var pressScript = engine.Script{Name: "press", Parts: [][]string{{
	"{actor} leans into the struggle,",
	"{actor} finds a seam and pries at it,",
	"Without moving a muscle, {actor} bears down,",
	"{actor} waits out the assault and answers it,",
	"{actor} gathers one clear thought and drives it home,",
	"Slowly, like a rising tide, {actor} presses forward,",
	"{actor} refuses to blink,",
}, {
	"and {other} gives a step.",
	"and something in {other} frays.",
	"and {other} cannot quite hold the line.",
	"and a little of {other} is worn away.",
	"and doubt gets a foothold in {other}.",
	"and {other} has to let something go.",
	"and it is {other} who falters.",
}, {
	"Sweat beads on a cold brow.",
	"To the onlookers, nothing has happened at all.",
	"A jaw tightens.",
	"The silence grows heavier.",
	"A hand begins to tremble.",
	"One breath goes by.",
	"The stare does not break.",
}}}

var tieScript = engine.Script{Name: "tie", Parts: [][]string{{
	"The two wills meet head on,",
	"Both lunge at the same opening,",
	"Thought grinds against thought,",
	"Each takes hold of the other,",
	"Strength finds its exact equal,",
	"The two minds lock like antlers,",
	"Neither will be the first to bend,",
}, {
	"and both come away the poorer.",
	"and each leaves a mark.",
	"and the strain tells on both.",
	"and something tears on either side.",
	"and both pay for it.",
	"and the shock runs both ways.",
	"and each loses a little ground.",
}, {
	"Two faces wince as one.",
	"The air between them hums.",
	"Nothing is settled.",
	"They draw the same ragged breath.",
	"For a moment neither knows whose pain it is.",
	"They circle, and begin again.",
	"A wary respect creeps in.",
}}}

// tradeScript is for a duelist who takes a blow and wins the roll, so that both are hurt.
var tradeScript = engine.Script{Name: "trade", Parts: [][]string{{
	"Reeling, {actor} lashes back,",
	"{actor} takes the blow and answers it,",
	"Hurt as it is, the will of {actor} snaps forward,",
	"{actor} turns the pain into a weapon,",
	"Even as the guard fails, {actor} strikes through the gap,",
	"{actor} staggers, and drags the enemy along,",
	"Too late to defend, {actor} attacks instead,",
}, {
	"and {other} does not come away whole.",
	"and {other} pays for the opening.",
	"and {other} is marked in turn.",
	"and {other} feels it too.",
	"and {other} has reached too far to escape it.",
	"and some of the harm finds its way back to {other}.",
	"and {other} is caught on the way out.",
}, {
	"Both are the worse for it.",
	"It is a costly trade.",
	"Two heads jerk back.",
	"Neither has come through untouched.",
	"The pain is shared.",
	"Each has drawn blood.",
	"Both are breathing hard.",
}}}

var hitScript = engine.Script{Name: "critical-hit", Parts: [][]string{{
	"{actor} finds the one memory that was never guarded,",
	"For an instant {actor} sees the whole shape of the enemy,",
	"{actor} strikes with a lifetime of conviction,",
	"A door that should have been locked swings open to {actor},",
	"{actor} speaks the oldest fear by its name,",
	"Everything that {actor} is narrows to a single point,",
	"{actor} feints, waits, and lets the whole weight fall,",
}, {
	"and {other} cracks like river ice.",
	"and a wall inside {other} comes down.",
	"and {other} forgets, for a moment, how to breathe.",
	"and the blow goes to the root of {other}.",
	"and {other} is flung into the dark.",
	"and whole years of {other} go white.",
	"and {other} screams without a sound.",
}, {
	"Every flame nearby bows flat.",
	"Even the onlookers flinch.",
	"The air tastes of lightning.",
	"Far off, dogs begin to howl.",
	"The echo is slow to die.",
	"Frost spreads across the floor.",
	"The shadows jump.",
}}}

var missScript = engine.Script{Name: "critical-miss", Parts: [][]string{{
	"{actor} reaches too far,",
	"A stray memory catches {actor} at the worst moment,",
	"{actor} hurls everything at a shadow,",
	"For one heartbeat {actor} stops believing,",
	"{actor} mistakes a lure for an opening,",
	"Anger gets the better of {actor},",
	"{actor} loses the thread,",
}, {
	"and the attack turns back on its maker.",
	"and {other} need only step aside.",
	"and suddenly there is nothing underfoot.",
	"and the guard falls wide open.",
	"and all that force has nowhere to go but inward.",
	"and {other} watches it all come apart.",
	"and the careful work unravels.",
}, {
	"The room tilts.",
	"A cold weight settles in the stomach.",
	"Somewhere, something laughs.",
	"The way back is a scramble.",
	"A thin ringing fills the ears.",
	"It is a long way down.",
	"There is no hiding the slip.",
}}}
