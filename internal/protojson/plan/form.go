package plan

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/layout"
)

// Form is the JSON that stands for a message.
type Form uint8

// The forms.
const (
	Object Form = iota
	// Empty is an Object that may also be read from the "value" of an Any.
	Empty
	// Bare is the JSON of the only field: a wrapper, a Struct or a ListValue.
	Bare
	Value
	Any
	Timestamp
	Duration
	FieldMask
	// Foreign is left to protobuf-go.
	Foreign
)

// The indexes of a Value's fields.
const (
	NullValue = iota
	NumberValue
	StringValue
	BoolValue
	StructValue
	ListValue
)

// The ranges of the well-known times.
const (
	MinTimestamp = -62135596800 // 0001-01-01T00:00:00Z
	MaxTimestamp = 253402300799 // 9999-12-31T23:59:59Z
	MaxDuration  = 315576000000 // 10,000 years
	MaxNanos     = 999999999
)

// wellKnown has the fields that each form relies on, as shapeOf lists them.
var wellKnown = map[protoreflect.Name]struct {
	form  Form
	shape string
}{
	"Empty":       {Empty, ""},
	"Any":         {Any, "1 string, 2 bytes"},
	"Timestamp":   {Timestamp, "1 int64, 2 int32"},
	"Duration":    {Duration, "1 int64, 2 int32"},
	"FieldMask":   {FieldMask, "1 list string"},
	"Struct":      {Bare, "1 map message"},
	"ListValue":   {Bare, "1 list message"},
	"Value":       {Value, "1 oneof enum, 2 oneof double, 3 oneof string, 4 oneof bool, 5 oneof message, 6 oneof message"},
	"BoolValue":   {Bare, "1 bool"},
	"Int32Value":  {Bare, "1 int32"},
	"Int64Value":  {Bare, "1 int64"},
	"UInt32Value": {Bare, "1 uint32"},
	"UInt64Value": {Bare, "1 uint64"},
	"FloatValue":  {Bare, "1 float"},
	"DoubleValue": {Bare, "1 double"},
	"StringValue": {Bare, "1 string"},
	"BytesValue":  {Bare, "1 bytes"},
}

func formOf(s *layout.Struct) Form {
	known, ok := wellKnown[s.Desc.Name()]
	switch {
	case !ok || s.Desc.FullName().Parent() != "google.protobuf":
		return Object
	case shapeOf(s) != known.shape: // someone's own type of that name
		return Foreign
	}
	return known.form
}

func shapeOf(s *layout.Struct) string {
	storages := map[layout.Storage]string{layout.Implicit: "", layout.List: "list ", layout.Map: "map ", layout.Oneof: "oneof "}
	shapes := make([]string, len(s.Fields))
	for _, f := range s.Fields {
		if storage, ok := storages[f.Storage]; ok {
			shapes[f.Desc.Index()] = fmt.Sprintf("%d %s%v", f.Desc.Number(), storage, f.Desc.Kind())
		}
	}
	if slices.Contains(shapes, "") {
		return "unknown"
	}
	return strings.Join(shapes, ", ")
}

// TakesNull reports whether null is a value of the field, and does not leave it unset.
func (f *Field) TakesNull() bool {
	return f.Kind == Null || f.Child != nil && f.Desc.Message().FullName() == "google.protobuf.Value"
}
