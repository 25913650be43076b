package switchover

import (
	"runtime"
	"slices"
	"strings"
)

// marshalMethods are those that encoding/json calls.
var marshalMethods = []string{
	"MarshalJSON", "MarshalJSONTo", "MarshalText", "AppendText",
	"UnmarshalJSON", "UnmarshalJSONFrom", "UnmarshalText",
}

// isNested reports whether a marshal method is making this call. Only the stack can
// tell, since the call around it may be outside the sample, or not be taut's at all.
func isNested() bool {
	// A method is near the call that it makes, and a bound keeps deep nesting linear.
	var callers [48]uintptr
	for _, pc := range callers[:runtime.Callers(0, callers[:])] {
		name := runtime.FuncForPC(pc - 1).Name()
		if slices.Contains(marshalMethods, name[strings.LastIndexByte(name, '.')+1:]) {
			return true
		}
	}
	return false
}
