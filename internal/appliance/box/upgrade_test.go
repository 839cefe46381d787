package box_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/hw/rig/rigtest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// freezeUpgrades upgrades one copy of a store whole. It freezes the upgrade of
// each other copy a while after a file has appeared, and then cuts the power.
const freezeUpgrades = `
freeze() {
  mkdir -p /var/tmp/cut/$1; zcat old.db.gz >/var/tmp/cut/$1/duelbox.db; sync /var/tmp/cut/$1/duelbox.db /var/tmp/cut/$1 /var/tmp/cut /var/tmp
  ./duelbox roster add Latecomer willpower=9 --data /var/tmp/cut/$1 >/dev/null 2>&1 &
  until [[ -e /var/tmp/cut/$1/$2 ]] || ! kill -0 $! 2>/dev/null; do :; done
  [[ -z ${3:-} ]] || sleep $3
  kill -STOP $! 2>/dev/null || true
}
freeze 0 never
freeze 1 duelbox.db.new
freeze 2 duelbox.db.new 0.2
freeze 3 duelbox.db.new 0.6
freeze 4 duelbox.db.backup
freeze 5 duelbox.db.backup.new
freeze 6 duelbox.db.format1-1
powercut
`

func TestAPowerCutDuringAnUpgradeLosesNothing(t *testing.T) {
	machine := rigtest.New(t)
	machine.KeepDisk()
	machine.Build(rigtest.ARM64)
	old, err := os.ReadFile("../../store/testdata/format1/campaign.db.gz")
	storetest.Must(t, err)
	machine.Write("old.db.gz", string(old))
	machine.Run(freezeUpgrades)
	t.Log(machine.Run("cp -r /var/tmp/cut .; zcat old.db.gz >old.db; ls cut/*").Output)

	var wantDuels []storetest.History
	var wantRoster []engine.Duelist
	for cut := range 7 {
		dir := fmt.Sprint("cut/", cut)
		st := storetest.Open(t, filepath.Join(machine.Dir, dir))
		roster, err := st.Duelists()
		storetest.Must(t, err)
		roster = slices.DeleteFunc(roster, func(d engine.Duelist) bool { return d.Name == "Latecomer" })
		duels := storetest.Histories(t, st.Snapshot())
		if cut == 0 {
			wantDuels, wantRoster = duels, roster
		}
		if len(duels) != 18 || !reflect.DeepEqual(duels, wantDuels) || !reflect.DeepEqual(roster, wantRoster) || st.Notice() != "" {
			t.Errorf("cut %d: the %d duels or the roster differ from those of a whole upgrade, or the notice is %q", cut, len(duels), st.Notice())
		}
		if machine.Read(filepath.Join(dir, store.FileName+".format1-1")) != machine.Read("old.db") {
			t.Errorf("cut %d: the old file has changed", cut)
		}
	}
}
