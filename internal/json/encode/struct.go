package encode

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

func encodeStruct(e *Encoder, pl *plan, p mem.Pointer, start int) int {
	n := start
	for k := 0; k < len(pl.program.code); k++ {
		in := &pl.program.code[k]
		if in.omit != never {
			if in.omit == ifZeroWord && *mem.At[uintptr](p, in.tested) == 0 ||
				in.omit == ifZeroByte && mem.Load8(p, in.tested) == 0 ||
				in.omit == ifOmitted && in.omitted(p) {
				k += int(in.skip)
				continue
			}
		}
		if n > e.limit {
			e.grow(n, 0)
		}
		mem.Copy32(e.base, n, mem.Pointer(&in.text), 0)
		n += in.textLen

		value := mem.Add(p, in.offset)
		switch in.op {
		case opString:
			if s := *(*string)(value); s != "" {
				n = e.quote(s, n)
			} else {
				mem.Store16(e.base, n, '"'|'"'<<8)
				n += 2
			}
			continue
		case opInt64:
			n = number.PutInt(e.base, n, *(*int64)(value))
			continue
		case opUint64:
			n = number.PutUint(e.base, n, *(*uint64)(value))
			continue
		case opFloat64:
			if end := number.PutFloat64(e.base, n, *(*float64)(value)); end >= 0 {
				n = end
				continue
			}
		case opBool:
			n = e.bool(n, *(*bool)(value))
			continue
		case opSlice, opPointer, opAny:
			if *(*mem.Pointer)(value) == nil {
				n = e.null(n)
				continue
			}
		case opNone:
			continue
		}
		if n = in.plan.encode(e, in.plan, value, n); n < 0 {
			return n
		}
	}
	if n > e.limit {
		e.grow(n, 0)
	}
	mem.Store8(e.base, start, '{')
	n = max(n, start+1)
	mem.Store64(e.base, n, pl.program.ending)
	return n + pl.program.endingLen
}
