package prototest

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A record is one field on the wire. Its value has no length or end tag.
type record struct {
	number protowire.Number
	typ    protowire.Type
	value  []byte
}

func parse(b []byte) (records []record, ok bool) {
	for len(b) > 0 {
		number, typ, n := protowire.ConsumeField(b)
		if n < 0 {
			return nil, false
		}
		_, _, tag := protowire.ConsumeTag(b)
		value := b[tag:n]
		switch typ {
		case protowire.BytesType:
			value, _ = protowire.ConsumeBytes(value)
		case protowire.StartGroupType:
			value, _ = protowire.ConsumeGroup(number, value)
		}
		records, b = append(records, record{number, typ, value}), b[n:]
	}
	return records, true
}

// WellFramed reports whether the tags and lengths in b, an encoded md, are valid at every depth.
func WellFramed(md protoreflect.MessageDescriptor, b []byte) bool {
	records, ok := parse(b)
	return ok && !slices.ContainsFunc(records, func(r record) bool {
		fd := md.Fields().ByNumber(r.number)
		return fd != nil && fd.Message() != nil && r.nests() && !WellFramed(fd.Message(), r.value)
	})
}

// appendRecord appends r. If padded, its varints may be longer than they need be.
func (g *Gen) appendRecord(b []byte, r record, padded bool) []byte {
	b = g.appendVarint(b, protowire.EncodeTag(r.number, r.typ), padded)
	switch r.typ {
	case protowire.VarintType:
		v, _ := protowire.ConsumeVarint(r.value)
		return g.appendVarint(b, v, padded)
	case protowire.BytesType:
		return append(g.appendVarint(b, uint64(len(r.value)), padded), r.value...)
	case protowire.StartGroupType:
		return g.appendVarint(append(b, r.value...), protowire.EncodeTag(r.number, protowire.EndGroupType), padded)
	}
	return append(b, r.value...)
}

func (g *Gen) appendVarint(b []byte, v uint64, padded bool) []byte {
	b = protowire.AppendVarint(b, v)
	if padded && g.OneIn(3) {
		for range g.IntN(11 - protowire.SizeVarint(v)) {
			b[len(b)-1] |= 0x80
			b = append(b, 0)
		}
	}
	return b
}

// record returns a well-formed record of any wire type.
func (g *Gen) record(number protowire.Number) record {
	switch g.IntN(5) {
	case 0:
		return record{number, protowire.Fixed32Type, g.Bytes(4)}
	case 1:
		return record{number, protowire.Fixed64Type, g.Bytes(8)}
	case 2:
		return record{number, protowire.BytesType, []byte(g.text())}
	case 3:
		var body []byte
		for range g.IntN(3) {
			body = g.appendRecord(body, g.record(Pick(g, 1, number)), false)
		}
		return record{number, protowire.StartGroupType, body}
	}
	return record{number, protowire.VarintType, protowire.AppendVarint(nil, g.bits())}
}

// unknownFields returns records whose numbers md does not use.
func (g *Gen) unknownFields(md protoreflect.MessageDescriptor) []byte {
	var b []byte
	for range 1 + g.IntN(3) {
		number := Pick(g, 3, 15, 63, 98, 2046, 19000, protowire.MaxValidNumber-1)
		if md.Fields().ByNumber(number) == nil {
			b = g.appendRecord(b, g.record(number), false)
		}
	}
	return b
}

// Wire returns protobuf-go's encoding of a random message of type mt.
// Its text is valid whatever InvalidText says.
func (g *Gen) Wire(mt protoreflect.MessageType) []byte {
	defer func(old bool) { g.InvalidText = old }(g.InvalidText)
	g.InvalidText = false
	b, err := canonical.Marshal(g.Message(mt))
	if err != nil {
		panic(err)
	}
	return b
}

var canonical = proto.MarshalOptions{Deterministic: true, AllowPartial: true}

