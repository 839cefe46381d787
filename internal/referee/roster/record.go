package roster

import (
	"fmt"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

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
	for name, text := range map[string]string{BodyKey: d.Body, PossessedByKey: d.PossessedBy, NotesKey: d.Notes} {
		if text != "" {
			values[name] = keys.String(text)
		}
	}
	if len(d.Groups) > 0 {
		values[GroupsKey] = keys.Strings(d.Groups...)
	}
	return values
}

// TOML returns a duelist as a roster file has it, and the limits on size measure
// it. A TOML library would write a fraction as a float.
func TOML(d engine.Duelist) []byte {
	text := appendTable(nil, engine.DuelistKey, Settings(d))
	for _, effect := range d.Effects {
		text = appendTable(text, keys.Path(engine.DuelistKey, EffectsTable), effectSettings(effect))
	}
	return text
}

// appendTable adds one member of an array of tables, with its name first.
func appendTable(text []byte, table string, values keys.Values) []byte {
	text = fmt.Appendf(text, "\n[[%s]]\n%s = %s\n", table, engine.NameKey, values[engine.NameKey].TOML())
	for _, name := range values.Names() {
		if name != engine.NameKey {
			text = fmt.Appendf(text, "%s = %s\n", name, values[name].TOML())
		}
	}
	return text
}

// New makes a duelist from its keys and effects. Its errors are *keys.Error.
func New(set keys.Values, effects []engine.Effect) (engine.Duelist, error) {
	return edited(engine.Duelist{}, set, &effects)
}

// Check returns a duelist with every part checked against its key, whatever its
// size. Its errors are *keys.Error.
func Check(d engine.Duelist) (engine.Duelist, error) {
	return New(Settings(d), d.Effects)
}

// edited returns a duelist with some keys set, and if effects is not nil, with
// those in place of its own. An unset or empty value removes its key.
func edited(d engine.Duelist, set keys.Values, effects *[]engine.Effect) (engine.Duelist, error) {
	before := d
	d = d.Clone()
	seen := map[string]bool{}
	for _, name := range set.Names() {
		settings, err := readSetting(name, set[name])
		if err != nil {
			return d, err
		}
		for _, s := range settings {
			if seen[s.key.Name] {
				return d, keys.Errorf(name, "%s is set twice; keep one", s.key.Name)
			}
			seen[s.key.Name] = true
			put(&d, s.key, s.value)
		}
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
		d.Lifted(before)
	}
	recoverFor(&d, 0, engine.Resting) // no time passes; this drops the levels that are full
	return d, nil
}

// setting is a key with its checked value, which is unset to remove the key.
type setting struct {
	key   keys.Key
	value keys.Value
}

// readSetting reads one key as it was typed. A track written as current/full
// gives two settings.
func readSetting(name string, typed keys.Value) ([]setting, error) {
	key, err := findKey(name)
	if err != nil || typed.IsBlank() {
		return []setting{{key: key}}, err
	}
	settings := []setting{{key, typed}}
	if current, full, pair := typed.CurrentAndFull(); pair && current.Int() <= full.Int() {
		if level, found := Keys().Find(keys.Path(NowTable, key.Name)); found {
			settings = []setting{{key, full}, {level, current}}
		} else if key.Level {
			// Its full value comes from other keys.
			settings[0].value = current
		}
	}
	for i, s := range settings {
		if settings[i].value, err = s.key.Check(s.value); err != nil {
			return nil, keys.Errorf(name, "%v", err)
		}
	}
	return settings, nil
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
	case key.Name == NotesKey:
		d.Notes = value.String()
	case key.Name == GroupsKey:
		d.Groups = value.Strings()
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

func sameName(a, b string) bool { return keys.Slug(a) == keys.Slug(b) }
