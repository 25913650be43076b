//go:build tautcheck

package mem

import (
	"sync"
	"sync/atomic"
	"weak"
)

// region is a range of addresses that has been declared.
//
// Nothing removes a region when its memory is collected, so it may describe addresses
// that have been reused. Ask isLive before you believe it.
type region struct {
	name       string
	start, end uintptr
	usable     atomic.Int64 // how many bytes from start on may be touched
	memory     weak.Pointer[byte]
}

func (r *region) isLive() bool { return r.memory.Value() != nil }

// Every access looks up a region, so that takes no lock. Addresses are divided into
// zones, and those into pages, each with a list of the regions that reach into it.
const (
	pageSize     = 1 << 10 // small, since a list is searched from its start
	pagesPerZone = 1 << 12
)

type zone struct {
	number uintptr
	next   *zone                                   // in the same slot of zones
	pages  [pagesPerZone]atomic.Pointer[[]*region] // a list is replaced, never changed
}

var (
	zones   [256]atomic.Pointer[zone]
	writing sync.Mutex
)

// listOf returns the place of a page's list, or nil if its zone has never had a region.
func listOf(page uintptr) *atomic.Pointer[[]*region] {
	number := page / pagesPerZone
	for z := zones[number%uintptr(len(zones))].Load(); z != nil; z = z.next {
		if z.number == number {
			return &z.pages[page%pagesPerZone]
		}
	}
	return nil
}

func addZone(number uintptr) {
	slot := &zones[number%uintptr(len(zones))]
	slot.Store(&zone{number: number, next: slot.Load()})
}

// regionOf returns the latest region that holds address, or nil.
func regionOf(address uintptr) *region {
	place := listOf(address / pageSize)
	if place == nil {
		return nil
	}
	if list := place.Load(); list != nil {
		for _, r := range *list {
			if r.start <= address && address < r.end {
				return r
			}
		}
	}
	return nil
}

func addRegion(name string, p Pointer, size, usable int) {
	if size == 0 {
		return
	}
	r := &region{name: name, memory: weak.Make((*byte)(p))}
	r.start, r.end = uintptr(p), uintptr(p)+uintptr(size)
	r.usable.Store(int64(usable))
	alone := &[]*region{r}
	writing.Lock()
	defer writing.Unlock()
	for page := r.start / pageSize; page <= (r.end-1)/pageSize; page++ {
		if listOf(page) == nil {
			addZone(page / pagesPerZone)
		}
		place := listOf(page)
		if others := r.apartFrom(place.Load()); others != nil {
			place.Store(new(append(others, r)))
		} else {
			place.Store(alone)
		}
	}
}

// apartFrom returns the regions of list that r does not overlap, with room for one more.
func (r *region) apartFrom(list *[]*region) (others []*region) {
	if list == nil {
		return nil
	}
	for _, other := range *list {
		if other.end <= r.start || r.end <= other.start {
			if others == nil {
				others = make([]*region, 0, len(*list)+1)
			}
			others = append(others, other)
		}
	}
	return others
}
