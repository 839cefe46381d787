package mindscape

import "duelbox/engine"

// advance is a reveal that favours the actor's harbinger.
var advance = &engine.Script{Name: "advance", Parts: [][]string{{
	"A red sun climbs over the plain between the two minds.",
	"The room falls away, and a horizon of bare thought takes its place.",
	"Hot wind crosses a country that neither mind has seen before.",
	"For one heartbeat the mindscape is perfectly still.",
	"The sky of the mindscape darkens from edge to edge.",
	"Two shadows lengthen across an imagined desert.",
	"Somewhere behind the eyes, a drum begins.",
}, {
	"{actor}'s {own} takes shape and bears down on {other}'s {theirs}.",
	"Out of the haze comes {actor}'s {own}, straight for {other}'s {theirs}.",
	"{actor}'s {own} circles {other}'s {theirs}, hunting for a way in.",
	"{actor} looses the {own}, and only {other}'s {theirs} lies in its path.",
	"{actor}'s {own} looms over {other}'s {theirs}, sharp in every detail.",
	"At a thought from {actor}, the {own} falls upon {other}'s {theirs}.",
	"{other}'s {theirs} has barely settled when {actor}'s {own} arrives.",
}, {
	"It looks like a good guess.",
	"{other} feels the first cold touch of doubt.",
	"The ground itself seems to tilt toward {other}.",
	"{actor} leans into the opening.",
	"Sweat stands out on {other}'s brow.",
	"{other} had hoped for something else.",
	"There is a gap, and {actor} has seen it.",
}}}

// hold is a reveal that favours the actor's construct.
var hold = &engine.Script{Name: "hold", Parts: [][]string{{
	"Dust rises on the far side of the mindscape.",
	"A low note trembles through both skulls.",
	"The light turns the colour of brass.",
	"Thought hardens into landscape.",
	"Strange stars wheel over the meeting place.",
	"The air between the two minds draws tight.",
	"A long shadow runs ahead of the attack.",
}, {
	"{other}'s {theirs} rushes in, and finds {actor}'s {own} waiting.",
	"{actor}'s {own} stands squarely in the way of {other}'s {theirs}.",
	"{other} sends the {theirs}, but {actor} has already chosen the {own}.",
	"Before {actor}'s {own}, {other}'s {theirs} seems suddenly small.",
	"{other}'s {theirs} slows at the sight of {actor}'s {own}.",
	"{actor} calls up the {own} just as {other}'s {theirs} appears.",
	"{other}'s {theirs} casts about for a flaw in {actor}'s {own}.",
}, {
	"It will be hard going.",
	"{actor} breathes a little more easily.",
	"{other} has been read like a map.",
	"It is too late for {other} to choose again.",
	"{actor} almost smiles.",
	"Only luck or force will carry it through.",
	"{other} presses on regardless.",
}}}

// even is a reveal in which both attack, and neither is favoured.
var even = &engine.Script{Name: "even", Parts: [][]string{{
	"Both minds strike in the same instant.",
	"Two storms gather at opposite ends of the sky.",
	"Neither mind waits for the other.",
	"The mindscape splits down the middle.",
	"Twin flashes light the horizon.",
	"The plain shudders from both ends at once.",
	"Each mind opens its hand.",
}, {
	"The {own} and the {theirs} pass each other in the dust.",
	"From one side comes the {own}, and from the other the {theirs}.",
	"The {own} goes out as the {theirs} comes in.",
	"Here the {own} takes shape, and there the {theirs}.",
	"The {own} is answered by the {theirs}.",
	"The paths of the {own} and the {theirs} cross in mid-air.",
	"The {own} and the {theirs} race for their marks.",
}, {
	"There is nothing to choose between them.",
	"It will come down to nerve.",
	"Neither has outguessed the other.",
	"The balance does not stir.",
	"Whoever falters first will pay for it.",
	"Both are in the same danger.",
	"Speed may settle what cunning could not.",
}}}

// lull is a reveal with no attack.
var lull = &engine.Script{Name: "lull", Parts: [][]string{{
	"Nothing crosses the mindscape.",
	"The expected blow does not come.",
	"Both minds hold back.",
	"The horizon stays empty.",
	"No harbinger takes shape.",
	"A hush settles between the two minds.",
	"Each waits for the other to begin.",
}, {
	"Dust drifts over the imagined ground,",
	"A pale sun hangs without moving,",
	"The wind drops to a whisper,",
	"Old images fade at the edges,",
	"Heat shimmers over the empty plain,",
	"A stray memory tumbles past,",
	"The shadows creep a little longer,",
}, {
	"and the moment passes.",
	"and the sounds of the real world seep back in.",
	"and two hearts slow their beating.",
	"and each mind takes the other's measure.",
	"and nobody moves.",
	"and the silence stretches thin.",
	"and a breath is let go.",
}}}

// foiled is the actor's harbinger coming to nothing against a construct.
var foiled = &engine.Script{Name: "foiled", Parts: [][]string{{
	"{actor}'s {own} strikes true,",
	"{actor} drives the {own} forward,",
	"For a moment {actor}'s {own} is almost through,",
	"{actor}'s {own} comes on with terrible force,",
	"{actor} bends every thought on the {own},",
	"{actor}'s {own} finds what looks like a weakness,",
	"{actor}'s {own} feints and comes in low,",
}, {
	"but {other}'s {theirs} does not give.",
	"but {other}'s {theirs} swallows the blow.",
	"but {other}'s {theirs} turns the attack aside.",
	"but {other} holds the {theirs} steady.",
	"but there is no end to {other}'s {theirs}.",
	"but {other} renews the {theirs} just in time.",
	"but {other}'s {theirs} proves the stronger idea.",
}, {
	"The image scatters like sand.",
	"The echo rolls away across the mindscape.",
	"{actor} tastes copper.",
	"Only a smear of light is left.",
	"{other} does not so much as blink.",
	"The shock runs back into {actor}'s teeth.",
	"Sparks of thought drift down and go out.",
}}}
