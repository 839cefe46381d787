//go:build !linux

package disk

// Check returns Fine: here a failed write is the only sign.
func Check(string) State { return Fine }
