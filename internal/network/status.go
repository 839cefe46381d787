package network

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
)

// Status says how the pages are reached. Its addresses have a scheme and no path.
type Status struct {
	// Invited is set while the pages are open to the local network, and Fixed if the config opens them.
	Invited bool `json:"invited"`
	Fixed   bool `json:"fixed"`
	// Local is the address for a browser on this computer.
	Local string `json:"local"`
	// Shared is the address for a phone, or "" if no phone can reach the pages.
	Shared string `json:"shared"`
	// Public is set when Shared is the config's public_url.
	Public bool `json:"public"`
}

// Base is the address that links begin with.
func (s Status) Base() string { return cmp.Or(s.Shared, s.Local) }

// SeatURL is the address of the seat page that a token opens.
func (s Status) SeatURL(token string) string { return s.Base() + "/seat#" + token }

// SignInURL is the address of the GM's page, with the GM's code.
func (s Status) SignInURL(code string) string { return s.Base() + "/gm#" + code }

// Status says how the pages will be reached once a box is running.
func (c Config) Status(invited bool) (Status, error) {
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return Status{}, fmt.Errorf("cannot find the pages' address: %w", err)
	}
	return statusOf(c, address, invited), nil
}

func statusOf(config Config, address *net.TCPAddr, invited bool) Status {
	at := func(ip net.IP) string { return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(address.Port)) }
	fixed, everywhere := !address.IP.IsLoopback(), address.IP == nil || address.IP.IsUnspecified()
	status := Status{Invited: invited || fixed, Fixed: fixed, Local: at(address.IP), Shared: config.PublicURL, Public: config.PublicURL != ""}
	if everywhere {
		status.Local = at(net.IPv4(127, 0, 0, 1))
	}
	switch {
	case status.Public || !status.Invited:
	case fixed && !everywhere:
		status.Shared = status.Local
	default:
		// The address is numeric, since .local names fail on many phones.
		if ip := likeliest(ownAddresses()); ip != nil {
			status.Shared = at(ip)
		}
	}
	return status
}

// ownAddress is an IPv4 address of this computer's, with its interface.
type ownAddress struct {
	net.Interface
	ip net.IP
}

func ownAddresses() (own []ownAddress) {
	interfaces, _ := net.Interfaces() // without any, no phone can reach the pages
	for _, via := range interfaces {
		addresses, _ := via.Addrs()
		for _, address := range addresses {
			if block, ok := address.(*net.IPNet); ok && block.IP.To4() != nil && block.IP.IsGlobalUnicast() && via.Flags&net.FlagRunning != 0 {
				own = append(own, ownAddress{via, block.IP})
			}
		}
	}
	return own
}

// notLocal begins the names of the interfaces that containers, virtual machines and VPNs add.
var notLocal = []string{"docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tailscale", "zt", "wg", "tun", "utun"}

// likeliest picks the address that a phone in the same room is most likely to reach, or nil.
func likeliest(own []ownAddress) net.IP {
	if len(own) == 0 {
		return nil
	}
	doubt := func(a ownAddress) int {
		switch name := strings.ToLower(a.Name); {
		case a.Flags&net.FlagPointToPoint != 0 || slices.ContainsFunc(notLocal, func(start string) bool { return strings.HasPrefix(name, start) }):
			return 2
		case strings.HasPrefix(name, "wl") || name == "wi-fi":
			return 0
		}
		return 1
	}
	return slices.MinFunc(own, func(a, b ownAddress) int { return cmp.Compare(doubt(a), doubt(b)) }).ip
}
