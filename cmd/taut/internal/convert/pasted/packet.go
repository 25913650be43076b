package pasted

import (
	"encoding/binary"
	"errors"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// links are the headers that can stand before IP in a capture.
var links = []struct{ size, typeAt int }{
	{14, 12}, // Ethernet
	{18, 16}, // Ethernet with a VLAN
	{16, 14}, // Linux's "any" device
	{20, 0},  // its second version
	{4, -1},  // the loopback of BSD and Windows
	{0, -1},  // none, as tcpdump -X prints
}

const (
	etherTypeIPv4, etherTypeIPv6 = 0x0800, 0x86dd
	ipv4Size, ipv6Size, tcpSize  = 20, 40, 20 // of headers without options
	protocolTCP                  = 6
	longestPaddedFrame           = 66 // Ethernet pads to 60 bytes, before a capture's own header
)

// segment is what a TCP packet carries.
type segment struct {
	flow     string // the addresses and ports
	sequence uint32
	payload  []byte
}

// joinRuns returns the bytes of the runs, and of packets only what they carry.
func joinRuns(text []byte, runs []run) (data []byte, err error) {
	next, packets := map[string]uint32{}, 0 // by flow
	for i, r := range runs {
		s, err := findSegment(r)
		if s != nil {
			packets++
		}
		switch {
		case err != nil:
		case packets != 0 && packets != i+1:
			err = errors.New("the dump has both TCP packets and other bytes; paste one kind")
		case s == nil:
			data = append(data, r.data...)
		case len(s.payload) > 0:
			if want, ok := next[s.flow]; ok && s.sequence != want {
				err = errors.New("this TCP packet is a repeat, or one before it is missing; Wireshark's Follow Stream puts them in order")
			}
			data, next[s.flow] = append(data, s.payload...), s.sequence+uint32(len(s.payload))
		}
		if err != nil {
			return nil, textfile.At(text, r.at, err)
		}
	}
	if len(data) == 0 {
		err = textfile.At(text, runs[0].at, errors.New("these TCP packets carry no data"))
	}
	return data, err
}

// findSegment returns nil unless r is a TCP packet. A dump does not name its link, so it
// takes the one after which IP's version, protocol and length all fit.
func findSegment(r run) (*segment, error) {
	for _, link := range links {
		if r.offset != 0 || len(r.data) < link.size+ipv4Size+tcpSize {
			continue
		}
		ip := r.data[link.size:]
		etherType, headerSize, size, addresses := readIP(ip)
		hasType := link.typeAt >= 0
		switch {
		case etherType == 0, hasType && binary.BigEndian.Uint16(r.data[link.typeAt:]) != etherType:
			continue
		case hasType && size > len(ip):
			return nil, errors.New("this TCP packet is cut short")
		case size == len(ip), size < len(ip) && len(r.data) <= longestPaddedFrame:
			if size < headerSize+tcpSize {
				continue
			}
			tcp := ip[headerSize:size]
			if start := int(tcp[12]>>4) * 4; start >= tcpSize && start <= len(tcp) {
				return &segment{string(addresses) + string(tcp[:4]), binary.BigEndian.Uint32(tcp[4:]), tcp[start:]}, nil
			}
		}
	}
	return nil, nil
}

// readIP reads the header of a packet that holds TCP. etherType is zero if ip starts with none.
func readIP(ip []byte) (etherType uint16, headerSize, size int, addresses []byte) {
	switch version, words := ip[0]>>4, int(ip[0]&0xf); {
	case version == 4 && words*4 >= ipv4Size && ip[9] == protocolTCP:
		return etherTypeIPv4, words * 4, int(binary.BigEndian.Uint16(ip[2:])), ip[12:ipv4Size]
	case version == 6 && ip[6] == protocolTCP:
		return etherTypeIPv6, ipv6Size, ipv6Size + int(binary.BigEndian.Uint16(ip[4:])), ip[8:ipv6Size]
	}
	return 0, 0, 0, nil
}
