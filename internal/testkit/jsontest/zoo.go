package jsontest

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"time"
)

// Base is a struct for others to embed.
type Base struct {
	A    int
	Name string `json:"name,omitempty"`
}

// Rival has fields that conflict with those of [Base].
type Rival struct {
	A     string
	Name  bool
	Other int `json:"name"`
}

// Left embeds [Base], as [Right] does.
type Left struct {
	Base
	L int
}

// Right embeds [Base], as [Left] does.
type Right struct {
	*Base
	R int
}

// Label is a type other than a struct for others to embed.
type Label string

// Loop embeds itself.
type Loop struct {
	*Loop
	N int
}

type (
	namedBool   bool
	namedInt    int32
	namedByte   byte
	namedFloat  float32
	namedBytes  []byte
	namedAny    any
	namedNumber json.Number
	namedTime   time.Time
	intPointer  *int
	basePointer *Base
	jsonPointer *jsonStructPtr
	textPointer *textStruct

	hidden struct {
		H int
		S []string `json:"s,omitempty"`
	}
	embedsHidden struct {
		hidden
		namedInt
		X int
	}
	embedsHiddenPtr struct {
		X int
		*hidden
	}
	tagsHidden struct {
		hidden `json:"in"`
	}
	conflict struct {
		Base
		*Rival
	}
	diamond struct {
		Left
		*Right
		Label
	}
	embedsJSON struct {
		jsonStruct
		X int
	}
	embedsJSONPtr struct {
		jsonStructPtr
		X int
	}
	embedsText struct {
		X int
		textStruct
	}
	embedsAmbiguous struct {
		jsonStruct
		jsonStructPtr
		X int
	}
	embedsTime struct {
		time.Time
		X int
	}
	embedsInterface struct {
		fmt.Stringer
		X int
	}

	list struct {
		V    int   `json:"v"`
		Next *list `json:"next,omitempty"`
	}
	tree struct {
		Name string
		Kids []tree
	}
	graph struct {
		Edges map[string]*graph `json:",omitzero"`
		Pair  [2]*graph
		Any   any
	}
	nestedSlice []nestedSlice
	nestedMap   map[string]nestedMap

	zeroer interface{ IsZero() bool }
)

// String makes Label fit an interface that JSON knows nothing of.
func (l Label) String() string { return string(l) }

func typesOf(values ...any) []reflect.Type {
	types := make([]reflect.Type, len(values))
	for i, v := range values {
		types[i] = reflect.TypeOf(v)
	}
	return types
}

var (
	anyType      = reflect.TypeFor[any]()
	timeType     = reflect.TypeFor[time.Time]()
	numberType   = reflect.TypeFor[json.Number]()
	rawType      = reflect.TypeFor[json.RawMessage]()
	verbatimType = reflect.TypeFor[verbatim]()

	integerTypes = typesOf(0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0))
	dynamicTypes = typesOf("", 0.0, false, []any{}, map[string]any{})
	basicTypes   = slices.Concat(integerTypes, dynamicTypes, []reflect.Type{anyType, anyType},
		typesOf("", "", 0, float32(0), []byte{}, []string{}, []int{}, []float64{}, map[string]string{}))

	// plainTypes are declared types that a codec must handle by itself.
	plainTypes = typesOf(
		time.Time{}, time.Duration(0), json.Number(""), json.RawMessage{}, Label(""), namedBool(false), namedInt(0),
		namedFloat(0), namedBytes{}, []namedByte{}, [3]byte{}, Base{}, Left{}, Right{}, embedsHidden{namedInt: 0},
		list{}, tree{}, graph{}, nestedSlice{}, nestedMap{}, struct{}{}, Record{}, Node{},
	)
	methodTypes = append(typesOf(
		jsonStruct{}, jsonStructPtr{}, jsonWord{}, jsonString(""), jsonIntPtr(0), jsonByte(0), jsonBytePtr(0),
		jsonSlice{}, jsonMap{}, jsonEmpty{}, textStruct{}, textStructPtr{}, textString(""), textStringPtr(""),
		textInt(0), textIntPtr(0), textByte(0), textBytePtr(0), textSlice{}, textMap{}, textFloat(0),
		appendOnly{}, appendText(""), appendPtr(0), allMethods(""), mixed{}, zeroStruct{}, zeroStructPtr{},
		zeroInt(0), zeroStringPtr(""), zeroSlice{}, zeroMap{}, verbatim(""), valueSink{}, failing{}, failText(0),
		typeError{}, Label(""), netip.Addr{}, big.Int{},
	), trickyTypes...)
	oddTypes = slices.Concat(typesOf(
		namedNumber(""), namedTime{}, intPointer(nil), basePointer(nil), jsonPointer(nil), textPointer(nil),
		embedsHiddenPtr{}, tagsHidden{}, conflict{}, diamond{}, Loop{}, embedsJSON{}, embedsJSONPtr{}, embedsText{},
		embedsAmbiguous{}, embedsTime{}, embedsInterface{}, struct{ jsonStruct }{}, struct{ textStructPtr }{},
		[]jsonByte{}, []jsonBytePtr{}, []textByte{}, []textBytePtr{}, [1]*int{}, struct{ P *int }{},
		make(chan int), func() {}, complex64(0), Shapes{},
	), []reflect.Type{
		reflect.TypeFor[namedAny](), reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[zeroer](),
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	})

	plainKeyTypes = slices.Concat(integerTypes, typesOf(Label(""), namedInt(0)))
	oddKeyTypes   = append(typesOf(
		textStruct{}, &textStruct{}, textStructPtr{}, &textStructPtr{}, textString(""), textStringPtr(""), textInt(0),
		textIntPtr(0), textByte(0), textFloat(0), appendOnly{}, appendText(""), allMethods(""), jsonString(""),
		jsonIntPtr(0), mixed{}, failText(0), fickleText(0), json.Number(""), time.Time{}, 0.0, float32(0), false, [1]int{}, Base{}, new(int),
		new(string), new(float64), &time.Time{}, namedFloat(0), namedBool(false), time.Duration(0),
	), anyType, reflect.TypeFor[encoding.TextMarshaler]())

	// fallbackTypes are for the option embed, which takes only some of them.
	fallbackTypes = typesOf(
		map[string]any{}, map[string]int{}, &map[string]string{}, map[Label]*Base{}, map[string]fickle{}, map[textString]int{},
		map[int]int{}, jsonMap{}, json.RawMessage{}, &json.RawMessage{}, jsonStruct{}, Base{}, &Rival{}, Loop{}, 0,
	)

	// embeddable types have no methods, which reflect.StructOf cannot promote.
	embeddable = typesOf(Base{}, &Base{}, Rival{}, &Rival{}, Left{}, Right{}, Loop{}, embedsHidden{}, embedsHiddenPtr{}, namedInt(0))
)

// Zoo returns the predeclared and declared types that random types are built from.
func Zoo() []reflect.Type { return slices.Concat(basicTypes, plainTypes, methodTypes, oddTypes) }

// KeyTypes returns types for map keys, some of which encoding/json refuses.
func KeyTypes() []reflect.Type { return slices.Concat(typesOf(""), plainKeyTypes, oddKeyTypes) }
