package store

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"math"
	"os"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// bbolt trusts the links and lengths in its pages. One flipped bit there can
// send it round a loop, or make it ask for gigabytes, and neither can be
// recovered from: the box would restart for ever. Its own Tx.Check has the same
// trust, and reads the whole file. So the pages are looked over here first.

// The layout of a page, from bbolt's internal/common. Numbers are in the machine's own order.
const (
	pageHeader  = 16 // ID (8 bytes), kind (2), count (2), further pages (4)
	elementSize = 16 // in a branch: offset, key length, child (8); in a leaf: flags, offset, key length, value length
	bucketSize  = 16 // root page (8) and sequence; with no root, an inline page follows

	metaRoot     = pageHeader + 16
	metaFreelist = pageHeader + 32
	metaChecksum = pageHeader + 56 // FNV-1a, of all between the page's header and itself

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketFlag   = 0x01
	// longList in place of a freelist's count says that its first entry is the count.
	longList = 0xffff
)

var (
	native = binary.NativeEndian

	errBadPages = damaged("its pages do not fit together")
)

// headersAreIntact checks both header pages. bbolt silently passes over a
// damaged one, and so goes back a transaction if that was the newer.
func (f *file) headersAreIntact() bool {
	for page := range 2 {
		meta, sum := make([]byte, metaChecksum+8), fnv.New64a()
		_, err := f.handle.ReadAt(meta, int64(page*f.db.Info().PageSize))
		_, _ = sum.Write(meta[pageHeader:metaChecksum]) // a hash never fails
		if err != nil || sum.Sum64() != native.Uint64(meta[metaChecksum:]) {
			return false
		}
	}
	return true
}

// pageCheck is one check of a file's pages.
type pageCheck struct {
	handle   *os.File
	pageSize int64
	// claimed marks each page that is free or has been linked to.
	claimed []bool
	// open lists the open duels. The next writes will change their leaves, and the last leaf of all.
	open []uint64
}

// checkPages makes sure that no page is linked to twice, and that the lengths
// in those that it reads stay within them.
func checkPages(tx *bolt.Tx, handle *os.File, open []uint64) error {
	if info, err := handle.Stat(); err != nil || info.Size() < tx.Size() {
		return damaged("the file is cut short")
	}
	s := pageCheck{handle: handle, pageSize: int64(tx.DB().Info().PageSize), open: open}
	s.claimed = make([]bool, tx.Size()/s.pageSize)
	// The two header pages take turns, and bbolt has checked this one.
	meta := make([]byte, metaFreelist+8)
	if _, err := handle.ReadAt(meta, int64(tx.ID()&1)*s.pageSize); err != nil {
		return damaged("%v", err)
	}
	if !s.claim(0) || !s.claim(1) || !s.freelist(s.page(native.Uint64(meta[metaFreelist:]))) ||
		s.tree(s.page(native.Uint64(meta[metaRoot:])), true) < 0 {
		return errBadPages
	}
	return nil
}

func (s *pageCheck) claim(id uint64) bool {
	if id >= uint64(len(s.claimed)) || s.claimed[id] {
		return false
	}
	s.claimed[id] = true
	return true
}

// page claims and reads a page with its overflow pages. It returns nil if they are not valid.
func (s *pageCheck) page(id uint64) []byte {
	var header [pageHeader]byte
	if _, err := s.handle.ReadAt(header[:], int64(id)*s.pageSize); err != nil || native.Uint64(header[:]) != id {
		return nil
	}
	pages := 1 + uint64(native.Uint32(header[12:]))
	for i := range pages {
		if !s.claim(id + i) {
			return nil
		}
	}
	page := make([]byte, int64(pages)*s.pageSize)
	if _, err := s.handle.ReadAt(page, int64(id)*s.pageSize); err != nil {
		return nil
	}
	return page
}

func (s *pageCheck) freelist(page []byte) bool {
	if page == nil || native.Uint16(page[8:]) != freelistPage {
		return false
	}
	count, ids := uint64(native.Uint16(page[10:])), page[pageHeader:]
	if count == longList {
		count, ids = native.Uint64(ids), ids[8:]
	}
	for range count {
		if len(ids) < 8 || !s.claim(native.Uint64(ids)) {
			return false
		}
		ids = ids[8:]
	}
	return true
}

// tree checks a page and the pages under it. It returns the page's height above the leaves, or -1 if
// one is not valid. It reads every branch page. Unless everyLeaf is set, it reads only the leaves that
// will be written to.
func (s *pageCheck) tree(page []byte, everyLeaf bool) int {
	if len(page) < pageHeader {
		return -1
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if pageHeader+count*elementSize > len(page) || kind != leafPage && (kind != branchPage || count == 0) {
		return -1
	}
	height, lastID := 0, uint64(math.MaxUint64)
	for i := count - 1; i >= 0; i-- {
		element := page[pageHeader+i*elementSize:]
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		sound := false
		switch child := native.Uint64(element[8:]); {
		case kind == leafPage:
			key, value, end := field(1), field(1)+field(2), field(1)+field(2)+field(3)
			sound = end <= uint64(len(element)) && (field(0)&bucketFlag == 0 || s.bucket(element[key:value], element[value:end]))
		case field(0)+field(1) > uint64(len(element)):
		default:
			// The child has keys from this one to the next, and each begins with a duel's ID.
			var firstID uint64
			if key := element[field(0) : field(0)+field(1)]; len(key) >= 8 {
				firstID = binary.BigEndian.Uint64(key)
			}
			if everyLeaf || height != 1 || s.holdsOpen(firstID, lastID) {
				height = 1 + s.tree(s.page(child), everyLeaf)
				sound = height > 0
			} else {
				sound = s.claim(child) // the leaf is left to its records' checksums
			}
			lastID = firstID
		}
		if !sound {
			return -1
		}
	}
	return height
}

// holdsOpen reports whether a leaf may hold an open duel's last key. first is the duel that the leaf
// begins with, and next the duel that the following leaf begins with.
func (s *pageCheck) holdsOpen(first, next uint64) bool {
	return slices.ContainsFunc(s.open, func(id uint64) bool { return first <= id && id < next })
}

func (s *pageCheck) bucket(name, value []byte) bool {
	if len(value) < bucketSize {
		return false
	}
	if root := native.Uint64(value); root != 0 {
		return s.tree(s.page(root), !bytes.Equal(name, duelsBucket) && !bytes.Equal(name, stepsBucket)) >= 0
	}
	return s.tree(value[bucketSize:], false) == 0
}

// IsStore reports whether a file begins as a store does.
func IsStore(path string) bool {
	const magic = 0xED0CDAED
	handle, err := os.Open(path)
	if err != nil {
		return false
	}
	defer handle.Close()
	var start [pageHeader + 4]byte
	_, err = handle.ReadAt(start[:], 0)
	return err == nil && native.Uint32(start[pageHeader:]) == magic
}
