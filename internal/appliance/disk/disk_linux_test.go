package disk

import (
	"path/filepath"
	"testing"
)

// A full and a read-only card are staged on the rig, in doctor's tests.

func TestOnlyAnOverlayInMemoryLosesSaves(t *testing.T) {
	const pi = `/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0
tmpfs-root /media/root-rw tmpfs rw,relatime 0 0
overlayroot / overlay rw,relatime,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/media/root-rw/overlay-workdir/_ 0 0
/dev/sda1 /media/my\040stick ext4 rw 0 0
`
	const container = `overlay / overlay rw,lowerdir=/var/lib/docker/l,upperdir=/var/lib/docker/u,workdir=/var/lib/docker/w 0 0
tmpfs /dev tmpfs rw 0 0
`
	for _, c := range []struct {
		mounts, dir string
		want        bool
	}{
		{pi, "/var/lib/duelbox", true},
		{pi, "/media/my stick/duelbox", false},
		{pi, "/media/my stick", false},
		{pi, "/media/my sticker", true},
		{container, "/var/lib/duelbox", false},
	} {
		if got := overlayInMemory(c.mounts, c.dir); got != c.want {
			t.Errorf("%s: got %v, want %v", c.dir, got, c.want)
		}
	}
}

func TestAFolderNotYetMadeIsJudgedByItsParent(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "a", "b")
	if got := Existing(dir); got != Existing(parent) {
		t.Errorf("Existing = %s, want %s", got, parent)
	}
	if got, want := Check(dir), Check(parent); got != want {
		t.Errorf("Check = %v, want %v", got, want)
	}
}
