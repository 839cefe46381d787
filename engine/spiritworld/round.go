package spiritworld

import (
	"slices"

	"duelbox/engine"
)

// stage is what the duel waits for.
type stage uint8

const (
	initiative stage = iota // a d10 each
	acting                  // the actor's choice
	attacking               // the actor's test
	reacting                // the defender's choice
	defending               // the defender's test
	wounding                // the damage dice
	locating                // the d20 for a mortal's location
	casting                 // the test that is a spell's second action
	bidding                 // both sides' bids
	possessing              // the spirit's test, then the host's
)

// state is a moment in the duel.
type state struct {
	Stage  stage       `json:"stage,omitzero"`
	Actor  engine.Seat `json:"actor,omitzero"`
	Sides  [2]side     `json:"sides"`
	Action action      `json:"action,omitzero"`

	Winner engine.Outcome `json:"winner,omitzero"`
	// Possessed is set when the winner has possessed the loser.
	Possessed bool `json:"possessed,omitzero"`
	// Bonus is added to the skill of a test.
	Bonus engine.Bonuses `json:"bonus,omitzero"`
}

// side is all that changes about a duelist.
type side struct {
	// HP follows the order of the duelist's body.
	HP [maxParts]int `json:"hp"`
	MP int           `json:"mp"`
	// Actions and Reactions are those left in this round.
	Actions   int  `json:"actions,omitzero"`
	Reactions int  `json:"reactions,omitzero"`
	Bane      bool `json:"bane,omitzero"`
	Screen    int  `json:"screen,omitzero"`
	// Casting is the spell that its next action will finish, or none.
	Casting engine.Move `json:"casting,omitzero"`
}

// action is how far the action in hand has got.
type action struct {
	// First is the first of two opposed dice, while the second is awaited.
	First    int         `json:"first,omitzero"`
	Attack   grade       `json:"attack,omitzero"`
	Reaction engine.Move `json:"reaction,omitzero"`
	Defense  grade       `json:"defense,omitzero"`
	// Faces holds the damage dice, of which Dice have been rolled.
	Faces [maxDice]uint8 `json:"faces,omitzero"`
	Dice  int            `json:"dice,omitzero"`
	// Paid is the Magic Points that each seat has put into a possession.
	Paid [2]int `json:"paid,omitzero"`
}

// reactionLabels holds the label of each reaction's die.
var reactionLabels = [...]string{dodge: "dodge", parry: "parry"}

// Wait says which choice or die comes next.
func (r *rules) Wait(s state) engine.Wait {
	if s.Winner != engine.Undecided {
		return engine.Wait{Winner: s.Winner}
	}
	actor, other := s.Actor, s.Actor.Other()
	// Of two opposed dice, the actor's is first. Before initiative that is left.
	opposed := actor
	if s.Action.First > 0 {
		opposed = other
	}
	wait := engine.Wait{Fresh: s.Stage == acting || s.Stage == casting}
	switch s.Stage {
	case initiative:
		wait.Die = engine.Die{Label: "initiative", Sides: 10, Seat: opposed}
	case acting:
		wait.Choice = engine.Only(actor)
	case attacking:
		wait.Die = engine.Die{Label: "attack", Sides: 100, Seat: actor}
	case reacting:
		wait.Choice = engine.Only(other)
	case defending:
		wait.Die = engine.Die{Label: reactionLabels[s.Action.Reaction], Sides: 100, Seat: other}
	case wounding:
		wait.Die = engine.Die{Label: "damage", Sides: uint8(r.blow(&s).sides(s.Action.Dice)), Seat: actor, Private: true}
	case locating:
		wait.Die = engine.Die{Label: "location", Sides: 20, Seat: actor}
	case casting:
		wait.Die = engine.Die{Label: "casting", Sides: 100, Seat: actor}
	case bidding:
		wait.Choice = [2]bool{true, true}
	case possessing:
		wait.Die = engine.Die{Label: "persistence", Sides: 100, Seat: opposed}
	}
	return wait
}

