package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/taut/taut/hessian"
)

type User struct {
	ID     int64 `hessian:"id"`
	Name   string
	Friend *User
}

func (User) JavaClassName() string { return "com.example.User" }

func Example() {
	ada := &User{ID: 1, Name: "Ada"}
	ada.Friend = &User{ID: 2, Name: "Grace", Friend: ada}
	data, err := hessian.Marshal(ada) // or hessian.Append(buf[:0], ada)
	if err != nil {
		log.Fatal(err)
	}
	var user *User
	if err := hessian.Unmarshal(data, &user); err != nil {
		log.Fatal(err)
	}
	fmt.Println(user.Name, user.Friend.Name, user.Friend.Friend == user)
	// Output: Ada Grace true
}

func ExampleAppend() {
	frame, err := hessian.Append([]byte{0xda, 0xbb}, []any{int32(1), "hi"})
	fmt.Printf("% x %v\n", frame, err)
	// Output: da bb 7a 91 02 68 69 <nil>
}

// A service that decodes a request, uses it and drops it can reuse its memory.
// Only strings may be kept past Reset.
func ExampleArena() {
	requests := [][]byte{[]byte("\x7a\x03tea\x04rice"), []byte("\x79\x04salt")}

	var arena hessian.Arena
	var kept []string
	for _, request := range requests {
		var items []string
		if err := arena.Unmarshal(request, &items); err != nil {
			log.Fatal(err)
		}
		kept = append(kept, items[0])
		arena.Reset()
	}
	fmt.Println(kept)
	// Output: [tea salt]
}

func ExampleRegister() {
	type Item struct{ Name string }
	hessian.Register[Item]("com.example.Item")

	data, err := hessian.Marshal([]any{Item{"pen"}, hessian.Object{Class: "com.example.Other", Fields: map[string]any{"size": 3}}})
	if err != nil {
		log.Fatal(err)
	}
	var values []any
	if err := hessian.Unmarshal(data, &values); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%#v\n%#v\n", values...)
	// Output:
	// &hessian_test.Item{Name:"pen"}
	// map[string]interface {}{"size":3}
}

func ExampleObject() {
	data, err := hessian.Marshal(User{ID: 1, Name: "Ada"})
	if err != nil {
		log.Fatal(err)
	}
	var object hessian.Object
	if err := hessian.Unmarshal(data, &object); err != nil {
		log.Fatal(err)
	}
	fmt.Println(object.Class, object.Fields)
	// Output: com.example.User map[friend:<nil> id:1 name:Ada]
}

func ExampleDecoder() {
	var stream bytes.Buffer
	encoder := hessian.NewEncoder(&stream)
	for _, v := range []any{"a header", User{Name: "Ada"}, User{Name: "Grace"}} {
		if err := encoder.Encode(v); err != nil {
			log.Fatal(err)
		}
	}

	decoder := hessian.NewDecoder(&stream)
	if err := decoder.Skip(); err != nil {
		log.Fatal(err)
	}
	for {
		var user User
		if err := decoder.Decode(&user); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(user.Name)
	}
	// Output:
	// Ada
	// Grace
}

// Timeout is a number of milliseconds on the wire.
type Timeout time.Duration

func (t Timeout) MarshalHessian() (any, error) { return time.Duration(t).Milliseconds(), nil }

func (t *Timeout) UnmarshalHessian(decode func(any) error) error {
	var milliseconds int64
	err := decode(&milliseconds)
	*t = Timeout(time.Duration(milliseconds) * time.Millisecond)
	return err
}

func ExampleMarshaler() {
	data, err := hessian.Marshal(Timeout(2 * time.Second))
	if err != nil {
		log.Fatal(err)
	}
	var timeout Timeout
	if err := hessian.Unmarshal(data, &timeout); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x is %v\n", data, time.Duration(timeout))
	// Output: ff d0 is 2s
}

func ExampleError() {
	data, err := hessian.Marshal(map[string]any{"ports": []int{80, 70000}})
	if err != nil {
		log.Fatal(err)
	}
	var server struct{ Ports []uint16 }
	if e, ok := errors.AsType[*hessian.Error](hessian.Unmarshal(data, &server)); ok {
		fmt.Printf("%s: %v\n", e.Path, e.Err)
	}
	// Output: ports[1]: 70000 does not fit uint16
}
