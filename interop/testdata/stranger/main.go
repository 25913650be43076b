// A program outside the checkout, which install.sh builds with every library.
package main

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/adapter/tautgrpc"
	"github.com/taut/taut/flatmap"
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
	"github.com/taut/taut/shadow"
)

//taut:generate json,hessian
type User struct{ Name string }

func (User) JavaClassName() string { return "com.example.User" }

func main() {
	tautgrpc.Install()
	shadow.Configure(shadow.Config{Mode: shadow.On, Rate: 1})

	body, err := httpbody.Read(strings.NewReader(`{"name":"Ada"}`), 100)
	check(err)
	defer body.Release()
	var fromJSON, fromHessian User
	check(json.Unmarshal(body.Bytes(), &fromJSON))
	check(hessian.Unmarshal(must(hessian.Marshal(fromJSON)), &fromHessian))

	var message wrapperspb.StringValue
	check(proto.Unmarshal(must(proto.Marshal(wrapperspb.String(fromHessian.Name))), &message))
	names := flatmap.New[int](0)
	names.Set(string(must(protojson.Marshal(&message))), 1)
	if _, ok := names.Get(`"Ada"`); !ok || shadow.Counted().Differed > 0 {
		check(errors.New("the name was lost on the way"))
	}
	fmt.Println("ok")
}

func must(data []byte, err error) []byte {
	check(err)
	return data
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
