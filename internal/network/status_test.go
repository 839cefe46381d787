package network

import (
	"net"
	"testing"
)

func TestAPhoneIsGivenTheAddressOfTheRoomsNetwork(t *testing.T) {
	for want, names := range map[string][]string{
		"wlan0":   {"eth0", "wlan0"},
		"en0":     {"utun3", "bridge100", "en0"},
		"Wi-Fi":   {"vEthernet (WSL)", "Wi-Fi"},
		"enp3s0":  {"docker0", "tailscale0", "enp3s0"},
		"docker0": {"docker0"},
	} {
		var own []ownAddress
		for i, name := range names {
			own = append(own, ownAddress{net.Interface{Name: name}, net.IPv4(192, 0, 2, byte(i))})
		}
		if got := names[likeliest(own).To4()[3]]; got != want {
			t.Errorf("of %q it took %s, want %s", names, got, want)
		}
	}
}
