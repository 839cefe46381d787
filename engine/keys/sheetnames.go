package keys

import "slices"

// Synonym returns the key that is the same number under another name, or "".
func Synonym(name string) string {
	for _, other := range sheetNames[name] {
		if slices.Contains(sheetNames[other], name) {
			return other
		}
	}
	return ""
}

// sheetNames holds the keys that a character sheet's usual word stands for, by
// its slug. A table's own key of that name comes first, and then these in order.
var sheetNames = map[string][]string{
	"character":      {"name"},
	"character-name": {"name"},
	"group":          {"groups"},
	"note":           {"notes"},

	"lvl":        {"level"},
	"lv":         {"level"},
	"hd":         {"hit_dice", "level"},
	"hitdice":    {"hit_dice"},
	"hit-points": {"hp"},
	"hitpoints":  {"hp"},
	"max-hp":     {"hp"},
	"current-hp": {"now.hp"},
	"dmg":        {"damage", "weapon"},
	"init":       {"initiative"},
	"wp":         {"willpower"},
	"will-power": {"willpower"},

	"wis":          {"wisdom"},
	"int":          {"intelligence"},
	"intelligence": {"int"},
	"strength":     {"str"},
	"constitution": {"con"},
	"size":         {"siz"},
	"dexterity":    {"dex"},
	"charisma":     {"cha"},
	"pre":          {"presence"},
	"magic-points": {"mp"},

	"psps":          {"psp"},
	"max-psps":      {"psp"},
	"current-psps":  {"now.psp"},
	"power-score":   {"score"},
	"att":           {"harbingers", "attack"},
	"attack":        {"harbingers"},
	"attack-modes":  {"harbingers"},
	"def":           {"constructs"},
	"defense":       {"constructs"},
	"defence":       {"constructs"},
	"defense-modes": {"constructs"},
	"defence-modes": {"constructs"},
}
