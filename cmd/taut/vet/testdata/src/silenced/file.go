//nolint:taut
package silenced

import "fmt"

var _ = fmt.Sprint(1)
