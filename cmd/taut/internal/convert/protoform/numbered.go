package protoform

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// The markers of fields that have no schema. What the JSON guesses about a field
// changes how it looks, but never the bytes that it turns back into.
const (
	markFixed32 = "$fixed32"
	markFixed64 = "$fixed64"
	markFloat   = "$float"
	markGroup   = "$group"
)

// writeNumbered writes fields, which are well-formed, as an object with their numbers for keys.
func writeNumbered(w *jsondoc.Writer, fields []byte, depth int) {
	w.Open('{')
	runs := map[protowire.Number]int{}
	for len(fields) > 0 {
		number, _, size := protowire.ConsumeField(fields)
		key := strconv.Itoa(int(number))
		if runs[number]++; runs[number] > 1 {
			key += "#" + strconv.Itoa(runs[number])
		}
		w.Key(key)
		if numberAt(fields[size:]) != number {
			fields = writeValue(w, fields, depth)
			continue
		}
		for w.Open('['); numberAt(fields) == number; {
			fields = writeValue(w, fields, depth)
		}
		w.Close()
	}
	w.Close()
}

// numberAt returns the number of the first field, or 0.
func numberAt(fields []byte) protowire.Number {
	number, _, _ := protowire.ConsumeTag(fields)
	return number
}

// writeValue writes the value of the first field, and returns the others.
func writeValue(w *jsondoc.Writer, fields []byte, depth int) []byte {
	number, typ, size := protowire.ConsumeTag(fields)
	fields = fields[size:]
	switch typ {
	case protowire.VarintType:
		v, _ := protowire.ConsumeVarint(fields)
		w.Int(int64(v))
	case protowire.Fixed32Type:
		v, _ := protowire.ConsumeFixed32(fields)
		if f := float64(math.Float32frombits(v)); isEveryday(f) {
			w.OpenMarked(markFloat)
			w.Float(f, 32)
		} else {
			w.OpenMarked(markFixed32)
			w.Int(int64(int32(v)))
		}
		w.Close()
	case protowire.Fixed64Type:
		v, _ := protowire.ConsumeFixed64(fields)
		if f := math.Float64frombits(v); isEveryday(f) {
			w.Float(f, 64)
		} else {
			w.OpenMarked(markFixed64)
			w.Int(int64(v))
			w.Close()
		}
	case protowire.BytesType:
		content, _ := protowire.ConsumeBytes(fields)
		writeContent(w, content, depth)
	default:
		content, _ := protowire.ConsumeGroup(number, fields)
		w.Open('{')
		writeNumbered(w.Key(markGroup), content, depth+1)
		w.Close()
	}
	return fields[protowire.ConsumeFieldValue(number, typ, fields):]
}

// isEveryday reports whether f is more likely a float than the bits of an integer.
func isEveryday(f float64) bool { return math.Abs(f) >= 1e-9 && math.Abs(f) <= 1e15 }

func writeContent(w *jsondoc.Writer, content []byte, depth int) {
	// A message can pass for text that starts with a tab or a new line, which are tags of field 1.
	mayBeMessage := len(content) > 0 && depth < maxRereads && isExactMessage(content)
	switch {
	case (!mayBeMessage || content[0] >= ' ') && isText(content):
		w.String(string(content))
	case mayBeMessage:
		writeNumbered(w, content, depth+1)
	default:
		hessianform.WriteBinary(w, content)
	}
}

func isText(b []byte) bool {
	return !bytes.ContainsFunc(b, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) }) && utf8.Valid(b)
}

// isExactMessage reports whether b is fields, other than groups, that would be written back byte for byte.
func isExactMessage(b []byte) bool {
	for len(b) > 0 {
		number, typ, size := protowire.ConsumeTag(b)
		if size != protowire.SizeTag(number) || !number.IsValid() || typ == protowire.StartGroupType {
			return false
		}
		b = b[size:]
		if v, n := protowire.ConsumeVarint(b); (typ == protowire.VarintType || typ == protowire.BytesType) && n != protowire.SizeVarint(v) {
			return false
		}
		if size = protowire.ConsumeFieldValue(number, typ, b); size < 0 {
			return false
		}
		b = b[size:]
	}
	return true
}

