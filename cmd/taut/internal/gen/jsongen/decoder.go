package jsongen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/json/dialect"
)

const (
	decoderPrefix     = "tautDecodeJSON"
	decoderParameters = "(d *$Decoder, pl *$DecodePlan, p $Pointer, start int) int"
	fieldsPerDecoder  = 32
	// maxCycled is the most fields that are quicker to try in turn than to look up.
	maxCycled = 16
	// maxTried is the most fields that are tried in turn. An object seldom has all of so many.
	maxTried = 3 * fieldsPerDecoder
)

// writeDecoder writes the functions that decode s, and returns the name of the first.
//
// The key at hand is compared with that of each field in turn, so one pass takes
// an object in the declared order, whichever fields it lacks. A small struct makes
// more passes, and a large one leaves the rest to the plan, as both do with other keys.
func (w writer) writeDecoder(s *source.Struct, members []member) string {
	members = members[:min(len(members), maxTried)]
	parts := slices.Collect(slices.Chunk(members, fieldsPerDecoder))
	name := partName(decoderPrefix, 0, s)
	w.code("\nfunc %s"+decoderParameters+" {", name)
	w.open("{}", "return i")
	w.declareStruct(s, parts[0])
	w.code("gap := d.Gap()")
	if len(members) <= maxCycled {
		w.code("for {\nbefore := i")
		w.decodeFields(members, "return i")
		w.code("if i == before {\nif i, more = d.Member(pl, p, start, i); !more {\nreturn i\n}\n}\n}\n}")
	} else {
		w.decodeFields(parts[0], "return i")
		for n := 1; n < len(parts); n++ {
			w.code("if i, more = %s(d, pl, p, start, i); !more {\nreturn i\n}", partName(decoderPrefix, n, s))
		}
		w.code("return d.Members(pl, p, i)\n}")
	}

	for n := 1; n < len(parts); n++ {
		w.code("\nfunc %s(d *$Decoder, pl *$DecodePlan, p $Pointer, start, i int) (_ int, more bool) {", partName(decoderPrefix, n, s))
		w.declareStruct(s, parts[n])
		w.code("gap := d.Gap()")
		w.decodeFields(parts[n], "return i, false")
		w.code("return i, true\n}")
	}
	for _, m := range members {
		w.writeValueDecoders(w.fieldValue(m, dialect.Unmarshalers))
	}
	return name
}

// decodeFields writes one pass over members, from a key at i to the next.
// done is the statement that returns i as the result of the whole object.
func (w writer) decodeFields(members []member, done string) {
	for _, m := range members {
		key := pieces(`"` + m.Name + `":`)
		tests := make([]string, 0, len(key))
		place, size := "i", 0
		for _, piece := range key {
			tests = append(tests, fmt.Sprintf("d.Is%d(%s, %s)", wordFor(piece), place, source.Quote(piece)))
			size += len(piece)
			place = fmt.Sprintf("i+%d", size)
		}
		w.code("if %s {", strings.Join(tests, " && "))
		v := w.fieldValue(m, dialect.Unmarshalers)
		if v.kind == reflect.String { // whose kernel passes a blank
			w.code("i += %d", size)
		} else {
			w.code("i = d.Blank(%s)", place)
		}
		w.decodeField(m, v, done)
		w.code("if d.IsKeyNext(i) {\ni++\n} else if d.Byte(i) == ',' && d.IsGap(i, gap) {\ni += gap\n} else if i, more = d.Separator(i, '}'); !more {\n%s\n}\n}", done)
	}
}

func (w writer) decodeField(m member, v *value, done string) {
	byPlan := fmt.Sprintf("if i = d.Field(pl, %d, p, i); i < 0 {\n%s\n}", m.index, done)
	switch {
	case m.address == "":
		w.code("%s", byPlan)
	case m.pointers != nil:
		w.code("if %s == nil {\n%s\n} else {", strings.Join(m.pointers, " == nil || "), byPlan)
		w.decodeValue(v, m.plan(), m.address, done)
		w.code("}")
	default:
		w.decodeValue(v, m.plan(), m.address, done)
	}
}
