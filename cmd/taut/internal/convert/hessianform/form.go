// Package hessianform turns Hessian streams and Dubbo frames into JSON and back.
// docs/convert.md defines that JSON, which users store, so it must not change.
package hessianform

import (
	"iter"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

// The markers: keys for what JSON has no way to say. They avoid the names that
// other JSON is full of, such as $ref, $id and $type.
const (
	Class     = "$class"
	Label     = "$label"
	Reference = "$reference"
	Long      = "$long"
	Double    = "$double"
	Date      = "$date"
	Binary    = "$binary"
	List      = "$list"
	Map       = "$map"
	Fields    = "$fields"
	Dubbo     = "$dubbo"
)

// markers gives the kind of value that each marker makes of its object.
var markers = map[string]wire.Kind{
	Class: wire.Invalid, Label: wire.Invalid, Dubbo: wire.Invalid,
	Reference: wire.Reference, Long: wire.Long, Double: wire.Double, Date: wire.Date, Binary: wire.Binary,
	List: wire.List, Map: wire.Map, Fields: wire.Object,
}

// looksMarked reports whether key is a marker, after any further dollar signs.
func looksMarked(key string) bool {
	dollars := len(key) - len(strings.TrimLeft(key, "$"))
	if dollars == 0 {
		return false
	}
	_, ok := markers[key[dollars-1:]]
	return ok
}

func isMarker(key string) bool { return looksMarked(key) && key[1] != '$' }

// Escape returns the JSON key for a field's name or a map's key.
func Escape(name string) string {
	if looksMarked(name) {
		return "$" + name
	}
	return name
}

// Form is an array or object, taken apart.
type Form struct {
	Kind         wire.Kind
	Class, Label jsondoc.Value // may be absent
	// Content is the value of the marker that gives the kind, or else the whole.
	Content jsondoc.Value
}

// FormOf takes an array or object apart.
func FormOf(v jsondoc.Value) (f Form, err error) {
	if v.Kind() == jsondoc.Array {
		return Form{Kind: wire.List, Content: v}, nil
	}
	var marker, stranger jsondoc.Value
	for key, value := range v.Members() {
		switch name := key.Text(); {
		case !isMarker(name):
			stranger = key
		case name == Class && f.Class.Kind() == jsondoc.Absent && value.Kind() == jsondoc.String:
			f.Class = value
		case name == Label && f.Label.Kind() == jsondoc.Absent && value.IsInteger():
			f.Label = value
		case markers[name] != wire.Invalid && f.Kind == wire.Invalid && suits(name, value.Kind()):
			marker, f.Kind, f.Content = key, markers[name], value
		default:
			return f, misplaced(key, "here with "+value.Kind().String())
		}
	}
	hasClass, hasLabel := f.Class.Kind() != jsondoc.Absent, f.Label.Kind() != jsondoc.Absent
	switch {
	case f.Kind == wire.Invalid && hasClass:
		f.Kind, f.Content = wire.Object, v
	case f.Kind == wire.Invalid:
		f.Kind, f.Content = wire.Map, v
	case stranger.Kind() != jsondoc.Absent, f.Kind < wire.List && (hasClass || hasLabel):
		err = misplaced(marker, "beside these other keys")
	case f.Kind == wire.Object && !hasClass:
		err = misplaced(marker, "without "+Class)
	case f.Kind > wire.List:
		err = f.checkEntries()
	}
	return f, err
}

// suits reports whether a marker that gives a kind takes such a value.
func suits(marker string, value jsondoc.Kind) bool {
	switch marker {
	case Reference, Long:
		return value == jsondoc.Number
	case Double, Date:
		return value == jsondoc.Number || value == jsondoc.String
	case Binary:
		return value == jsondoc.String
	}
	return value == jsondoc.Array || marker == Map && value == jsondoc.Object
}

func misplaced(marker jsondoc.Value, where string) error {
	return marker.Errorf("the marker %s cannot stand %s; for a key of that name, write %q", marker.Text(), where, Escape(marker.Text()))
}

// checkEntries checks the value of $map or $fields.
func (f Form) checkEntries() error {
	if f.Content.Kind() == jsondoc.Object {
		for key := range f.Content.Members() {
			if isMarker(key.Text()) {
				return misplaced(key, "among the keys of "+Map)
			}
		}
		return nil
	}
	for _, pair := range f.Content.Items() {
		if pair.Kind() != jsondoc.Array || pair.Len() != 2 {
			return pair.Errorf("an entry must be an array of a key and a value")
		}
		for key := range pair.Members() {
			if f.Kind == wire.Object && key.Kind() != jsondoc.String {
				return key.Expect(jsondoc.String)
			}
		}
	}
	return nil
}

// Entries yields the keys and values of a map or object.
func (f Form) Entries() iter.Seq2[jsondoc.Value, jsondoc.Value] {
	return func(yield func(key, value jsondoc.Value) bool) {
		if f.Content.Kind() == jsondoc.Object {
			for key, value := range f.Content.Members() {
				if value != f.Label && value != f.Class && !yield(key, value) {
					return
				}
			}
			return
		}
		for _, pair := range f.Content.Items() {
			for key, value := range pair.Members() {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// Name returns the text of a key from Entries, without its escape.
func (f Form) Name(key jsondoc.Value) string {
	name := key.Text()
	if f.Content.Kind() == jsondoc.Object && looksMarked(name) {
		return name[1:]
	}
	return name
}
