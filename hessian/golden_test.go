package hessian_test

import (
	"slices"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

func TestGoldenGrammar(t *testing.T) {
	cases := slices.Concat(goldenScalars(), goldenText(), goldenCollections(), goldenObjects(), goldenReferences())
	for _, library := range goldentest.Libraries {
		goldentest.Run(t, "testdata/golden", library, cases)
	}
}

// These are the classes of interop/java's Model.java, with the fields in lite's order.
type (
	goldenColor string
	goldenPoint struct{ Y, X int32 }

	goldenPrimitives struct {
		Letter  string
		Precise float64
		Single  float32
		Large   int64
		Medium  int32
		Small   int16
		Tiny    int8
		Flag    bool
	}

	goldenWrappers struct {
		Bytes   []byte
		Date    time.Time
		Text    *string
		Precise *float64
		Single  *float32
		Large   *int64
		Medium  *int32
		Small   *int16
		Tiny    *int8
		Flag    *bool
	}

	goldenContainers struct {
		Anything any
		Groups   map[int64][]string
		ByName   map[string]*goldenPoint
		Numbers  goldenHashSet
		Points   []*goldenPoint
		Names    []string
	}

	goldenNested struct {
		Rows, Grid [][]string
		Matrix     [][]int32
		Lists      map[string][]string
		Arrays     map[string]java.Array[int32]
		Signed     []int8
		Generic    java.List[int64]
	}

	goldenAnimal struct{ Name string }
	goldenPet    struct {
		Color goldenColor
		goldenAnimal
	}
	goldenDog struct {
		goldenPet
		Tricks int32
	}

	goldenNode struct {
		Children []*goldenNode
		Next     *goldenNode
		Name     string
	}

	goldenKind struct {
		Class string `hessian:",class"`
		N     int32
	}

	goldenLinkedList    []string
	goldenHashSet       []int32
	goldenObjectArray   []any
	goldenIntegerArray  []*int32
	goldenTreeMap       map[string]int32
	goldenLinkedHashMap map[string]int32
)

func (goldenLinkedList) JavaClassName() string    { return "java.util.LinkedList" }
func (goldenHashSet) JavaClassName() string       { return "java.util.HashSet" }
func (goldenObjectArray) JavaClassName() string   { return "[object" }
func (goldenIntegerArray) JavaClassName() string  { return "[java.lang.Integer" }
func (goldenTreeMap) JavaClassName() string       { return "java.util.TreeMap" }
func (goldenLinkedHashMap) JavaClassName() string { return "java.util.LinkedHashMap" }

func init() {
	hessian.Register[goldenColor]("interop.Color")
	hessian.Register[goldenPoint]("interop.Point")
	hessian.Register[goldenPrimitives]("interop.Primitives")
	hessian.Register[goldenWrappers]("interop.Wrappers")
	hessian.Register[goldenContainers]("interop.Containers")
	hessian.Register[goldenNested]("interop.Nested")
	hessian.Register[goldenDog]("interop.Dog")
	hessian.Register[goldenNode]("interop.Node")
}
