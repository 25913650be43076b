// Package rfc3339 reads and writes the common forms of RFC 3339 times, with the
// results of time.Time's text methods. It declines all other forms.
package rfc3339

import (
	"math/bits"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

// Padding is how many bytes Parse may read, and Put may write.
const Padding = 40

const (
	zeros      = 0x3030303030303030 // eight times '0'
	daySeconds = 24 * 60 * 60
	// Days are counted from 1 March of the year -400, so that a leap day comes
	// last in its year and nothing is negative.
	unixDay  = 719468 + cycleDay
	cycleDay = 146097 // days in 400 years
)

// pairs checks eight bytes of text against a pattern in which '0' stands for any
// digit. Byte k of the result is the two-digit number that starts at byte k.
func pairs(text uint64, pattern, digits uint64) (values uint64, ok bool) {
	w := text ^ pattern
	return w*10 + w>>8, (w+0x7676767676767676|w)&0x8080808080808080|w&^digits == 0
}

// Parse reads a time at p+i and returns the index after it, or 0 to decline.
func Parse(p mem.Pointer, i int) (t time.Time, next int) {
	date, dateOK := pairs(mem.Load64(p, i), 0x2D30302D30303030, 0x00FFFF00FFFFFFFF)      // 0000-00-
	middle, dayOK := pairs(mem.Load64(p, i+8), 0x30303A3030543030, 0xFFFF00FFFF00FFFF)   // 00T00:00
	clock, clockOK := pairs(mem.Load64(p, i+11), 0x30303A30303A3030, 0xFFFF00FFFF00FFFF) // 00:00:00
	year, month, day := uint32(byte(date))*100+uint32(byte(date>>16)), uint32(byte(date>>40)), uint32(byte(middle))
	hour, minute, second := int64(byte(clock)), int64(byte(clock>>24)), int64(byte(clock>>48))
	if !dateOK || !dayOK || !clockOK || month-1 > 11 || day-1 >= daysIn(year, month) || hour > 23 || minute > 59 || second > 59 {
		return t, 0
	}
	unix := (int64(dayNumber(year, month, day))-unixDay)*daySeconds + hour*3600 + minute*60 + second

	i += len("2006-01-02T15:04:05")
	var nanos int64
	if mem.Load8(p, i) == '.' {
		fraction, count := number.EightPlaces(mem.Load64(p, i+1))
		if count == 0 {
			return t, 0
		}
		nanos, i = 10*int64(fraction), i+1+count
		if ninth := mem.Load8(p, i) - '0'; ninth <= 9 {
			nanos, i = nanos+int64(ninth), i+1
		}
	}
	sign := mem.Load8(p, i)
	if sign == 'Z' {
		return time.Unix(unix, nanos).UTC(), i + 1
	}
	zone, ok := pairs(mem.Load64(p, i+1)&(1<<40-1), 0x30303A3030, 0xFFFF00FFFF) // 00:00
	if !ok || sign != '+' && sign != '-' || byte(zone) > 23 || byte(zone>>24) > 59 {
		return t, 0
	}
	offset := int(byte(zone))*3600 + int(byte(zone>>24))*60
	if sign == '-' {
		offset = -offset
	}
	t = time.Unix(unix-int64(offset), nanos).Local() // not redundant where time.Local is time.UTC
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, i + len("+07:00")
}

func daysIn(year, month uint32) uint32 {
	if month != 2 {
		return 30 + (month+month/8)&1
	}
	if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		return 29
	}
	return 28
}

func dayNumber(year, month, day uint32) uint32 {
	year, month = year+400, month+9
	if month < 12 {
		year--
	} else {
		month -= 12
	}
	return year*1461/4 - year/100 + year/400 + (153*month+2)/5 + day - 1
}

// date is the inverse of dayNumber.
func date(n uint32) (year, month, day uint32) {
	century, rest := (4*n+3)/cycleDay, (4*n+3)%cycleDay|3
	year, day = 100*century+rest/1461-400, rest%1461/4
	month = (5*day + 2) / 153
	day -= (153*month+2)/5 - 1
	if month >= 10 {
		return year + 1, month - 9, day
	}
	return year, month + 3, day
}

// twoDigits turns numbers under 100, three bytes or more apart, into two digits each.
// lanes has 0x0F in the byte of each number.
func twoDigits(w, lanes uint64) uint64 {
	tens := w * 103 >> 10 & lanes
	return w<<8 - tens*(10<<8-1)
}

// Put writes t at p+i and returns the index after it, or 0 to decline.
func Put(p mem.Pointer, i int, t *time.Time) int {
	const first, last = -62167219200, 253402300799 // the years 0 to 9999
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
		if offset%60 != 0 || offset <= -daySeconds || offset >= daySeconds {
			return 0
		}
	}
	local := t.Unix() + int64(offset)
	if local < first || local > last {
		return 0
	}
	since := uint64(local + unixDay*daySeconds)
	year, month, day := date(uint32(since / daySeconds))
	seconds := uint32(since % daySeconds)
	century := twoDigits(uint64(year/100)|uint64(year%100)<<16|uint64(month)<<40, 0x0F00000F000F)
	mem.Store64(p, i, century|0x2D30302D30303030)
	mem.Store32(p, i+8, uint32(twoDigits(uint64(day), 0x0F))|0x543030)
	clock := uint64(seconds/3600) | uint64(seconds/60%60)<<24 | uint64(seconds%60)<<48
	mem.Store64(p, i+11, twoDigits(clock, 0x0F00000F00000F)|0x30303A30303A3030)
	i += len("2006-01-02T15:04:05")

	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		rest := number.EightDigits(uint64(nanos % 1e8))
		mem.Store16(p, i, '.'|uint16('0'+nanos/1e8)<<8)
		mem.Store64(p, i+2, rest)
		i += 2 + (bits.Len64(rest^zeros)+7)/8
	}
	if offset == 0 {
		mem.Store8(p, i, 'Z')
		return i + 1
	}
	sign := uint64('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	zone := twoDigits(uint64(offset/3600)|uint64(offset/60%60)<<24, 0x0F00000F) | 0x30303A3030
	mem.Store64(p, i, sign|zone<<8)
	return i + len("+07:00")
}
