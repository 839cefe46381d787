package wills

import "duelbox/engine"

// The target is the actor of a save.
var (
	spellArrives = []string{
		"The last word of the spell leaves {other}'s lips.",
		"{other}'s magic crosses the room like a cold draught.",
		"{other} points, and the air draws tight.",
		"The spell comes looking for a way in.",
		"{other}'s voice seems to come from every side at once.",
		"A weight settles out of nowhere.",
		"{other} closes one hand, slowly.",
	}

	saveMade = engine.Script{Name: "save-made", Parts: [][]string{spellArrives, {
		"{actor} sways but stays upright,",
		"{actor} grits every tooth,",
		"{actor} clings to one stubborn thought,",
		"{actor} feels it coming and braces,",
		"{actor} lets out a long breath,",
		"{actor} refuses, plainly and completely,",
		"{actor} stares straight back,",
	}, {
		"and the magic finds no grip.",
		"and the worst of it slides past.",
		"and the door stays shut.",
		"and the charm skids like a boot on ice.",
		"and the pressure eases a little.",
		"and the hook fails to set.",
		"and the wave breaks short.",
	}}}

	saveFailed = engine.Script{Name: "save-failed", Parts: [][]string{spellArrives, {
		"{actor} braces a moment too late,",
		"{actor} blinks,",
		"{actor} listens in spite of everything,",
		"{actor} loses the thread of a thought,",
		"{actor} takes half a step back,",
		"{actor} gropes for an answer,",
		"{actor} flinches,",
	}, {
		"and the magic gets a foot in the door.",
		"and something cold slips inside.",
		"and the hook goes in.",
		"and the room begins to feel far away.",
		"and the first threads pull taut.",
		"and a stranger's will leans in close.",
		"and the ground seems to tilt.",
	}}}

	shattered = engine.Script{Name: "shattered", Parts: [][]string{spellArrives, {
		"{actor} laughs out loud,",
		"{actor} sees the whole trick at a glance,",
		"{actor} does not so much as blink,",
		"{actor} answers with one flat word,",
		"{actor} stands like a harbour wall,",
		"{actor} shrugs,",
		"{actor} meets it head on,",
	}, {
		"and the magic bursts like dropped glass.",
		"and nothing is left but a smell of smoke.",
		"and every thread snaps at once.",
		"and the charm gutters out.",
		"and the working falls to ash.",
		"and the magic scatters like starlings.",
		"and it is over before it began.",
	}}}

	overwhelmed = engine.Script{Name: "overwhelmed", Parts: [][]string{spellArrives, {
		"{actor} never sees it coming,",
		"{actor} is thinking of something else entirely,",
		"{actor} starts to speak,",
		"{actor} looks up at just the wrong moment,",
		"{actor} forgets what there was to resist,",
		"{actor} reaches for a defence that is not there,",
		"{actor} has time for half a breath,",
	}, {
		"and the magic pours in like a flood.",
		"and every door swings open at once.",
		"and the net closes without a sound.",
		"and the spell settles as if it had always been there.",
		"and the fight is lost before it starts.",
		"and the magic sinks to the bone.",
		"and the world goes very quiet.",
	}}}
)

// The winner is the actor of a round.
var (
	casterGains = engine.Script{Name: "caster-gains", Parts: [][]string{{
		"The spell draws tighter.",
		"A low note fills the room.",
		"The light takes on a strange tinge.",
		"The air grows thick as honey.",
		"Sparks crawl along the ground.",
		"The pressure builds.",
		"Shadows gather at the edge of sight.",
	}, {
		"{actor} bears down,",
		"{actor} repeats the words, lower this time,",
		"{actor} finds a crack and leans on it,",
		"{actor} winds the spell another turn,",
		"{actor} takes one slow step closer,",
		"{actor} pours in more,",
		"{actor} tightens a white-knuckled fist,",
	}, {
		"and {other} gives ground.",
		"and {other}'s knees begin to shake.",
		"and {other} cannot get a breath.",
		"and {other}'s eyes lose their focus.",
		"and a groan escapes {other}.",
		"and {other} sinks a little deeper.",
		"and {other}'s defiance frays.",
	}}}

	targetGains = engine.Script{Name: "target-gains", Parts: [][]string{{
		"The air hums.",
		"Neither looks away.",
		"Every flame nearby leans sideways.",
		"The noise of the world falls away.",
		"Dust hangs still between them.",
		"Sweat runs, and nobody wipes it off.",
		"A heartbeat stretches.",
	}, {
		"{actor} heaves against the spell,",
		"{actor} remembers home,",
		"{actor} drags one foot forward,",
		"{actor} tears a thread loose,",
		"{actor} snarls through clenched teeth,",
		"{actor} finds a reserve of plain anger,",
		"{actor} straightens, inch by inch,",
	}, {
		"and {other}'s chant stumbles.",
		"and {other}'s hand begins to tremble.",
		"and doubt crosses {other}'s face.",
		"and {other}'s grip slips.",
		"and {other} is rocked back a step.",
		"and the magic bucks in {other}'s grasp.",
		"and {other} has to gasp for air.",
	}}}

	deadlock = engine.Script{Name: "deadlock", Parts: [][]string{{
		"The floor seems to tremble.",
		"Nobody dares to speak.",
		"The air between them shimmers.",
		"Two jaws are set.",
		"Somewhere a glass cracks.",
		"The onlookers hold their breath.",
		"Time slows to a crawl.",
	}, {
		"Will meets will,",
		"Both throw in all they have,",
		"Each push finds its equal,",
		"The spell quivers halfway between them,",
		"They lock like stags,",
		"Both dig in,",
		"The two of them strain at the same rope,",
	}, {
		"and nothing gives.",
		"and neither gains an inch.",
		"and the scales hang level.",
		"and the line stays where it was.",
		"and the moment passes unclaimed.",
		"and all that effort goes nowhere.",
		"and no crack appears on either side.",
	}}}
)
