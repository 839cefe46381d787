package referee

import (
	"context"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/store"
)

// SaveHouse makes these the campaign's house rules for a ruleset, or with nil,
// forgets them. Open duels keep their own. A fault in a key is a *keys.Error.
func (r *Referee) SaveHouse(ctx context.Context, name string, house keys.Values) error {
	rules, err := rulesets.Find(name)
	if err != nil {
		return err
	}
	if house != nil {
		example := duelfile.Example(rules)
		if example.House, err = rules.House.Check(engine.HouseTable, house); err != nil {
			return err
		}
		// Only a duel can tell whether the values fit together.
		house = rules.Lasting(example.House)
		if _, err := rules.Resolve(example, nil); err != nil {
			return err
		}
	}
	return r.do(ctx, func() error {
		r.saveCampaign(store.HouseItem(rules.Name, house))
		if d := r.onBox; d != nil && d.Record.ID == 0 && !r.general.Demo.On && d.Record.Setup.Rules == rules.Name {
			r.offerDefault()
		}
		return nil
	})
}

func (r *Referee) saveCampaign(items ...store.Item) {
	r.commit(store.Batch{Items: items})
	r.general.Campaign++
	r.BackUp()
}

func (r *Referee) offerDefault() {
	_, _ = r.offer(Offer{Setup: engine.Setup{Campaign: true}}) // the default rules need no keys, and the house rules have been tried
}

// WithHouse lays a set-up's house rules over the campaign's, if it asks for those.
func WithHouse(st *store.Store, setup engine.Setup) engine.Setup {
	if rules, err := rulesets.Find(setup.Rules); err == nil && setup.Campaign {
		house, _ := st.House(rules.Name)
		return setup.Over(house)
	}
	return setup
}

// nameCopies gives each copy of a saved duelist the next number that no open
// duel is using, unless it has a name. It returns the items that note those numbers.
func (r *Referee) nameCopies(rules *engine.Ruleset, asked engine.Setup) (named engine.Setup, items []store.Item) {
	named = asked.Clone()
	last := map[engine.ID]int{}
	for _, side := range named.Sides {
		if rules.Original(side) == "" || side.Has(engine.NameKey) || side.Has(engine.DuelistKey) {
			continue
		}
		original, err := r.records.Duelist(rules.Original(side))
		if err != nil {
			continue // resolving the set-up says so
		}
		number := max(last[original.ID], r.opts.Store.LastCopy(original.ID)) + 1
		for r.isDuelling(engine.CopyName(original.Name, number)) {
			number++
		}
		last[original.ID], side[engine.NameKey] = number, keys.String(engine.CopyName(original.Name, number))
		items = append(items, store.CopyItem(original.ID, number))
	}
	return named, items
}

func (r *Referee) isDuelling(name string) bool {
	return slices.ContainsFunc(r.duels, func(d *running) bool {
		return !d.Record.Over && slices.Contains(new(d.Record.Setup.Names())[:], name)
	})
}
