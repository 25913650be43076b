//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"fmt"

	"github.com/taut/taut/json/v2"
)

func Example() {
	var user struct {
		Name  string   `json:"name"`
		Roles []string `json:"roles"`
	}
	if err := json.Unmarshal([]byte(`{"name":"Ada"}`), &user, json.RejectUnknownMembers(true)); err != nil {
		panic(err)
	}
	out, err := json.Marshal(&user)
	fmt.Println(string(out), err)
	fmt.Println(json.Unmarshal([]byte(`{"name":"Ada","name":"Eve"}`), &user))
	// Output:
	// {"name":"Ada","roles":[]} <nil>
	// jsontext: duplicate object member name "name"
}
