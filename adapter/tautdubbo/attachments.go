package tautdubbo

import (
	"fmt"
	"reflect"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/internal/hessian/decode"
)

// readAttachments reads the map that ends a body. Like dubbo-go, it takes null or "" for none,
// makes a null value "", and drops keys that are not strings.
func readAttachments(r *decode.Message) (map[string]any, error) {
	if v, err := r.New(reflect.TypeFor[map[string]any]()); err == nil {
		usual := v.(map[string]any)
		for key, value := range usual {
			if value == nil {
				usual[key] = ""
			}
		}
		return usual, nil
	}

	r.Rewind()
	v, err := r.New(anyType)
	if err != nil {
		return nil, fmt.Errorf("attachments: %w", err)
	}
	if m, ok := v.(map[any]any); ok {
		return impl.ToMapStringInterface(m), nil
	}
	if v == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("the attachments are a %T, not a map", v)
}
