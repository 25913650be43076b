package silenced

import "fmt"

const strconv = "This name keeps the findings from having fixes."

func lines(n int) {
	_ = fmt.Sprint(n) //nolint
	_ = fmt.Sprint(n) //nolint:taut // with a reason
	_ = fmt.Sprint(n) //nolint:errcheck,sprintf
	_ = fmt.Sprint(n) //nolint:perfsprint
	_ = fmt.Sprint(n) // want `strconv`
	_ = fmt.Sprint(n) //nolint:capacity // want `strconv`
	_ = fmt.Sprint(n) //nolinter // want `strconv`
	//nolint:sprintf
	if n > 0 {
		_ = fmt.Sprint(n)
	}
	_ = fmt.Sprint(n) // want `strconv`
}

// whole is silenced.
//
//nolint:all
func whole(n int) {
	_ = fmt.Sprint(n)
}