// Rewrite returns b, an encoded md, as another writer might have sent it: with
// fields reordered, repeated, left out, split, packed or unpacked, with unknown
// fields among them, and with padded varints. Well-formed input stays so.
func (g *Gen) Rewrite(md protoreflect.MessageDescriptor, b []byte) []byte {
	records, ok := parse(b)
	if !ok {
		return b
	}
	var out []record
	for _, r := range records {
		fd := md.Fields().ByNumber(r.number)
		switch {
		case fd == nil:
			out = append(out, r)
		case g.OneIn(16):
		case g.OneIn(16):
			out = append(out, r, r)
		case fd.Message() != nil:
			out = append(out, g.rewriteMessage(fd.Message(), r)...)
		case fd.IsList() && wireType(fd) != protowire.BytesType && g.OneIn(1+len(records)/200):
			out = append(out, g.repack(wireType(fd), r)...)
		case r.typ == protowire.VarintType && g.OneIn(4):
			out = append(out, record{r.number, r.typ, protowire.AppendVarint(nil, g.bits())})
		default:
			out = append(out, r)
		}
	}
	if g.Unknown && g.OneIn(3) {
		unknown, _ := parse(g.unknownFields(md))
		out = slices.Insert(out, g.IntN(len(out)+1), unknown...)
	}
	if g.OneIn(2) {
		g.Shuffle(len(out), func(i, j int) { out[i], out[j] = out[j], out[i] })
	}
	return g.join(out, g.OneIn(3))
}

func (g *Gen) join(records []record, padded bool) []byte {
	var b []byte
	for _, r := range records {
		b = g.appendRecord(b, r, padded)
	}
	return b
}

// rewriteMessage rewrites the message in r, and may split it over two records.
func (g *Gen) rewriteMessage(md protoreflect.MessageDescriptor, r record) []record {
	if !r.nests() {
		return []record{r}
	}
	r.value = g.Rewrite(md, r.value)
	inner, ok := parse(r.value)
	if !ok || !g.OneIn(4) {
		return []record{r}
	}
	cut := g.IntN(len(inner) + 1)
	return []record{{r.number, r.typ, g.join(inner[:cut], false)}, {r.number, r.typ, g.join(inner[cut:], false)}}
}

func (r record) nests() bool {
	return r.typ == protowire.BytesType || r.typ == protowire.StartGroupType
}

// repack spreads the numbers in r, of wire type typ, over packed runs and single elements.
func (g *Gen) repack(typ protowire.Type, r record) []record {
	if r.typ != typ && r.typ != protowire.BytesType {
		return []record{r}
	}
	var out []record
	var run []byte
	// protobuf-go copies the list for each run, so a long list gets few.
	rarity := Pick(g, 1, 3+len(r.value)/20, 50+len(r.value))
	for b := r.value; len(b) > 0; {
		n := protowire.ConsumeFieldValue(r.number, typ, b)
		switch {
		case n < 0:
			return []record{r}
		case g.OneIn(rarity):
			if len(run) > 0 || g.OneIn(8) {
				out = append(out, record{r.number, protowire.BytesType, run})
			}
			out, run = append(out, record{r.number, typ, b[:n]}), nil
		case typ == protowire.VarintType && g.OneIn(8):
			run = g.appendVarint(run, g.bits(), true)
		default:
			run = append(run, b[:n]...)
		}
		b = b[n:]
	}
	return append(out, record{r.number, protowire.BytesType, run})
}

// wireType returns the wire type of one element of fd.
func wireType(fd protoreflect.FieldDescriptor) protowire.Type {
	switch fd.Kind() {
	case protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind, protoreflect.FloatKind:
		return protowire.Fixed32Type
	case protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind, protoreflect.DoubleKind:
		return protowire.Fixed64Type
	case protoreflect.StringKind, protoreflect.BytesKind, protoreflect.MessageKind, protoreflect.GroupKind:
		return protowire.BytesType
	}
	return protowire.VarintType
}
