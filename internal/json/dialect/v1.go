//go:build !goexperiment.jsonv2

package dialect

import "reflect"

const v2, name, isExperiment = false, v1Name, false

// HasV2Marshaler reports whether t has a marshal method that only encoding/json can call.
func HasV2Marshaler(reflect.Type) bool { return false }

// HasV2Unmarshaler reports whether t has an unmarshal method that only encoding/json can call.
func HasV2Unmarshaler(reflect.Type) bool { return false }

// IsV2Key reports whether a map key of type t follows rules that only encoding/json knows.
func IsV2Key(reflect.Type) bool { return false }

// SortsRepairedKey reports whether map keys of type t are sorted after their
// invalid UTF-8 is replaced, not before.
func SortsRepairedKey(reflect.Type) bool { return false }
