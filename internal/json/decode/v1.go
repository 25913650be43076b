//go:build !goexperiment.jsonv2

package decode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// These stand in for v2.go, to which no plan of this dialect leads.

type follower struct{}

func (follower) finish(*Options) {}

var decodeFrom, decodeForeign decodeFunc

func hasFromMethod(reflect.Type) bool                                 { return false }
func isFatal(error) bool                                              { return false }
func setCause(*json.UnmarshalTypeError, error)                        {}
func (*Decoder) passOn(err error, _ method, _ string) error           { return err }
func (*Decoder) setQuotedString(*plan, mem.Pointer, []byte, int, int) {}
