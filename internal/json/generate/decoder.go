package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/source"
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/dialect"
)

const (
	decoderPrefix     = "tautDecodeJSON"
	decoderParameters = "(d *$Decoder, pl *$DecodePlan, p $Pointer, start int) int"
	fieldsPerDecoder  = 28
)

// writeDecoder writes the functions that decode s, and returns the name of the first.
//
// The fields follow each other as declared, each after a comparison with its key.
// Any other key is looked up by the plan, and a jump leads to its field.
func (w writer) writeDecoder(s *source.Struct, members []member) string {
	parts := slices.Collect(slices.Chunk(members, fieldsPerDecoder))
	name := partName(decoderPrefix, 0, s)
	w.code("\nfunc %s"+decoderParameters+" {", name)
	w.declareStruct(s, parts[0])
	w.code("if d.Byte(start) != '{' {\nreturn d.Struct(pl, p, start)\n}")
	w.code("k, i, more := 0, d.Token(start+1), false")
	w.code("if !d.Enter(i, '}') {\nreturn d.Struct(pl, p, start)\n}")
	w.expectKey(members[0])
	w.decodeFields(parts[0], len(parts) > 1, "return i")
	for n := 1; n < len(parts); n++ {
		w.code("if k >= %d && k <= %d {", parts[n][0].index, parts[n][len(parts[n])-1].index)
		w.code("k, i = %s(d, pl, p, start, k, i)\ngoto jump\n}", partName(decoderPrefix, n, s))
	}
	w.code("return i\n}")

	for n := 1; n < len(parts); n++ {
		w.code("\nfunc %s(d *$Decoder, pl *$DecodePlan, p $Pointer, start, k, i int) (int, int) {", partName(decoderPrefix, n, s))
		w.declareStruct(s, parts[n])
		w.code("more := false\ngoto jump")
		w.decodeFields(parts[n], true, "return -1, i")
		w.code("return k, i\n}")
	}
	for _, m := range members {
		w.writeValueDecoders(w.fieldValue(m, dialect.Unmarshalers))
	}
	return name
}

// expectKey passes the key of m, or else goes to look up the key that is there.
func (w writer) expectKey(m member) {
	key := `"` + m.Name + `":`
	if len(key) > decode.MaxKey {
		w.code("if k = %d; true {\ngoto lookUp\n}", m.index)
		return
	}
	offset := ""
	all := pieces(key)
	tests := make([]string, 0, len(all))
	for n, piece := range all {
		tests = append(tests, fmt.Sprintf("!d.Is%d(i%s, %s)", wordFor(piece), offset, source.Quote(piece)))
		offset = fmt.Sprintf("+%d", len(strings.Join(all[:n+1], "")))
	}
	w.code("if %s {\nk = %d\ngoto lookUp\n}\ni += %d", strings.Join(tests, " || "), m.index, len(key))
}

// decodeFields writes the fields of one function, and the search for the next.
// It falls out with k, the field whose value is at i, if that is not one of them.
// done is the statement that returns i as the result of the whole object.
func (w writer) decodeFields(members []member, isSplit bool, done string) {
	for n, m := range members {
		w.code("field%d:\ni = d.Blank(i)", m.index)
		w.decodeField(m, done)
		if n == len(members)-1 {
			w.code("k = %d", m.index+1)
			break
		}
		w.code("\nif d.Byte(i) != ',' {\nk = %d\ngoto next\n}\ni = d.Token(i + 1)", m.index+1)
		w.expectKey(members[n+1])
	}
	if len(members) > 1 {
		w.code("\nnext:")
	}
	w.code("if i = d.Token(i); d.Byte(i) == '}' {\ni = d.Leave(i)\n%s\n}", done)
	w.code("if d.Byte(i) == ',' {\ni = d.Token(i + 1)\n} else if i, more = d.Next(i, '}'); !more {\n%s\n}", done)
	if len(members) > 1 || members[0].index == 0 {
		w.code("lookUp:")
	}
	w.code("if f, key := d.Guess(pl, k), d.Here(i); f.HeadIs(key) && f.TailIs(key) {\nk, i = f.Found(i)\n} else {\nk, i = d.Member(pl, k, i)\n}")
	if isSplit {
		w.code("jump:")
	}
	w.code("switch k {")
	for _, m := range members {
		w.code("case %d:\ngoto field%[1]d", m.index)
	}
	w.code("}")
}

func (w writer) decodeField(m member, done string) {
	byPlan := fmt.Sprintf("if i = d.Field(pl, %d, p, start, i); i < 0 {\n%s\n}", m.index, done)
	switch {
	case m.address == "":
		w.code("%s", byPlan)
	case m.pointers != nil:
		w.code("if %s == nil {\n%s\n} else {", strings.Join(m.pointers, " == nil || "), byPlan)
		defer w.code("}")
		fallthrough
	default:
		w.decodeValue(w.fieldValue(m, dialect.Unmarshalers), m.plan(), m.address, done)
	}
}
