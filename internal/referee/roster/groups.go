package roster

import (
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// groupKey is the path of a fault in the choice of a group.
const groupKey = "group"

// Group is the duelists that share a name in their Groups.
type Group struct {
	Name    string   `json:"name"`
	Members []string `json:"members"`
}

// Groups returns the duelists' groups in order of name, each spelled as its first member has it.
func Groups(duelists []engine.Duelist) []Group {
	bySlug := map[string]*Group{}
	for _, d := range duelists {
		for _, name := range d.Groups {
			slug := keys.Slug(name)
			if bySlug[slug] == nil {
				bySlug[slug] = &Group{Name: name}
			}
			bySlug[slug].Members = append(bySlug[slug].Members, d.Name)
		}
	}
	groups := []Group{}
	for _, slug := range slices.Sorted(maps.Keys(bySlug)) {
		groups = append(groups, *bySlug[slug])
	}
	return groups
}

// InGroup returns those of the duelists who are in a group, or all of them for
// "". A group with nobody in it is an error.
func InGroup(duelists []engine.Duelist, group string) ([]engine.Duelist, error) {
	if group == "" {
		return duelists, nil
	}
	members := slices.DeleteFunc(slices.Clone(duelists), func(d engine.Duelist) bool { return !d.InGroup(group) })
	if len(members) > 0 {
		return members, nil
	}
	var names []string
	for _, g := range Groups(duelists) {
		names = append(names, g.Name)
	}
	if len(names) == 0 {
		return nil, keys.Errorf(groupKey, "nobody is in %s or any other group; set a duelist's groups first", keys.Quote(group))
	}
	return nil, keys.Errorf(groupKey, "nobody is in %s; %s", keys.Quote(group), keys.Suggest(group, names))
}

// WithGroup returns some names followed by those of a group's members, if a
// group is given. It changes nothing.
func (d *Draft) WithGroup(names []string, group string) ([]string, error) {
	if group == "" {
		return names, nil
	}
	all, err := d.st.Duelists()
	if err != nil {
		return nil, err
	}
	members, err := InGroup(all, group)
	names = slices.Clone(names)
	for _, member := range members {
		names = append(names, member.Name)
	}
	return names, err
}

// named returns each of these duelists once, or all of them.
func (d *Draft) named(names []string) ([]engine.Duelist, error) {
	if len(names) == 0 {
		return d.st.Duelists()
	}
	var duelists []engine.Duelist
	seen := map[string]bool{}
	for _, name := range names {
		duelist, err := d.st.Duelist(name)
		if err != nil {
			return nil, err
		}
		if !seen[duelist.Name] {
			seen[duelist.Name], duelists = true, append(duelists, duelist)
		}
	}
	return duelists, nil
}
