package install

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ulikunitz/xz"
)

// Arch is a processor that a Pi may have, by its Debian name.
type Arch string

// The 64-bit system also runs the 32-bit package.
const (
	ARM64 Arch = "arm64"
	ARMv6 Arch = "armhf"
)

// maxPackage is over ten times the size of a real package, in bytes.
const maxPackage = 100 << 20

// Package is a .deb of Duelbox for a Pi.
type Package struct {
	Version string
	Arch    Arch

	content string
}

// ReadPackage reads a .deb, and checks that it is whole and is Duelbox for a Pi.
func ReadPackage(file string) (Package, error) {
	f, err := os.Open(file)
	if err != nil {
		return Package{}, err
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, maxPackage+1))
	if err != nil {
		return Package{}, err
	}
	if len(content) > maxPackage {
		return Package{}, fmt.Errorf("%s is not a package of Duelbox: it is over %d MB", file, maxPackage>>20)
	}
	p := Package{content: string(content)}
	members, ok := strings.CutPrefix(p.content, "!<arch>\n")
	if !ok {
		return p, fmt.Errorf("%s is not a .deb package", file)
	}
	control, err := readMembers(members)
	if err != nil {
		return p, fmt.Errorf("%s is damaged (%w); download it again", file, err)
	}
	p.Version, p.Arch = field(control, "Version"), Arch(field(control, "Architecture"))
	if name := field(control, "Package"); name != "duelbox" {
		return p, fmt.Errorf("%s is the package %q, not Duelbox", file, name)
	}
	if p.Arch != ARM64 && p.Arch != ARMv6 {
		return p, fmt.Errorf("%s is for %s; a Pi needs the package for %s or %s", file, p.Arch, ARM64, ARMv6)
	}
	return p, nil
}

func field(control, name string) string {
	for line := range strings.Lines(control) {
		if value, ok := strings.CutPrefix(line, name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// readMembers returns the control file from the members of an ar archive, as deb(5) describes them.
// It unpacks the data too, because only the compression's checksum shows whether that is whole.
func readMembers(rest string) (control string, err error) {
	const headerSize, nameEnd, sizeStart, sizeEnd = 60, 16, 48, 58
	for len(rest) >= headerSize {
		name := strings.TrimRight(rest[:nameEnd], " /")
		size, err := strconv.Atoi(strings.TrimSpace(rest[sizeStart:sizeEnd]))
		if rest = rest[headerSize:]; err != nil || size < 0 || size > len(rest) {
			break
		}
		switch member := rest[:size]; {
		case strings.HasPrefix(name, "control.tar"):
			if control, err = readControl(name, member); err != nil {
				return "", err
			}
		case strings.HasPrefix(name, "data.tar"):
			data, err := unpack(name, member)
			if err == nil {
				_, err = io.Copy(io.Discard, data)
			}
			return control, err
		}
		rest = rest[min(size+size%2, len(rest)):]
	}
	return "", errors.New("it is cut short")
}

func readControl(name, member string) (string, error) {
	unpacked, err := unpack(name, member)
	if err != nil {
		return "", err
	}
	for files := tar.NewReader(unpacked); ; {
		header, err := files.Next()
		if err != nil {
			return "", fmt.Errorf("it has no control file: %w", err)
		}
		if path.Clean(header.Name) == "control" {
			text, err := io.ReadAll(files)
			return string(text), err
		}
	}
}

// unpack reads gzip, which systemd/package writes, and xz, which Debian's dpkg-deb writes.
func unpack(name, member string) (r io.Reader, err error) {
	r = strings.NewReader(member)
	switch path.Ext(name) {
	case ".gz":
		r, err = gzip.NewReader(r)
	case ".xz":
		r, err = xz.NewReader(r)
	case ".tar":
	default:
		err = fmt.Errorf("%s is compressed with neither gzip nor xz", name)
	}
	return io.LimitReader(r, maxPackage), err
}

// PackagesIn reads the Pi's packages in dir, where a release has them beside the program. Where one
// release was unpacked over another, it takes those of this version.
func PackagesIn(dir, version string) (packages []Package, err error) {
	for _, arch := range []Arch{ARM64, ARMv6} {
		names, _ := fs.Glob(os.DirFS(dir), fmt.Sprintf("duelbox_*_%s.deb", arch)) // the pattern is well formed
		if own := fmt.Sprintf("duelbox_%s_%s.deb", version, arch); slices.Contains(names, own) {
			names = []string{own}
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("%s has several versions, so choose one with --package: %s", dir, strings.Join(names, ", "))
		}
		for _, name := range names {
			p, err := ReadPackage(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			packages = append(packages, p)
		}
	}
	if packages == nil {
		return nil, fmt.Errorf("there is no duelbox_*.deb for a Pi beside the program, in %s; unpack the whole release, or give --package FILE", dir)
	}
	return packages, nil
}
