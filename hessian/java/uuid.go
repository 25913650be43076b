package java

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

// UUID is java.util.UUID. It converts directly to other packages' [16]byte UUIDs.
type UUID [16]byte

// ParseUUID reads the usual form of 36 characters, in either case.
func ParseUUID(s string) (UUID, error) {
	var u UUID
	if len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' {
		if _, err := hex.Decode(u[:], []byte(s[:8]+s[9:13]+s[14:18]+s[19:23]+s[24:])); err == nil {
			return u, nil
		}
	}
	return UUID{}, fmt.Errorf("invalid UUID %.40q", s)
}

// String returns the usual form of 36 characters, in lower case.
func (u UUID) String() string {
	s := hex.EncodeToString(u[:])
	return s[:8] + "-" + s[8:12] + "-" + s[12:16] + "-" + s[16:20] + "-" + s[20:]
}

// MarshalText returns the same as String.
func (u UUID) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

// UnmarshalText reads what [ParseUUID] does.
func (u *UUID) UnmarshalText(text []byte) (err error) {
	*u, err = ParseUUID(string(text))
	return err
}

// MarshalHessian implements hessian.Marshaler.
func (u UUID) MarshalHessian() (any, error) {
	return textWire{header{classUUID}, u.String()}, nil
}

// UnmarshalHessian reads both lite's string and Caucho's two longs.
func (u *UUID) UnmarshalHessian(decode func(any) error) error {
	var w struct {
		textWire
		MostSigBits, LeastSigBits *int64
	}
	if err := read(decode, &w, classUUID); err != nil {
		return err
	}
	if w.MostSigBits == nil || w.LeastSigBits == nil {
		return u.UnmarshalText([]byte(w.Value))
	}
	binary.BigEndian.PutUint64(u[:8], uint64(*w.MostSigBits))
	binary.BigEndian.PutUint64(u[8:], uint64(*w.LeastSigBits))
	return nil
}
