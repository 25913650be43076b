package measure

import (
	"fmt"
	"strings"
)

// FormatTime writes a time in nanoseconds with three digits.
func FormatTime(t float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if t < 999.5 {
			return strings.TrimSuffix(fmt.Sprintf("%#.3g", t), ".") + " " + unit
		}
		t /= 1000
	}
	return fmt.Sprintf("%.2f s", t)
}
