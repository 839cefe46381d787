package box

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"
)

func listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is in use, most likely by another duelbox or its service (systemctl status duelbox); stop that, or give another port with --listen", address)
	case err != nil:
		return nil, fmt.Errorf("cannot serve the pages on %s: %w", address, err)
	}
	return listener, nil
}

func at(ip net.IP, listener net.Listener) string {
	return net.JoinHostPort(ip.String(), strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}

// local returns the pages' address for a browser on this computer.
func local(listener net.Listener) string {
	if listener.Addr().(*net.TCPAddr).IP.IsUnspecified() {
		return at(net.IPv4(127, 0, 0, 1), listener)
	}
	return listener.Addr().String()
}

// reachable returns the pages' address for a phone, or "" if they are only on
// loopback. It is numeric, since .local names fail on many phones.
func reachable(listener net.Listener) string {
	ip := listener.Addr().(*net.TCPAddr).IP
	if ip.IsLoopback() {
		return ""
	}
	if ip.IsUnspecified() {
		addresses, _ := net.InterfaceAddrs() // without any, the local one is all there is
		for _, address := range addresses {
			if own, ok := address.(*net.IPNet); ok && own.IP.To4() != nil && own.IP.IsGlobalUnicast() {
				return at(own.IP, listener)
			}
		}
	}
	return local(listener)
}
