package switchover

import "reflect"

// ResetCounts starts the counts again, as in a new process.
func ResetCounts() { reflect.ValueOf(&counts).Elem().SetZero() }
