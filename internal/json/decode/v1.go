//go:build !goexperiment.jsonv2

package decode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// These stand in for the files that need json/v2, to which no plan of this dialect leads.

type follower struct{}

func (follower) finish(*Options) {}

var decodeFrom, decodeForeign decodeFunc

func hasFromMethod(reflect.Type) bool                                 { return false }
func isFatal(error) bool                                              { return false }
func setCause(*json.UnmarshalTypeError, error)                        {}
func (*Decoder) passOn(err error, _ method, _ string) error           { return err }
func (*Decoder) setQuotedString(*plan, mem.Pointer, []byte, int, int) {}

func (*compiler) tighten(*plan)                                      {}
func (*compiler) strictQuoted(*plan) *plan                           { return nil }
func (*Decoder) checkStrictly() bool                                 { return false }
func (*Decoder) passIfResumed(int) bool                              { return false }
func (*Decoder) strictMismatch(*plan, int) int                       { return stop }
func (*Decoder) rareScalar(*plan, mem.Pointer, int) int              { return stop }
func (*Decoder) strictlyHuge(int, int) int                           { return stop }
func (*Decoder) refuseName(*object, bool, int, int) int              { return stop }
func (*Decoder) strictMethodFailed(*plan, error, byte, int, int) int { return stop }
