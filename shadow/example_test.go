package shadow_test

import (
	"fmt"

	"github.com/taut/taut/json"
	"github.com/taut/taut/shadow"
)

func Example() {
	shadow.Configure(shadow.Config{
		Mode:   shadow.On,
		Rate:   1,
		Report: func(d shadow.Difference) { fmt.Println(d.Call, d.Type, d.Path, d.Cause) },
	})
	defer shadow.Configure(shadow.Config{})
	before := shadow.Counted()

	var user struct{ Name string }
	for range 2 { // the second time, the target holds data
		if err := json.Unmarshal([]byte(`{"name":"Ada"}`), &user); err != nil {
			fmt.Println(err)
		}
	}

	after := shadow.Counted()
	fmt.Println(user.Name)
	fmt.Println("compared:", after.Compared-before.Compared)
	fmt.Println("differed:", after.Differed-before.Differed)
	fmt.Println("skipped:", after.SkippedTargets-before.SkippedTargets)
	// Output:
	// Ada
	// compared: 1
	// differed: 0
	// skipped: 1
}
