package hessianform

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

func buildFrames(values []jsondoc.Value) (out []byte, err error) {
	for _, v := range values {
		f := frameReader{object: v}
		h := f.header()
		body := f.body(h)
		if f.checkKeys(); f.err != nil {
			return nil, f.err
		}
		h.Length = uint32(len(body))
		if out, err = binary.Append(out, binary.BigEndian, h); err != nil {
			return nil, err
		}
		out = append(out, body...)
	}
	return out, nil
}

// frameReader reads the members of a frame's JSON, and keeps the first error.
type frameReader struct {
	object jsondoc.Value
	used   []jsondoc.Value
	err    error
}

func (f *frameReader) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *frameReader) has(key string) bool { return f.object.Member(key).Kind() != jsondoc.Absent }

func (f *frameReader) take(key string) (v jsondoc.Value, ok bool) {
	v = f.object.Member(key)
	f.used = append(f.used, v)
	return v, v.Kind() != jsondoc.Absent
}

func (f *frameReader) integer(key string, least, most, absent int64) int64 {
	v, ok := f.take(key)
	if !ok {
		return absent
	}
	n, err := v.Int(least, most)
	f.fail(err)
	return n
}

func (f *frameReader) boolean(key string, absent bool) bool {
	v, ok := f.take(key)
	if !ok {
		return absent
	}
	f.fail(v.Expect(jsondoc.Bool))
	return v.Text() == "true"
}

func (f *frameReader) header() header {
	h := header{Magic: [2]byte(magic), Status: statusOK}
	switch v, ok := f.take(Dubbo); {
	case !ok:
		f.fail(f.object.Errorf("this value follows a Dubbo frame, so it must be one too"))
	case v.Text() == "request":
		h.Flags, h.Status = isRequest, 0
	case v.Text() != "response":
		f.fail(v.Errorf(`%s takes "request" or "response"; for a key of that name, write %q`, Dubbo, Escape(Dubbo)))
	}
	if f.boolean(keyTwoWay, h.Flags == isRequest) {
		h.Flags |= isTwoWay
	}
	if f.boolean(keyEvent, false) || f.boolean(keyHeartbeat, false) {
		h.Flags |= isEvent
	}
	h.Flags |= byte(f.integer(keySerialization, 0, serializationMask, hessian2))
	h.Status = byte(f.integer(keyStatus, 0, math.MaxUint8, int64(h.Status)))
	h.ID = f.integer(keyID, math.MinInt64, math.MaxInt64, 0)
	return h
}

func (f *frameReader) body(h header) (body []byte) {
	var keys []string
	switch {
	case f.err != nil:
		return nil
	case f.boolean(keyHeartbeat, false):
		return []byte(heartbeat)
	case h.Flags&serializationMask != hessian2:
		for _, v := range f.values([]string{keyBody}) {
			var err error
			body, err = Bytes(v)
			f.fail(err)
		}
		return body
	case h.Flags&isEvent != 0 || f.has(keyValues):
		keys = []string{keyValues}
	case h.Flags&isRequest != 0:
		keys = callKeys
	case h.Status != statusOK:
		keys = []string{keyError}
	default:
		// The layout with the most keys, all of which are there.
		for form, candidate := range replyKeys {
			if (body == nil || len(candidate) > len(keys)) && !slices.ContainsFunc(candidate, func(key string) bool { return !f.has(key) }) {
				keys, body = candidate, []byte{byte(wire.ZeroInt + form)}
			}
		}
	}
	if h.Flags&isRequest == 0 && f.has(keySpare) {
		keys = append(slices.Clip(keys), keySpare)
	}
	stream, err := buildStream(f.values(keys))
	f.fail(err)
	return append(body, stream...)
}

// values returns the values of the body, which the keys name.
func (f *frameReader) values(keys []string) (values []jsondoc.Value) {
	for _, key := range keys {
		switch v, ok := f.take(key); {
		case !ok:
			f.fail(f.object.Errorf("this Dubbo frame needs the key %q", key))
		case key == keyArguments || key == keyValues:
			f.fail(v.Expect(jsondoc.Array))
			for _, item := range v.Items() {
				values = append(values, item)
			}
		default:
			values = append(values, v)
		}
	}
	return values
}

// checkKeys makes sure that no member is left out of the frame.
func (f *frameReader) checkKeys() {
	if f.err != nil {
		return
	}
	for key, value := range f.object.Members() {
		if !slices.Contains(f.used, value) {
			f.err = key.Errorf("this Dubbo frame has no place for the key %.60s", key.Raw())
			return
		}
	}
}
