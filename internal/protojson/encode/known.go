package encode

import (
	"math"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/rfc3339"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// known writes a message that is not a plain object.
func (e *encoder) known(pl *plan.Message, p mem.Pointer, n int) int {
	switch pl.Form {
	case plan.Bare:
		switch f := &pl.Fields[0]; f.Storage {
		case layout.Map:
			return e.entriesOf(f.Map, mem.Add(p, f.Offset), n)
		case layout.List:
			return e.list(f, mem.At[mem.Slice](p, f.Offset), n)
		default:
			return e.value(f, mem.Add(p, f.Offset), n)
		}
	case plan.Value:
		return e.anyValue(pl, p, n)
	case plan.Any:
		return e.any(pl, p, n)
	case plan.Timestamp:
		return e.timestamp(*mem.At[int64](p, pl.Fields[0].Offset), *mem.At[int32](p, pl.Fields[1].Offset), n)
	case plan.Duration:
		return e.duration(*mem.At[int64](p, pl.Fields[0].Offset), *mem.At[int32](p, pl.Fields[1].Offset), n)
	case plan.FieldMask:
		return e.fieldMask(*mem.At[[]string](p, pl.Fields[0].Offset), n)
	}
	if p == pl.Zero {
		p = nil // which protobuf-go cannot write to
	}
	return e.handOver(pl.At(p), n)
}

// anyValue writes a google.protobuf.Value.
func (e *encoder) anyValue(pl *plan.Message, p mem.Pointer, n int) int {
	f, v := member(pl.Fields, mem.Add(p, pl.Fields[0].Offset))
	if v == nil {
		return e.fail("google.protobuf.Value: none of the oneof fields is set")
	}
	if f.Kind == plan.Double {
		if x := *(*float64)(v); math.IsNaN(x) || math.IsInf(x, 0) {
			return e.fail("google.protobuf.Value.number_value: invalid %v value", x)
		}
	}
	if e.levels--; e.levels < 0 {
		return e.fail(fault.TooDeep)
	}
	n = e.value(f, v, n)
	e.levels++
	return n
}

func (e *encoder) timestamp(seconds int64, nanos int32, n int) int {
	if seconds < plan.MinTimestamp || seconds > plan.MaxTimestamp {
		return e.fail("google.protobuf.Timestamp: seconds out of range %d", seconds)
	}
	if nanos < 0 || nanos > plan.MaxNanos {
		return e.fail("google.protobuf.Timestamp: nanos out of range %d", nanos)
	}
	t := time.Unix(seconds, 0).UTC()
	return e.quotes(n, e.fraction(nanos, 'Z', rfc3339.Put(e.Base, n+1, &t)-len("Z")))
}

func (e *encoder) duration(seconds int64, nanos int32, start int) int {
	switch {
	case seconds < -plan.MaxDuration || seconds > plan.MaxDuration:
		return e.fail("google.protobuf.Duration: seconds out of range %d", seconds)
	case nanos < -plan.MaxNanos || nanos > plan.MaxNanos:
		return e.fail("google.protobuf.Duration: nanos out of range %d", nanos)
	case seconds > 0 && nanos < 0 || seconds < 0 && nanos > 0:
		return e.fail("google.protobuf.Duration: signs of seconds and nanos do not match")
	}
	n := start + 1
	if seconds < 0 || nanos < 0 {
		mem.Store8(e.Base, n, '-')
		n, seconds, nanos = n+1, -seconds, -nanos
	}
	return e.quotes(start, e.fraction(nanos, 's', number.PutUint(e.Base, n, uint64(seconds))))
}

// fraction writes nanos in 0, 3, 6 or 9 digits, and then unit.
func (e *encoder) fraction(nanos int32, unit byte, n int) int {
	mem.Store16(e.Base, n, '.'|uint16('0'+nanos/1e8)<<8)
	mem.Store64(e.Base, n+2, number.EightDigits(uint64(nanos%1e8)))
	switch {
	case nanos%1e3 != 0:
		n += len(".123456789")
	case nanos%1e6 != 0:
		n += len(".123456")
	case nanos != 0:
		n += len(".123")
	}
	mem.Store8(e.Base, n, unit)
	return n + 1
}

func (e *encoder) fieldMask(paths []string, start int) int {
	n := start
	for _, path := range paths {
		e.Reserve(n, 1+len(path))
		out, ok := plan.AppendCamel(append(e.Bytes[:n], ','), path)
		if !ok {
			return e.fail("google.protobuf.FieldMask.paths contains invalid or irreversible path: %.200q", path)
		}
		n = len(out)
	}
	return e.quotes(start, max(n, start+1))
}
