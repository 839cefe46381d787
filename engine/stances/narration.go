package stances

import "duelbox/engine"

// These lines tell who has the better of a turn, and never how much it hurts:
// that is for the dice, and a ruleset may use a blow for something else.

var fullScript = engine.Script{Name: "full", Parts: [][]string{{
	"{other} commits to {theirs},",
	"{other} settles into {theirs} a heartbeat too soon,",
	"{other} stakes the moment on {theirs},",
	"{other} comes on behind {theirs},",
	"{other} trusts {theirs} to hold,",
	"{other} shapes {theirs} with great care,",
	"{other} reaches for {theirs},",
}, {
	"and {actor} is already there with {own}.",
	"but {actor} sends {own} straight through it.",
	"and {actor} answers perfectly with {own}.",
	"but it comes apart as {actor} looses {own}.",
	"just as {actor} hoped, and meets {own} head on.",
	"and {actor} tears it open with {own}.",
	"but {actor} has read it, and {own} finds the flaw.",
}, {
	"The air cracks like a sail.",
	"There is nowhere to hide.",
	"Someone watching gasps.",
	"For an instant the whole room leans one way.",
	"The lamps flare white.",
	"It could not have been better timed.",
	"The floor seems to drop an inch.",
}}}

var halfScript = engine.Script{Name: "half", Parts: [][]string{{
	"{actor} comes in at an angle with {own},",
	"{actor} tries {own},",
	"{actor} lets fly with {own},",
	"{actor} probes with {own},",
	"{actor} shifts suddenly to {own},",
	"{actor} presses in with {own},",
	"{actor} gambles on {own},",
}, {
	"and {other} turns only part of it with {theirs}.",
	"and some of it slips past {theirs}.",
	"and it scrapes along the edge of {theirs}.",
	"and {theirs} bends, though it does not break.",
	"and {other} is a shade late with {theirs}.",
	"and {theirs} blunts it without stopping it.",
	"and {other} finds {theirs} not quite enough.",
}, {
	"Sparks crawl at the edge of sight.",
	"It is a small opening, but a real one.",
	"A thin whine hangs in the air.",
	"An eyelid twitches.",
	"The balance tips a little.",
	"Hair lifts on every arm.",
	"The candles shiver.",
}}}

var unguardedScript = engine.Script{Name: "unguarded", Parts: [][]string{{
	"{other} raises no guard at all,",
	"Every door in {other} stands open,",
	"{other} makes no move to resist,",
	"Where {other} should have a wall there is only air,",
	"The attention of {other} is somewhere else,",
	"{other} stands bare to the storm,",
	"No defence comes from {other},",
}, {
	"and {actor} pours in with {own}.",
	"and {own} meets nothing to slow it.",
	"and {actor} drives {own} all the way in.",
	"so {actor} looses {own} unopposed.",
	"and {own} arrives with its whole weight.",
	"and {actor} seizes the chance with {own}.",
	"so {own} goes just where {actor} sends it.",
}, {
	"It is almost too easy.",
	"The quiet afterwards is uncanny.",
	"For a moment the two minds touch.",
	"A chill passes through the room.",
	"Nobody dares to speak.",
	"The light dims, and steadies.",
	"There is not even an echo.",
}}}

var evenScript = engine.Script{Name: "even", Parts: [][]string{{
	"Both reach for {own} at once,",
	"{own} meets its own reflection,",
	"The same thought comes to both: {own},",
	"Each looses {own} at the other,",
	"Two minds settle on {own},",
	"{own} is answered with {own},",
	"As if rehearsed, both choose {own},",
}, {
	"and the two forces glance apart.",
	"and neither finds a way in.",
	"and the blows skid off each other.",
	"and it all goes wide.",
	"and neither gains an inch.",
	"and the shock spills sideways.",
	"and each knows the trick too well.",
}, {
	"They know each other better now.",
	"One of them almost smiles.",
	"The onlookers edge back.",
	"The air rings like a bell.",
	"It is like fighting a mirror.",
	"Both must think again.",
	"A pressure builds behind every ear.",
}}}

var stillScript = engine.Script{Name: "still", Parts: [][]string{{
	"Neither mind strikes,",
	"No attack comes from either side,",
	"Both guards are down at once,",
	"The storm drops without warning,",
	"The expected blow never falls,",
	"For once there is no wall between them,",
	"The struggle goes slack,",
}, {
	"and stray thoughts drift across the gap.",
	"and each hears the other's heartbeat.",
	"and the silence has an edge of its own.",
	"and old memories wander loose.",
	"and the emptiness between them yawns.",
	"and a dream that belongs to neither flickers by.",
	"and the world rushes in, far too loud.",
}, {
	"It cannot last.",
	"Dust hangs still in the light.",
	"Somewhere, water drips.",
	"Nobody breathes.",
	"Then the moment closes.",
	"It is stranger than any blow.",
	"The flames stand perfectly straight.",
}}}

var deflectionScript = engine.Script{Name: "deflection", Parts: [][]string{{
	"{other} turns {own} aside,",
	"{own} glances off {theirs},",
	"The blow from {actor} goes astray,",
	"{own} skids away into the room,",
	"{actor} feels {own} slide off its mark,",
	"{theirs} flings the attack wide,",
	"What {actor} meant for {other} spills into the world,",
}, {
	"and a shelf tears loose from the wall.",
	"and a table flips end over end.",
	"and the nearest door bursts off its hinges.",
	"and a crack runs across the floor.",
	"and every bottle in reach shatters.",
	"and a lantern is dashed to the ground.",
	"and a beam splits overhead.",
	"and a stack of crates topples.",
	"and a stone the size of a head leaps out of the wall.",
	"and a chair folds up like paper.",
	"and a shutter explodes into kindling.",
}, {
	"Dust sifts down.",
	"Neither duelist looks.",
	"Someone dives for cover.",
	"Fragments patter to the ground.",
	"Something small scurries away.",
	"Somebody will have to pay for that.",
	"The noise arrives a moment late.",
}}}
