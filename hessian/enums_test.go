package hessian_test

import (
	"slices"
	"testing"

	"github.com/taut/taut/hessian"
)

// letter is an enum as dubbo-go-hessian2 has them.
type letter int32

// constant plays that library's JavaEnum.
type constant int32

const (
	letterA letter = iota
	letterB
)

func (letter) JavaClassName() string { return "t.E" }
func (l letter) String() string      { return string(rune('A' + l)) }

func (letter) EnumValue(name string) constant {
	return constant(slices.Index([]string{"A", "B"}, name))
}

// level is a narrow enum with pointer receivers.
type level uint8

func (l *level) String() string          { return []string{"LOW", "HIGH"}[*l] }
func (*level) EnumValue(name string) int { return slices.Index([]string{"LOW", "HIGH"}, name) }

type (
	letterName   string
	letterStruct struct{ Name string }
	suit         string
)

func (letterName) JavaClassName() string   { return "t.E" }
func (letterStruct) JavaClassName() string { return "t.E" }

func init() {
	hessian.Register[level]("t.Level")
	hessian.Register[suit]("t.Suit")
}

func TestKindsOfEnum(t *testing.T) {
	b := wire(objectOf("t.E", "name", "B"))
	checkBoth(t, letterB, b)
	checkBoth(t, new(letterB), b)
	checkBoth(t, letterName("B"), b)
	checkBoth(t, letterStruct{"B"}, b)
	checkBoth[any](t, level(1), wire(objectOf("t.Level", "name", "HIGH")))
	checkBoth[any](t, suit("CLUBS"), wire(objectOf("t.Suit", "name", "CLUBS")))
	checkBoth[any](t, []any{level(0)}, wire(listOf(objectOf("t.Level", "name", "LOW"))))
	checkBoth(t, []level{1, 0}, wire(typedList("[t.Level", objectOf("t.Level", "name", "HIGH"), objectOf("t.Level", "name", "LOW"))))

	type plain string
	checkBoth(t, plain("B"), wire("B"))
}

func TestNullEnums(t *testing.T) {
	checkDecode(t, []byte("N"), letterA)
	checkBoth(t, (*letter)(nil), []byte("N"))
	checkBoth(t, suit(""), []byte("N"))
}

func TestUnknownConstants(t *testing.T) {
	data := wire(objectOf("t.Box", "v", objectOf("t.E", "name", "Z")))
	checkRefused[box[letter]](t, data, "v")
	checkRefused[box[level]](t, data, "v")
	checkDecode(t, data, box[letterName]{"Z"})
	checkRefused[letter](t, wire("A"), "")
	checkRefused[letter](t, wire(objectOf("t.E")), "")
}

func TestOneConstantInFieldsOfSeveralTypes(t *testing.T) {
	type all struct {
		Int     letter
		Pointer *letter
		Name    letterName
		Struct  letterStruct
		Map     map[string]string
	}
	b := objectOf("t.E", "extra", nil, "name", "B")
	data := wire(objectOf("t.All", "skipped", b, "int", b, "pointer", b, "name", b, "struct", b, "map", b))
	checkDecode(t, data, all{letterB, new(letterB), "B", letterStruct{"B"}, map[string]string{"extra": "", "name": "B"}})
}

func TestEnumsTakeReferenceNumbers(t *testing.T) {
	p := &point{1}
	v := []any{level(0), suit("A"), level(0), suit("A"), level(1), p, p}
	checkShared(t, marshaled(t, v), v)
}
