//go:build goexperiment.jsonv2

package encode

import "github.com/taut/taut/internal/json/v2names"

// Resume is
func Resume(enc *v2names.Encoder, v any) (isDone bool, err error) { return false, nil }
