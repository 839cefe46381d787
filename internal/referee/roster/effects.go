package roster

import (
	"maps"
	"strconv"
	"strings"
	"sync"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// EffectsTable names a duelist's effects in a file and in an error's path.
const EffectsTable = "effects"

// The keys of an effect, and the table of its changes.
const (
	noteKey     = "note"
	roundsKey   = "rounds"
	barsKey     = "bars"
	kindKey     = "kind"
	byKey       = "by"
	fromKey     = "from"
	changeTable = "change"
)

var effectKeys = sync.OnceValue(func() keys.Set {
	set := keys.Set{
		{Name: engine.NameKey, Kind: keys.Text, Max: keys.MaxName},
		{Name: noteKey, Kind: keys.Text, Max: 500},
		{Name: roundsKey, Kind: keys.Number, Max: MaxRounds},
		{Name: barsKey, Kind: keys.Flag},
		{Name: kindKey, Kind: keys.Word, Choices: engine.EffectKinds},
		{Name: byKey, Kind: keys.Text, Max: keys.MaxName},
		{Name: fromKey, Kind: keys.Text, Max: keys.MaxName},
	}
	for _, key := range Keys() {
		if (key.Kind == keys.Number || key.Kind == keys.Fraction) && !key.Level {
			set = append(set, keys.Key{Name: keys.Path(changeTable, key.Name), Kind: keys.Number, Percent: key.Percent, Min: -engine.MaxTrack, Max: engine.MaxTrack})
		}
	}
	return set
})

// effectSettings returns an effect under the keys that set it.
func effectSettings(e engine.Effect) keys.Values {
	values := keys.Values{engine.NameKey: keys.String(e.Name)}
	for name, text := range map[string]string{noteKey: e.Note, kindKey: string(e.Kind), byKey: e.By, fromKey: e.From} {
		if text != "" {
			values[name] = keys.String(text)
		}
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
	var checked []engine.Effect
	for i, effect := range effects {
		effect, err := ReadEffect(i, effectSettings(effect))
		if err != nil {
			return nil, err
		}
		checked = append(checked, effect)
	}
	return checked, nil
}

// ReadEffect makes a duelist's ith effect from its keys.
func ReadEffect(i int, values keys.Values) (engine.Effect, error) {
	table := keys.Path(EffectsTable, strconv.Itoa(i))
	maps.DeleteFunc(values, func(_ string, value keys.Value) bool { return value.IsBlank() })
	values, err := effectKeys().Check(table, values)
	if err != nil {
		return engine.Effect{}, err
	}
	if !values.Has(engine.NameKey) {
		return engine.Effect{}, keys.Errorf(keys.Path(table, engine.NameKey), "missing; an effect needs a name")
	}
	effect := engine.Effect{
		Name: values[engine.NameKey].String(), Note: values[noteKey].String(),
		Rounds: values[roundsKey].Int(), Bars: values[barsKey].Bool(),
		Kind: engine.EffectKind(values[kindKey].String()), By: values[byKey].String(), From: values[fromKey].String(),
	}
	for path, value := range values {
		if name, found := strings.CutPrefix(path, changeTable+"."); found {
			putNumber(&effect.Change, name, value)
		}
	}
	return effect, nil
}

// ReadChanges reads what an effect adds to each number, as it was typed.
func ReadChanges(typed keys.Values) (map[string]int, error) {
	var changes map[string]int
	for _, name := range typed.Names() {
		key, err := findKey(name)
		if err != nil {
			return nil, err
		}
		change, found := effectKeys().Find(keys.Path(changeTable, key.Name))
		if !found {
			return nil, keys.Errorf(name, "an effect can change only a full value that is a number, such as willpower")
		}
		value, err := change.Check(typed[name])
		if err != nil {
			return nil, keys.Errorf(name, "%v", err)
		}
		putNumber(&changes, key.Name, value)
	}
	return changes, nil
}
