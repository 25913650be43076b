//go:build !goexperiment.jsonv2

package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/fields"
)

// Up to Go 1.26 nothing depends on its place in the output, and no plan leads to a mirror. Nor is any call strict.
type mirror struct {
	isOpen bool
	gaps   []struct{ span }
}

func hasMarshalJSONTo(reflect.Type) bool { return false }

func (*Encoder) inMirror(any, bool, int) int { panic("unreachable") }
func (*Encoder) refuseName(int) int          { panic("unreachable") }
func (*Encoder) closeMirror(n int) int       { return n }

func marshalByReference(any) ([]byte, error) { panic("unreachable") }

func (*Encoder) encodeByReference(any, *style) ([]byte, error) { panic("unreachable") }

type strictState struct{ needsReplay bool }

func (*compiler) compileStrictly(*plan) bool        { return false }
func (*compiler) omitsAfterwards(fields.Field) bool { return false }
func (*Encoder) mayCall(int) bool                   { return true }
func (*Encoder) needsApart(int) bool                { return false }

func ifStrictlyEmpty(*plan, int) guard               { panic("unreachable") }
func unlessEmpty(fields.Field, *plan) *plan          { panic("unreachable") }
func guardFallback(*plan, fields.Struct)             { panic("unreachable") }
func (*Encoder) refuse(int, any, reflect.Type) int   { panic("unreachable") }
func (*Encoder) refuseCycle(int, reflect.Type) int   { panic("unreachable") }
func (*Encoder) rawStrictly(*plan, []byte, int) int  { panic("unreachable") }
func (*Encoder) shortest([]byte, int) int            { panic("unreachable") }
func (*Encoder) textStrictly(*plan, []byte, int) int { panic("unreachable") }
