package layout

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// Required holds the tests of a message's required fields.
type Required []Test

// Required returns the tests of the required fields of s.
func (s *Struct) Required() (tests Required) {
	for _, f := range s.Fields {
		if f.Required() {
			tests = append(tests, f.Present)
		}
	}
	return tests
}

// Missing reports whether the message at p, which may be nil, lacks one of them.
func (r Required) Missing(p mem.Pointer) bool {
	for _, test := range r {
		if p == nil || !test.Holds(p) {
			return true
		}
	}
	return false
}

// MayBeIncomplete reports whether a message of md can hold a required field at any depth.
func MayBeIncomplete(md protoreflect.MessageDescriptor) bool {
	seen := map[protoreflect.MessageDescriptor]bool{md: true}
	for queue := []protoreflect.MessageDescriptor{md}; len(queue) > 0; queue = queue[1:] {
		if queue[0].RequiredNumbers().Len() > 0 || queue[0].ExtensionRanges().Len() > 0 {
			return true
		}
		for i := range queue[0].Fields().Len() {
			if child := queue[0].Fields().Get(i).Message(); child != nil && !seen[child] {
				seen[child], queue = true, append(queue, child)
			}
		}
	}
	return false
}
