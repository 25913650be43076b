//go:build !goexperiment.jsonv2

package encode

import "reflect"

// Up to Go 1.26 nothing depends on its place in the output, and no plan leads to a mirror.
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
