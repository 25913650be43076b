package tautjson_test

import (
	"fmt"

	"github.com/taut/taut/json"
	"github.com/taut/taut/json/tautjson"
)

// Code whose fingerprint is not that of its type is passed over, so it cannot
// drop a field.
func ExampleRegister() {
	type Point struct{ X, Y int }
	tautjson.Register(tautjson.Entry{
		Name: "Point", Type: (*Point)(nil), Fingerprint: "from before Y was added",
		Code: func(e *tautjson.Encoder, _ *tautjson.EncodePlan, _ tautjson.Pointer, n int) int {
			return e.Text4(n, `{"X":1}`)
		},
	})
	out, err := json.Marshal(Point{1, 2})
	fmt.Println(string(out), err)
	// Output: {"X":1,"Y":2} <nil>
}
