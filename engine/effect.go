package engine

import "slices"

// Effect is something that lasts after a duel.
type Effect struct {
	Name string `json:"name"`
	Note string `json:"note,omitempty"`
	// Kind is set on an effect that the rules look for. They never read Name or Note.
	Kind EffectKind `json:"kind,omitempty"`
	// By names the duelist who caused it, who need not be a saved one.
	By string `json:"by,omitempty"`
	// From names the body that a Displacement took the mind from, unless that was its own.
	From string `json:"from,omitempty"`
	// Rounds is the game time left, or 0 if it lasts until the GM removes it.
	Rounds int `json:"rounds,omitempty"`
	// Change is added to these keys while it lasts.
	Change map[string]int `json:"change,omitempty"`
	// Bars keeps the duelist from duelling and recovering while it lasts.
	Bars bool `json:"bars,omitempty"`
}

// EffectKind is what an effect means to the rules. The words are stored, so they never change.
type EffectKind string

// The kinds of effect.
const (
	// Possession is why Duelist.PossessedBy is set.
	Possession EffectKind = "possession"
	// Displacement is why Duelist.Body is a thing, or no body at all.
	Displacement EffectKind = "displacement"
	// BookRead keeps the guardian By from attacking this reader again.
	BookRead EffectKind = "book-read"
)

// EffectKinds is the words that a file may give as an effect's kind.
var EffectKinds = []string{string(Possession), string(Displacement), string(BookRead)}

// Suffer records an effect. One that has no end, or that keeps the duelist from
// duelling, is not recorded twice.
func (d *Duelist) Suffer(effect Effect) {
	again := slices.ContainsFunc(d.Effects, func(e Effect) bool { return e.Name == effect.Name && e.By == effect.By })
	if !again || effect.Rounds > 0 && !effect.Bars {
		d.Effects = append(d.Effects, effect)
	}
	if effect.Kind == Possession {
		d.PossessedBy = effect.By
	}
}

// Displace records an effect that puts the mind into a thing.
func (d *Duelist) Displace(effect Effect, into string) {
	effect.Kind, effect.From = Displacement, d.Body
	if earlier, ok := d.latest(Displacement); ok {
		effect.From = earlier.From
	}
	d.Suffer(effect)
	d.Body = into
}

// Lifted compares the record with an earlier one, and undoes the effects that
// have ended since: a possessor leaves, and a displaced mind returns to its
// body. A body or possessor that has been set since is left alone.
func (d *Duelist) Lifted(before Duelist) {
	if was, had := before.latest(Possession); had && d.PossessedBy == before.PossessedBy {
		if now, has := d.latest(Possession); !has || now.By != was.By {
			d.PossessedBy = now.By
		}
	}
	if was, had := before.latest(Displacement); had && d.Body == before.Body {
		if _, has := d.latest(Displacement); !has {
			d.Body = was.From
		}
	}
}

func (d *Duelist) latest(kind EffectKind) (Effect, bool) {
	for _, effect := range slices.Backward(d.Effects) {
		if effect.Kind == kind {
			return effect, true
		}
	}
	return Effect{}, false
}

// References returns each place where the record names another duelist, so that
// a rename can be followed. The record must be a Clone.
func (d *Duelist) References() []*string {
	names := []*string{&d.Body, &d.PossessedBy}
	for i := range d.Effects {
		names = append(names, &d.Effects[i].By, &d.Effects[i].From)
	}
	return names
}
