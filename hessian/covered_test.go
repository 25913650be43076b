package hessian_test

import "time"

// covered leads to the types that have generated code.
type covered struct {
	Primitives  goldenPrimitives
	Wrappers    goldenWrappers
	Containers  goldenContainers
	Dog         goldenDog
	GoldenNode  goldenNode
	Kind        goldenKind
	Account     account
	Node        node
	Everything  everything
	Derived     derived
	ByPointer   derivedByPointer
	Order       order
	Renamed     renamed
	Numbers     numbers
	Substituted substituted
	Boxes       struct {
		String box[string]
		Hooks  box[[]hook]
		Any    box[any]
	}
}

type numbers struct {
	A, B, C, D, E, F, G, H, I, J, K, L, M, N, O int64

	Text    string
	Int     int
	Uint    uint
	Uint8   uint8
	Uint64  uint64
	Uintptr uintptr
	Span    time.Duration
	At      time.Time
}

type (
	weight int32

	// substituted has a field whose encoding a test changes at run time.
	substituted struct {
		Weight weight
		Color  goldenColor
	}
)
