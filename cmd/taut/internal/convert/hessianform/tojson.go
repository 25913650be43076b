package hessianform

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/wire"
)

// ToJSON returns one JSON value for each value of a stream, or for each Dubbo frame.
func ToJSON(data []byte) ([]byte, error) { return toJSON(data, nil) }

// An endTest reports whether a stream that has objects ends before data[at:].
type endTest func(data []byte, at int) bool

func toJSON(data []byte, ends endTest) ([]byte, error) {
	if len(data) == 0 {
		return nil, errors.New("the input is empty")
	}
	p := printer{repeats: map[*string]bool{}}
	if startsWithFrame(data) {
		return p.frames(data)
	}
	for at := 0; at < len(data); at = p.reader.Offset() {
		if err := p.start(data, at, ends); err != nil {
			return nil, err
		}
		for range p.values {
			p.next()
		}
	}
	return p.w.Bytes(), nil
}

// printer reads each stream twice, since the JSON of a container depends on what follows its start.
type printer struct {
	w             jsondoc.Writer
	scout, reader decode.Reader
	survey
	lastLabel int64
	// repeats tells, by a class's first field, whether two of its fields have one name.
	repeats map[*string]bool
}

// survey is what the first reading of a stream finds.
type survey struct {
	values      int
	hasObjects  bool
	first, last decode.Token
	containers  []traits
	labels      map[int64]int64 // by the number of the container
}

type traits struct{ isShared, hasOtherKeys bool }

// start checks the stream at data[from:], after which reading it cannot fail. ends may be nil.
func (p *printer) start(data []byte, from int, ends endTest) error {
	p.survey = survey{labels: map[int64]int64{}}
	p.reader.Start(data, from)
	for p.scout.Start(data, from); p.scout.More(); p.values++ {
		if p.hasObjects && ends != nil && ends(data, p.scout.Offset()) {
			break
		}
		p.last = p.scout.Next()
		if p.note(&p.last); p.values == 0 {
			p.first = p.last
		}
	}
	return p.scout.Err()
}

// note surveys the value that t starts.
func (p *printer) note(t *decode.Token) {
	if t.Kind == wire.Reference {
		p.containers[t.Int].isShared = true
	} else if t.Kind >= wire.List {
		p.containers, p.hasObjects = append(p.containers, traits{}), p.hasObjects || t.Kind == wire.Object
		for isKey := t.Kind == wire.Map; p.scout.More(); isKey = t.Kind == wire.Map && !isKey {
			part := p.scout.Next()
			if p.note(&part); isKey && part.Kind != wire.String {
				p.containers[t.Int].hasOtherKeys = true
			}
		}
	}
}

// next writes the next value.
func (p *printer) next() {
	switch t, w := p.reader.Next(), &p.w; t.Kind {
	case wire.Null:
		w.Raw("null")
	case wire.Bool:
		w.Raw(strconv.FormatBool(t.Int != 0))
	case wire.Int:
		w.Int(t.Int)
	case wire.Long:
		WriteLong(w, t.Int)
	case wire.Double:
		WriteDouble(w, t.Float)
	case wire.Date:
		writeDate(w, t.Int)
	case wire.String:
		w.String(string(t.Bytes))
	case wire.Binary:
		WriteBinary(w, t.Bytes)
	case wire.Reference:
		w.OpenMarked(Reference)
		w.Int(p.labels[t.Int])
		w.Close()
	default:
		p.container(&t)
	}
}

// WriteLong writes the form of a long.
func WriteLong(w *jsondoc.Writer, n int64) {
	if n == int64(int32(n)) {
		w.OpenMarked(Long)
		defer w.Close()
	}
	w.Int(n)
}

// WriteDouble writes the form of a double.
func WriteDouble(w *jsondoc.Writer, f float64) {
	name := "NaN"
	switch {
	case math.IsInf(f, 1):
		name = "Infinity"
	case math.IsInf(f, -1):
		name = "-Infinity"
	case !math.IsNaN(f):
		w.Float(f, 64)
		return
	}
	w.OpenMarked(Double)
	w.String(name)
	w.Close()
}

// WriteBinary writes the form of binary.
func WriteBinary(w *jsondoc.Writer, b []byte) {
	w.OpenMarked(Binary)
	w.Base64(b)
	w.Close()
}

func writeDate(w *jsondoc.Writer, millis int64) {
	w.OpenMarked(Date)
	if t := time.UnixMilli(millis).UTC(); millis > -1<<48 && millis < 1<<48 && t.Year() >= 0 && t.Year() <= 9999 {
		w.String(t.Format("2006-01-02T15:04:05.000Z"))
	} else {
		w.Int(millis)
	}
	w.Close()
}

func (p *printer) container(t *decode.Token) {
	w, traits := &p.w, p.containers[t.Int]
	if t.Kind == wire.List && !t.HasClass && !traits.isShared {
		p.items()
		return
	}
	w.Open('{')
	if t.HasClass {
		w.Key(Class).String(t.Class)
	}
	if traits.isShared {
		p.lastLabel++
		p.labels[t.Int] = p.lastLabel
		w.Key(Label).Int(p.labels[t.Int])
	}
	switch {
	case t.Kind == wire.List:
		w.Key(List)
		p.items()
	case traits.hasOtherKeys:
		w.Key(Map)
		p.pairs(nil)
	case p.hasRepeats(t.Fields):
		w.Key(Fields)
		p.pairs(t.Fields)
	case t.Kind == wire.Map && t.HasClass:
		w.Key(Map).Open('{')
		p.members(nil)
		w.Close()
	default:
		p.members(t.Fields)
	}
	w.Close()
}

func (p *printer) items() {
	for p.w.Open('['); p.reader.More(); {
		p.next()
	}
	p.w.Close()
}

// members writes the fields of an object, or if there are none, the entries of a map.
func (p *printer) members(fields []string) {
	for n := 0; p.reader.More(); n++ {
		if fields != nil {
			p.w.Key(Escape(fields[n]))
		} else {
			p.w.Key(Escape(string(p.reader.Next().Bytes)))
		}
		p.next()
	}
}

// pairs is members for keys that a JSON object cannot have.
func (p *printer) pairs(fields []string) {
	p.w.Open('[')
	for n := 0; p.reader.More(); n++ {
		if p.w.Open('['); fields != nil {
			p.w.String(fields[n])
		} else {
			p.next()
		}
		p.next()
		p.w.Close()
	}
	p.w.Close()
}

// hasRepeats reports whether a field hides one of a superclass. Most JSON tools would drop one of the two.
func (p *printer) hasRepeats(fields []string) bool {
	if len(fields) < 2 {
		return false
	}
	repeats, ok := p.repeats[&fields[0]]
	if !ok {
		repeats = len(slices.Compact(slices.Sorted(slices.Values(fields)))) < len(fields)
		p.repeats[&fields[0]] = repeats
	}
	return repeats
}
