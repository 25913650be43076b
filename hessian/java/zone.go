package java

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

const maxOffset = 18 * 60 * 60

// ZoneOffset is java.time.ZoneOffset. The zero value is UTC.
type ZoneOffset struct {
	Seconds int // east of UTC; at most 18 hours either way
}

type zoneOffsetWire struct {
	header
	Seconds int32
}

// ZoneOffsetOf returns the offset of t's location at t.
func ZoneOffsetOf(t time.Time) ZoneOffset {
	_, seconds := t.Zone()
	return ZoneOffset{seconds}
}

// Location returns a location that always has this offset.
func (o ZoneOffset) Location() *time.Location {
	if o.Seconds == 0 {
		return time.UTC
	}
	return time.FixedZone("", o.Seconds)
}

// String returns Java's ID for the offset: Z, +08:00 or -00:19:32.
func (o ZoneOffset) String() string {
	sign, n := '+', o.Seconds
	if n == 0 {
		return "Z"
	}
	if n < 0 {
		sign, n = '-', -n
	}
	return strings.TrimSuffix(fmt.Sprintf("%c%02d:%02d:%02d", sign, n/3600, n/60%60, n%60), ":00")
}

// parseOffset reads what String writes.
func parseOffset(s string) (ZoneOffset, bool) {
	if s == "Z" {
		return ZoneOffset{}, true
	}
	if len(s) != len("+08:00") && len(s) != len("+08:00:30") || s[0] != '+' && s[0] != '-' {
		return ZoneOffset{}, false
	}
	t, err := time.Parse(time.TimeOnly[:len(s)-1], s[1:])
	o := ZoneOffset{int(LocalTimeOf(t).SinceMidnight() / time.Second)}
	if s[0] == '-' {
		o.Seconds = -o.Seconds
	}
	return o, err == nil && o.check() == nil
}

func (o ZoneOffset) check() error { return inRange("zone offset", o.Seconds, -maxOffset, maxOffset) }

// MarshalHessian implements hessian.Marshaler.
func (o ZoneOffset) MarshalHessian() (any, error) {
	return zoneOffsetWire{header{classZoneOffset}, int32(o.Seconds)}, o.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (o *ZoneOffset) UnmarshalHessian(decode func(any) error) error {
	var w zoneOffsetWire
	if err := read(decode, &w, classZoneOffset); err != nil {
		return err
	}
	return store(o, ZoneOffset{int(w.Seconds)})
}

// ZoneID is java.time.ZoneId. The zero value is null.
type ZoneID struct {
	ID string // such as Asia/Shanghai, Z, +08:00 or GMT+08:00
}

type zoneIDWire struct {
	header
	ID string `hessian:"zoneId"`
}

// Location returns the zone. Only a region needs the zone database: it fails if
// the machine has none (see time/tzdata), or if the region is not in it.
func (z ZoneID) Location() (*time.Location, error) {
	if o, ok := z.fixed(); ok {
		if z.ID == "Z" || z.ID == "UTC" {
			return time.UTC, nil
		}
		return time.FixedZone(z.ID, o.Seconds), nil
	}
	if loc := region(z.ID); loc != nil {
		return loc, nil
	}
	return nil, fmt.Errorf("unknown time zone %.64q", z.ID)
}

// fixed returns the offset, if that is all that the ID names.
func (z ZoneID) fixed() (ZoneOffset, bool) {
	for _, prefix := range []string{"UTC", "GMT", "UT"} {
		if rest, ok := strings.CutPrefix(z.ID, prefix); ok {
			o, ok := parseOffset(rest)
			return o, rest == "" || ok && rest != "Z"
		}
	}
	return parseOffset(z.ID)
}

func (z ZoneID) check() error {
	if _, ok := z.fixed(); !ok && !isRegion(z.ID) {
		return fmt.Errorf("invalid time zone %.64q", z.ID)
	}
	return nil
}

// MarshalHessian implements hessian.Marshaler.
func (z ZoneID) MarshalHessian() (any, error) {
	if z.ID == "" {
		return nil, nil
	}
	return zoneIDWire{header{classZoneID}, z.ID}, z.check()
}

// UnmarshalHessian also reads a ZoneOffset, which in Java is a ZoneId.
func (z *ZoneID) UnmarshalHessian(decode func(any) error) error {
	var w struct {
		zoneIDWire
		Seconds int32
	}
	if err := read(decode, &w, classZoneID, classZoneOffset); err != nil {
		return err
	}
	if w.Class == classZoneOffset {
		w.ID = ZoneOffset{int(w.Seconds)}.String()
	}
	return store(z, ZoneID{w.ID})
}

// isRegion reports whether name is spelled like a region. Names come from the
// peer and end up in a file's path, so no dot passes. Nor does Go's own "Local".
func isRegion(name string) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	return len(name) >= 2 && len(name) <= 64 && name != "Local" &&
		strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789/_+-") == ""
}

// maxRegions is above the 600 or so that exist, and bounds what made-up names can hold on to.
const maxRegions = 1024

// regions saves reading a file for each value. A nil location is a region that was not found.
var regions = struct {
	sync.RWMutex
	byName map[string]*time.Location
}{byName: map[string]*time.Location{}}

// region returns the named location, or nil if this machine does not have it.
func region(name string) *time.Location {
	if !isRegion(name) {
		return nil
	}
	regions.RLock()
	loc, ok := regions.byName[name]
	regions.RUnlock()
	if ok {
		return loc
	}
	name = strings.Clone(name) // or the cache would keep a part of the message alive
	loc, _ = time.LoadLocation(name)
	regions.Lock()
	defer regions.Unlock()
	if len(regions.byName) >= maxRegions {
		clear(regions.byName)
	}
	regions.byName[name] = loc
	return loc
}
