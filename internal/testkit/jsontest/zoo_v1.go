//go:build !go1.27 || !goexperiment.jsonv2

package jsontest

import "reflect"

// This encoding/json knows nothing of encoding/json/v2.
var (
	v2Types     []reflect.Type
	trespassers []reflect.Type
	v2Failures  []func() error
)

func v2ErrorFields(error) string { return "" }