// Roll goes on with a die.
func (r *rules) Roll(s state, face int, log *engine.Log) state {
	switch {
	case (s.Stage == initiative || s.Stage == possessing) && s.Action.First == 0:
		s.Action.First = face
	case s.Stage == initiative:
		r.startRound(&s, [2]int{s.Action.First, face}, log)
	case s.Stage == attacking:
		r.testAttack(&s, face, log)
	case s.Stage == defending:
		r.testReaction(&s, face, log)
	case s.Stage == wounding:
		s.Action.Faces[s.Action.Dice] = uint8(face)
		s.Action.Dice++
		r.strike(&s, log)
	case s.Stage == locating:
		part := r.duelists[s.Actor.Other()].partAt(face)
		r.tellLocation(&s, part, face, log)
		r.wound(&s, part, log)
	case s.Stage == casting:
		r.testSpell(&s, face, log)
	default:
		r.contest(&s, face, log)
	}
	return s
}

// Choose goes on with an action, a reaction or both bids.
func (r *rules) Choose(s state, moves [2]engine.Move, log *engine.Log) state {
	switch s.Stage {
	case acting:
		r.act(&s, moves[s.Actor], log)
	case reacting:
		r.react(&s, moves[s.Actor.Other()], log)
	default:
		r.tellBids(moves, log)
		s.bid(moves)
	}
	return s
}

// startRound gives the first action to the higher total, then to the higher
// strike rank, then to left.
func (r *rules) startRound(s *state, faces [2]int, log *engine.Log) {
	left, right := r.duelists[engine.Left].strikeRank, r.duelists[engine.Right].strikeRank
	first := engine.Left
	if lead := faces[engine.Left] + left - faces[engine.Right] - right; lead < 0 || lead == 0 && right > left {
		first = engine.Right
	}
	r.tellInitiative(faces, first, log)
	for _, seat := range engine.Seats {
		s.Sides[seat].Actions, s.Sides[seat].Reactions = r.duelists[seat].actions, r.duelists[seat].actions
	}
	s.turnOf(first)
}

func (s *state) turnOf(seat engine.Seat) {
	s.Actor, s.Stage, s.Action = seat, acting, action{}
	if s.Sides[seat].Casting != none {
		s.Stage = casting
	}
}

// pass ends an action. The duelists take turns for as long as both have any left.
func (s *state) pass() {
	switch other := s.Actor.Other(); {
	case s.Sides[other].Actions > 0:
		s.turnOf(other)
	case s.Sides[s.Actor].Actions > 0:
		s.turnOf(s.Actor)
	default:
		s.Actor, s.Stage, s.Action = engine.Left, initiative, action{}
	}
}

func (r *rules) act(s *state, move engine.Move, log *engine.Log) {
	r.tellChoice(s.Actor, move, log)
	s.Sides[s.Actor].Actions--
	switch move {
	case attack:
		s.Stage = attacking
	case possess:
		s.Stage = bidding
	case wait:
		s.pass()
	default:
		s.Sides[s.Actor].Casting = move
		s.pass()
	}
}

// setHP puts a part's hit points at a level, which may end the duel.
func (r *rules) setHP(s *state, seat engine.Seat, part, level int, log *engine.Log) {
	d := &r.duelists[seat]
	s.Sides[seat].HP[part] = max(level, d.body[part].floor)
	if _, beaten := d.fatalWound(&s.Sides[seat]); beaten && s.Winner == engine.Undecided {
		s.Winner = seat.Other().Wins()
		r.tellBeaten(seat, log)
	}
}

// pay takes Magic Points, or what there is of them, and returns how many it took.
func (s *side) pay(points int) int {
	points = min(points, s.MP)
	s.MP -= points
	return points
}

// Commands is empty: magic from outside the duel is a Set.
func (*rules) Commands(state) []engine.Command { return nil }

// Obey carries out a Yield, a Bonus or a Set.
func (r *rules) Obey(s state, command engine.Command, log *engine.Log) state {
	switch seat := command.Seat; {
	case command.Verb == engine.Yield:
		s.Winner = seat.Other().Wins()
	case command.Verb == engine.Bonus:
		s.Bonus.Obey(command)
	case command.Track == mpKey:
		s.Sides[seat].MP = command.Value
	default:
		named := slices.IndexFunc(r.duelists[seat].body, func(p part) bool { return p.name == command.Track })
		r.setHP(&s, seat, named, command.Value, log)
	}
	return s
}
