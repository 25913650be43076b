package hessianform

import (
	"bytes"
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
	"github.com/taut/taut/internal/hessian/wire"
)

// FromJSON is the inverse of [ToJSON].
func FromJSON(text []byte) ([]byte, error) {
	values, err := jsondoc.Parse(text)
	if err != nil {
		return nil, err
	}
	if values[0].Member(Dubbo).Kind() != jsondoc.Absent {
		return buildFrames(values)
	}
	stream, err := buildStream(values)
	if bytes.HasPrefix(stream, magic) {
		// The long -6 and the int 43 would look like a frame, so that long takes two bytes.
		stream = slices.Replace(stream, 0, 1, 0xf7, 0xfa)
	}
	return stream, err
}

func buildStream(values []jsondoc.Value) ([]byte, error) {
	return encode.Build(func(out *encode.Builder) error {
		b := builder{out, map[string]int32{}}
		for _, v := range values {
			if err := b.value(v); err != nil {
				return err
			}
		}
		return nil
	})
}

type builder struct {
	out     *encode.Builder
	numbers map[string]int32 // of containers, by label
}

func (b *builder) value(v jsondoc.Value) error {
	switch v.Kind() {
	case jsondoc.Null:
		b.out.Scalar(nil)
	case jsondoc.Bool:
		b.out.Scalar(v.Raw()[0] == 't')
	case jsondoc.String:
		b.out.Scalar(v.Text())
	case jsondoc.Number:
		return b.number(v)
	default:
		f, err := FormOf(v)
		if err != nil {
			return err
		}
		if f.Kind >= wire.List {
			return b.container(f)
		}
		return b.marked(f.Kind, f.Content)
	}
	return nil
}

func (b *builder) number(v jsondoc.Value) error {
	if !v.IsInteger() || string(v.Raw()) == "-0" {
		return b.marked(wire.Double, v)
	}
	switch n, err := strconv.ParseInt(string(v.Raw()), 10, 64); {
	case err != nil:
		return v.Errorf("%.40s does not fit a long; write it as a string, or with .0 for the nearest double", v.Raw())
	case n == int64(int32(n)):
		b.out.Scalar(int32(n))
	default:
		b.out.Scalar(n)
	}
	return nil
}

// marked writes the scalar or reference whose marker has the value v.
func (b *builder) marked(kind wire.Kind, v jsondoc.Value) (err error) {
	var scalar any
	switch kind {
	case wire.Reference:
		number, ok := b.numbers[v.Text()]
		if !ok {
			return v.Errorf("no earlier value has the %s %s", Label, v.Raw())
		}
		b.out.Reference(number)
		return nil
	case wire.Date:
		millis, err := millisOf(v)
		b.out.Date(millis)
		return err
	case wire.Long:
		scalar, err = v.Int(math.MinInt64, math.MaxInt64)
	case wire.Double:
		scalar, err = double(v)
	default:
		scalar, err = Bytes(v)
	}
	b.out.Scalar(scalar)
	return err
}

var notFinite = map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}

func double(v jsondoc.Value) (float64, error) {
	if v.Kind() == jsondoc.Number {
		return v.Float(64)
	}
	if f, ok := notFinite[v.Text()]; ok {
		return f, nil
	}
	return 0, v.Errorf(`%s takes a number, "NaN", "Infinity" or "-Infinity"`, Double)
}

// millisOf returns the date that is the value of $date.
func millisOf(v jsondoc.Value) (int64, error) {
	if v.Kind() == jsondoc.Number {
		return v.Int(math.MinInt64, math.MaxInt64)
	}
	t, err := time.Parse(time.RFC3339, v.Text())
	if err != nil {
		return 0, v.Errorf("%.60s is not a time such as 2024-05-06T07:08:09.123Z", v.Raw())
	}
	if t.Nanosecond()%1e6 != 0 {
		return 0, v.Errorf("%.60s is finer than the milliseconds that Hessian keeps", v.Raw())
	}
	return t.UnixMilli(), nil
}

// Bytes returns the binary that is the value of $binary.
func Bytes(v jsondoc.Value) ([]byte, error) {
	if err := v.Expect(jsondoc.String); err != nil {
		return nil, err
	}
	b, err := base64.StdEncoding.DecodeString(v.Text())
	if err != nil {
		return nil, v.Errorf("this string is not standard base64: %w", err)
	}
	return b, nil
}

func (b *builder) container(f Form) error {
	if f.Label.Kind() != jsondoc.Absent {
		if _, ok := b.numbers[f.Label.Text()]; ok {
			return f.Label.Errorf("an earlier value has the %s %s too", Label, f.Label.Raw())
		}
		b.numbers[f.Label.Text()] = b.out.NextNumber()
	}
	if err := b.head(f); err != nil {
		return err
	}
	defer b.out.End(f.Kind)
	if f.Kind == wire.List {
		for _, item := range f.Content.Items() {
			if err := b.value(item); err != nil {
				return err
			}
		}
		return nil
	}
	for key, value := range f.Entries() {
		if f.Kind == wire.Map && key.Kind() == jsondoc.String {
			b.out.Scalar(f.Name(key))
		} else if f.Kind == wire.Map {
			if err := b.value(key); err != nil {
				return err
			}
		}
		if err := b.value(value); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) head(f Form) error {
	var class *string
	if f.Class.Kind() != jsondoc.Absent {
		class = new(f.Class.Text())
	}
	switch f.Kind {
	case wire.List:
		b.out.List(class, f.Content.Len())
	case wire.Map:
		b.out.Map(class)
	default:
		var fields []string
		for key := range f.Entries() {
			fields = append(fields, f.Name(key))
		}
		if hidden := decode.HiddenField(*class); hidden != "" && fields == nil {
			return f.Class.Errorf("a %s needs the field %q", *class, hidden)
		} else if hidden != "" && slices.Equal(fields, []string{hidden}) {
			fields = nil
		}
		b.out.Object(*class, fields)
	}
	if err := b.out.Err(); err != nil {
		return f.Content.Errorf("%w", err)
	}
	return nil
}