// appendNumbered is the inverse of writeNumbered.
func appendNumbered(out []byte, object jsondoc.Value, depth int) (_ []byte, err error) {
	if err := object.Expect(jsondoc.Object); err != nil {
		return nil, err
	}
	if depth > maxRereads {
		return nil, object.Errorf("%w", errRereadsLimit)
	}
	for key, value := range object.Members() {
		digits, _, _ := strings.Cut(key.Text(), "#")
		n, _ := strconv.ParseInt(digits, 10, 32)
		number := protowire.Number(n)
		if !number.IsValid() {
			return nil, key.Errorf("%.60s is not a field number; names need --proto and --message", key.Raw())
		}
		if value.Kind() != jsondoc.Array {
			if out, err = appendValue(out, number, value, depth); err != nil {
				return nil, err
			}
			continue
		}
		for _, item := range value.Items() {
			if out, err = appendValue(out, number, item, depth); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

func appendValue(out []byte, number protowire.Number, v jsondoc.Value, depth int) ([]byte, error) {
	tag := func(typ protowire.Type) []byte { return protowire.AppendTag(out, number, typ) }
	switch {
	case v.IsInteger():
		n, err := bitsOf(v, 64)
		return protowire.AppendVarint(tag(protowire.VarintType), n), err
	case v.Kind() == jsondoc.Number:
		f, err := v.Float(64)
		return protowire.AppendFixed64(tag(protowire.Fixed64Type), math.Float64bits(f)), err
	case v.Kind() == jsondoc.String:
		return protowire.AppendString(tag(protowire.BytesType), v.Text()), checkString(v)
	case v.Kind() != jsondoc.Object:
		return nil, v.Expect(jsondoc.Number, jsondoc.String, jsondoc.Object)
	}
	switch marker, content := soleMember(v); marker {
	case markFixed32:
		n, err := bitsOf(content, 32)
		return protowire.AppendFixed32(tag(protowire.Fixed32Type), uint32(n)), err
	case markFixed64:
		n, err := bitsOf(content, 64)
		return protowire.AppendFixed64(tag(protowire.Fixed64Type), n), err
	case markFloat:
		f, err := content.Float(32)
		return protowire.AppendFixed32(tag(protowire.Fixed32Type), math.Float32bits(float32(f))), err
	case markGroup:
		group, err := appendNumbered(tag(protowire.StartGroupType), content, depth+1)
		return protowire.AppendTag(group, number, protowire.EndGroupType), err
	case hessianform.Binary:
		b, err := hessianform.Bytes(content)
		return protowire.AppendBytes(tag(protowire.BytesType), b), err
	}
	message, err := appendNumbered(nil, v, depth+1)
	return protowire.AppendBytes(tag(protowire.BytesType), message), err
}

// checkString refuses a string that Java can hold, but Protobuf cannot.
func checkString(v jsondoc.Value) error {
	if bytes.Contains(v.Raw(), []byte(`\u`)) && !utf8.ValidString(v.Text()) {
		return v.Errorf("this string has half a surrogate pair, which UTF-8 cannot hold")
	}
	return nil
}

// bitsOf returns an integer of that many bits, which may be written with or without a sign.
func bitsOf(v jsondoc.Value, bits int) (uint64, error) {
	if n, err := strconv.ParseUint(string(v.Raw()), 10, bits); err == nil {
		return n, nil
	}
	if n, err := strconv.ParseInt(string(v.Raw()), 10, bits); err == nil {
		return uint64(n), nil
	}
	return 0, v.Errorf("%.40s is not an integer of %d bits", v.Raw(), bits)
}

// soleMember returns the key and value of an object that has exactly one.
func soleMember(object jsondoc.Value) (name string, sole jsondoc.Value) {
	for key, value := range object.Members() {
		if sole.Kind() != jsondoc.Absent {
			return "", jsondoc.Value{}
		}
		name, sole = key.Text(), value
	}
	return name, sole
}
