package roster

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// EffectsTable names a duelist's effects in a file and in an error's path.
const EffectsTable = "effects"

// Settings returns all of a duelist but its effects, under the keys that set it.
func Settings(d engine.Duelist) keys.Values {
	values := d.Values.With(keys.Values{engine.NameKey: keys.String(d.Name)})
	for name, level := range d.Now {
		if key, _ := Keys().Find(name); !key.Level {
			name = keys.Path(NowTable, name)
		}
		values[name] = keys.Int(level)
	}
	for name, parts := range d.Banked {
		values[keys.Path(bankedTable, name)] = keys.Int(parts)
	}
	for name, text := range map[string]string{BodyKey: d.Body, PossessedByKey: d.PossessedBy} {
		if text != "" {
			values[name] = keys.String(text)
		}
	}
	return values
}

// New makes a duelist from its keys and effects. Its errors are *keys.Error.
func New(set keys.Values, effects []engine.Effect) (engine.Duelist, error) {
	return edited(engine.Duelist{}, set, &effects)
}

// Check returns a duelist with every part checked against its key. Its errors
// are *keys.Error.
func Check(d engine.Duelist) (engine.Duelist, error) {
	return New(Settings(d), d.Effects)
}

// edited returns a duelist with some keys set, and if effects is not nil, with
// those in place of its own. An unset or empty value removes its key.
func edited(d engine.Duelist, set keys.Values, effects *[]engine.Effect) (engine.Duelist, error) {
	d = d.Clone()
	seen := map[string]bool{}
	for _, name := range set.Names() {
		key, err := findKey(name)
		if err != nil {
			return d, err
		}
		if seen[key.Name] {
			return d, keys.Errorf(name, "set twice; keep one")
		}
		seen[key.Name] = true
		var value keys.Value
		if !blank(set[name]) {
			if value, err = key.Check(set[name]); err != nil {
				return d, keys.Errorf(name, "%v", err)
			}
		}
		put(&d, key, value)
	}
	if d.Name == "" {
		return d, keys.Errorf(engine.NameKey, "missing; it takes one line of 1 to %d characters", keys.MaxName)
	}
	if sameName(d.Body, d.Name) {
		d.Body = ""
	}
	if effects != nil {
		var err error
		if d.Effects, err = checkEffects(*effects); err != nil {
			return d, err
		}
	}
	heal(&d, 0, engine.Resting)
	return d, nil
}

// blank tells an empty text from an empty list, which says that none is known.
func blank(v keys.Value) bool {
	text, _ := v.MarshalJSON()
	return strings.TrimSpace(v.String()) == "" && text[0] != '['
}

func put(d *engine.Duelist, key keys.Key, value keys.Value) {
	switch track, banked := strings.CutPrefix(key.Name, bankedTable+"."); {
	case banked:
		putNumber(&d.Banked, track, value)
	case key.Level:
		putNumber(&d.Now, strings.TrimPrefix(key.Name, NowTable+"."), value)
	case key.Name == engine.NameKey:
		d.Name = value.String()
	case key.Name == BodyKey:
		d.Body = value.String()
	case key.Name == PossessedByKey:
		d.PossessedBy = value.String()
	case value.IsZero():
		delete(d.Values, key.Name)
	default:
		d.Values[key.Name] = value
	}
}

func putNumber(table *map[string]int, name string, value keys.Value) {
	if *table == nil {
		*table = map[string]int{}
	}
	if (*table)[name] = value.Int(); value.IsZero() {
		delete(*table, name)
	}
}

// heal lets each ruleset recover the duelist for a while, and drops the record
// of any track that is full.
func heal(d *engine.Duelist, rounds int, activity engine.Activity) {
	if len(d.Now) > 0 {
		// Rulesets that share a track share its recovery, which must count once.
		before := d.Clone()
		for _, rules := range rulesets.All {
			if rules.Recover != nil {
				healed := before.Clone()
				rules.Recover(&healed, rounds, activity)
				adopt(d, before, healed)
			}
		}
		for name, value := range d.Full() {
			if level, drained := d.Now[name]; drained {
				d.Drain(name, level, value.Int())
			}
		}
	}
	maps.DeleteFunc(d.Banked, func(name string, parts int) bool {
		_, drained := d.Now[name]
		return parts == 0 || !drained
	})
}

// adopt takes over each track that one ruleset's recovery moved.
func adopt(d *engine.Duelist, before, healed engine.Duelist) {
	for name, was := range before.Now {
		switch level, drained := healed.Now[name]; {
		case !drained:
			delete(d.Now, name)
		case level != was || healed.Banked[name] != before.Banked[name]:
			d.Now[name] = level
			putNumber(&d.Banked, name, keys.Int(healed.Banked[name]))
		}
	}
}

// The keys of an effect, and the table of its changes.
const (
	noteKey     = "note"
	roundsKey   = "rounds"
	barsKey     = "bars"
	changeTable = "change"
)

var effectKeys = keys.Set{
	{Name: engine.NameKey, Kind: keys.Text, Max: keys.MaxName},
	{Name: noteKey, Kind: keys.Text, Max: 500},
	{Name: roundsKey, Kind: keys.Number, Max: MaxRounds},
	{Name: barsKey, Kind: keys.Flag},
}

// EffectSettings returns an effect under the keys that set it.
func EffectSettings(e engine.Effect) keys.Values {
	values := keys.Values{engine.NameKey: keys.String(e.Name)}
	if e.Note != "" {
		values[noteKey] = keys.String(e.Note)
	}
	if e.Rounds != 0 {
		values[roundsKey] = keys.Int(e.Rounds)
	}
	if e.Bars {
		values[barsKey] = keys.Bool(true)
	}
	for name, change := range e.Change {
		values[keys.Path(changeTable, name)] = keys.Int(change)
	}
	return values
}

func checkEffects(effects []engine.Effect) ([]engine.Effect, error) {
	if len(effects) > MaxEffects {
		return nil, keys.Errorf(EffectsTable, "more than the limit of %d", MaxEffects)
	}
	var checked []engine.Effect
	for i, effect := range effects {
		effect, err := ReadEffect(i, EffectSettings(effect))
		if err != nil {
			return nil, err
		}
		checked = append(checked, effect)
	}
	return checked, nil
}

// ReadEffect makes a duelist's ith effect from its keys.
func ReadEffect(i int, values keys.Values) (engine.Effect, error) {
	set, table := slices.Clone(effectKeys), keys.Path(EffectsTable, strconv.Itoa(i))
	for _, key := range Keys() {
		if (key.Kind == keys.Number || key.Kind == keys.Fraction) && !key.Level {
			set = append(set, keys.Key{Name: keys.Path(changeTable, key.Name), Kind: keys.Number, Min: -engine.MaxTrack, Max: engine.MaxTrack})
		}
	}
	maps.DeleteFunc(values, func(_ string, value keys.Value) bool { return blank(value) })
	values, err := set.Check(table, values)
	if err != nil {
		return engine.Effect{}, err
	}
	if !values.Has(engine.NameKey) {
		return engine.Effect{}, keys.Errorf(keys.Path(table, engine.NameKey), "missing; an effect needs a name")
	}
	effect := engine.Effect{
		Name: values[engine.NameKey].String(), Note: values[noteKey].String(),
		Rounds: values[roundsKey].Int(), Bars: values[barsKey].Bool(),
	}
	for path, value := range values {
		if name, found := strings.CutPrefix(path, changeTable+"."); found {
			putNumber(&effect.Change, name, value)
		}
	}
	return effect, nil
}

func sameName(a, b string) bool { return keys.Slug(a) == keys.Slug(b) }
