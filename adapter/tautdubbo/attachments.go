package tautdubbo

import (
	"fmt"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/internal/hessian/decode"
)

// readAttachments reads the map that ends a body. Like dubbo-go, it takes null or "" for none,
// makes a null value "", and drops keys that are not strings.
func readAttachments(r *decode.Message) (map[string]any, error) {
	if usual := r.Fields(""); usual != nil {
		return usual, nil
	}
	v, err := r.New(anyType)
	if err != nil {
		return nil, fmt.Errorf("attachments: %w", err)
	}
	if m, ok := v.(map[any]any); ok {
		return impl.ToMapStringInterface(m), nil
	}
	if v == nil || v == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("the attachments are a %T, not a map", v)
}
