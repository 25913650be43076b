// Package source turns a type-checked package into the text of its taut_gen.go.
// It finds the marked types and those that they reach, and has each format's
// [Backend] write their functions.
package source

import (
	"github.com/taut/taut/internal/kernel/model"
)

// Backend writes the code of one format.
type Backend struct {
	Format *model.Format
	// Support is the import path of the package that generated code calls. It has
	//
	//	type Entry = registry.Entry[Code]
	//	func Register(entries ...Entry)
	Support string
	// Visit says what the format makes of t. An error means that t is unsupported,
	// and is given the place where t was reached.
	Visit func(t model.Type) (Shape, error)
	// Write adds the functions of s to f, and returns the expression for its Entry's Code.
	Write func(f *File, s *Struct) (code string)
	// RegistersMaps is set if Support also has this, to be called for each map that a mark reaches:
	//
	//	func RegisterMap[K comparable, V any]()
	RegistersMaps bool
}

// Shape is what a format makes of one type.
type Shape struct {
	// WantsCode is for a struct. It gets none if generated code cannot name it.
	WantsCode bool
	// Fields and Elems lead to the types of the values within it.
	Fields []model.Field
	Elems  []model.Type
	// Forgives is set if an unsupported type within it, at any depth, is no error.
	Forgives bool
}

// Struct is a struct type that gets code.
type Struct struct {
	Type model.Type
	// Name is an identifier, unique in its file and format, to end the names of its functions with.
	Name string
	// Expr names the type. No variable with a short lower-case name hides it.
	Expr string

	fingerprint string
}
