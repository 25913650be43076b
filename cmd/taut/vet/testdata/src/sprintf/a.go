package sprintf

import (
	"fmt"
	"time"
)

type id int64

func reported(host string, port uint16, n int, user id, f float32, next func() int) []any {
	return []any{
		fmt.Sprintf("%d", n),             // want `^fmt.Sprintf can be replaced with faster strconv.Itoa`
		fmt.Sprint(n > 0),                // want `strconv.FormatBool`
		fmt.Sprintf("%s:%d", host, port), // want `fmt.Sprintf\("%s:%d"\) can be replaced`
		fmt.Sprintf("user/%v", user)[1:], // want `can be replaced`
		fmt.Sprintf("%.2f", f),           // want `can be replaced`
		fmt.Sprintf("%d-%d", n, next()),  // want `can be replaced`
	}
}

func left(host string, n int, d time.Duration, args []any) []string {
	if n < 0 {
		panic(fmt.Sprintf("%d", n))
	}
	return []string{
		fmt.Sprintf("%v", d),
		fmt.Sprintf("%03d", n),
		fmt.Sprintf("%d%%", n),
		fmt.Sprintf("%s:%s", host, host),
		fmt.Sprintf("%d items", n),
		fmt.Sprintf("Kind(%d)", n),
		fmt.Sprintf("%d", args...),
		fmt.Sprintf("%d:%d", n),
	}
}

func shadowed(strconv int) string {
	return fmt.Sprintf("%d", strconv) // want `strconv.Itoa`
}
