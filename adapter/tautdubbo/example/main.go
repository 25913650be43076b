// Command example runs a dubbo-go provider and its consumer, both with taut, on 127.0.0.1.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"dubbo.apache.org/dubbo-go/v3/server"

	"github.com/taut/taut/adapter/tautdubbo"
	"github.com/taut/taut/adapter/tautdubbo/internal/loopback"
	"github.com/taut/taut/hessian/java"
)

// User needs no registration, because the provider and the consumer declare it.
type User struct {
	Name string
	Age  int32
}

// JavaClassName names the Java class.
func (*User) JavaClassName() string { return "demo.User" }

// Greeter provides the Java interface demo.Greeter.
type Greeter struct{}

// Greet greets a user who has a name.
func (*Greeter) Greet(_ context.Context, user *User) (string, error) {
	if user.Name == "" {
		return "", errors.New("no name")
	}
	return fmt.Sprintf("hello, %s (%d)", user.Name, user.Age), nil
}

type greeterStub struct {
	Greet func(context.Context, *User) (string, error) `dubbo:"greet"`
}

func main() {
	tautdubbo.Install() // the rest is an ordinary dubbo-go program

	loopback.Quiet()
	address, err := loopback.Serve("dubbo", loopback.Service{
		Provider: &Greeter{},
		Options:  []server.ServiceOption{server.WithInterface("demo.Greeter")},
	})
	if err != nil {
		log.Fatal(err)
	}
	var greeter greeterStub
	if _, err := loopback.Dial(address, "demo.Greeter", &greeter); err != nil {
		log.Fatal(err)
	}

	greeting, err := greeter.Greet(context.Background(), &User{Name: "李雷", Age: 30})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(greeting)

	_, err = greeter.Greet(context.Background(), &User{})
	if thrown, ok := errors.AsType[*java.Throwable](err); ok {
		fmt.Printf("%s was thrown: %s\n", thrown.Class, thrown.Message)
	}
}
