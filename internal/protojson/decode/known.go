package decode

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/rfc3339"
	"github.com/taut/taut/internal/protojson/plan"
)

// body decodes into the message at p, in whatever form it has.
func (d *decoder) body(pl *plan.Message, p mem.Pointer, i int) int {
	switch pl.Form {
	case plan.Object, plan.Empty:
		return d.object(pl, p, i, false)
	case plan.Bare:
		return d.field(&pl.Fields[0], p, i)
	case plan.Value:
		return d.anyValue(pl, p, i)
	case plan.Any:
		return d.any(pl, p, i)
	case plan.Timestamp:
		return d.timestamp(pl, p, i)
	case plan.Duration:
		return d.duration(pl, p, i)
	case plan.FieldMask:
		return d.fieldMask(mem.At[[]string](p, pl.Fields[0].Offset), i)
	}
	return d.handOver(pl.At(p), i, d.levels+1)
}

// anyValue decodes a google.protobuf.Value.
func (d *decoder) anyValue(pl *plan.Message, p mem.Pointer, i int) int {
	kind := plan.NumberValue
	switch d.Byte(i) {
	case 'n':
		kind = plan.NullValue
	case '"':
		kind = plan.StringValue
	case 't', 'f':
		kind = plan.BoolValue
	case '{':
		kind = plan.StructValue
	case '[':
		kind = plan.ListValue
	}
	d.levels++ // a Value and its Struct or ListValue count as one level
	i = d.field(&pl.Fields[kind], p, i)
	d.levels--
	return i
}

func setTime(pl *plan.Message, p mem.Pointer, seconds int64, nanos int32) {
	*mem.At[int64](p, pl.Fields[0].Offset), *mem.At[int32](p, pl.Fields[1].Offset) = seconds, nanos
}

func (d *decoder) timestamp(pl *plan.Message, p mem.Pointer, i int) int {
	text, next := d.unquote(i)
	if next < 0 {
		return failed
	}
	t, end := rfc3339.Parse(d.Base, i+1)
	if end != next-1 {
		var err error
		_, fraction, _ := strings.Cut(string(text), ".")
		if t, err = time.Parse(time.RFC3339Nano, string(text)); err != nil || strings.IndexAny(fraction, "Z+-") > nanoDigits {
			return d.fail(i, "invalid google.protobuf.Timestamp value %s", d.token(i))
		}
	}
	if t.Unix() < plan.MinTimestamp || t.Unix() > plan.MaxTimestamp {
		return d.fail(i, "google.protobuf.Timestamp value out of range: %s", d.token(i))
	}
	setTime(pl, p, t.Unix(), int32(t.Nanosecond()))
	return next
}

const nanoDigits = 9

func (d *decoder) duration(pl *plan.Message, p mem.Pointer, i int) int {
	text, next := d.unquote(i)
	if next < 0 {
		return failed
	}
	seconds, nanos, ok := parseDuration(mem.StringOf(text))
	if !ok {
		return d.fail(i, "invalid google.protobuf.Duration value %s", d.token(i))
	}
	if seconds < -plan.MaxDuration || seconds > plan.MaxDuration {
		return d.fail(i, "google.protobuf.Duration value out of range: %s", d.token(i))
	}
	setTime(pl, p, seconds, nanos)
	return next
}

// parseDuration reads a sign, seconds and a fraction, and then "s". Any of the parts may be empty.
func parseDuration(text string) (seconds int64, nanos int32, ok bool) {
	text, ok = strings.CutSuffix(text, "s")
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	whole, fraction, _ := strings.Cut(text, ".")
	ok = ok && text != "" && len(fraction) <= nanoDigits && (len(whole) < 2 || whole[0] != '0')
	if whole != "" {
		magnitude, err := strconv.ParseUint(whole, 10, 63)
		seconds, ok = int64(magnitude), ok && err == nil
	}
	for k := range nanoDigits {
		if nanos *= 10; k < len(fraction) {
			nanos, ok = nanos+int32(fraction[k]-'0'), ok && fraction[k]-'0' <= 9
		}
	}
	if negative {
		return -seconds, -nanos, ok
	}
	return seconds, nanos, ok
}

func (d *decoder) fieldMask(v *[]string, i int) int {
	content, next := d.unquote(i)
	text := strings.TrimSpace(mem.StringOf(content))
	if text == "" {
		return next
	}
	var paths []string
	for camel := range strings.SplitSeq(text, ",") {
		path, ok := plan.Snake(camel)
		if !ok {
			return d.fail(i, "google.protobuf.FieldMask.paths contains invalid path: %.200q", camel)
		}
		paths = append(paths, path)
	}
	*v = slices.Clip(paths)
	return next
}
