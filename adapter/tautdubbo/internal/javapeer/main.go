// Command javapeer is the Go side of interop/dubbo.sh, which builds it with taut build.
//
//	javapeer provide dubbo|tri   prints its URL, and serves until it is killed
//	javapeer call-java URL       calls that provider, and checks the results
//	javapeer call-go URL         does the same, but for what only Java throws
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/hessian2"
	"dubbo.apache.org/dubbo-go/v3/server"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/adapter/tautdubbo"
	"github.com/taut/taut/adapter/tautdubbo/internal/loopback"
	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian/java"
)

func main() {
	tautdubbo.Install()
	loopback.Quiet()
	err := errors.New("usage: javapeer provide dubbo|tri | call-java URL | call-go URL")
	switch {
	case !tautdubbo.ServesTriple():
		err = errors.New("taut does not serve Triple in this build")
	case len(os.Args) == 3 && os.Args[1] == "provide":
		err = provide(os.Args[2])
	case len(os.Args) == 3 && (os.Args[1] == "call-java" || os.Args[1] == "call-go"):
		err = consume(os.Args[2], os.Args[1] == "call-java")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func provide(scheme string) error {
	url, err := loopback.Serve(scheme, loopback.Service{
		Provider: &shop.Provider{},
		Options:  []server.ServiceOption{server.WithInterface(shop.Interface)},
	})
	if err != nil {
		return err
	}
	fmt.Println("listening on", url)
	select {}
}

func consume(url string, isJava bool) error {
	c, err := shop.Dial(url)
	if err != nil {
		return err
	}
	if err := check(c, isJava); err != nil || !c.OnTriple {
		return err
	}
	c.UseConn()
	return check(c, isJava)
}

func check(c *shop.Consumer, isJava bool) error {
	if err := checkAtOnce(c); err != nil || !isJava {
		return err
	}
	return checkExceptions(c)
}

func checkAtOnce(c *shop.Consumer) error {
	const callers = 8
	results := make(chan error)
	for id := range int64(callers) {
		go func() { results <- c.Check(id) }()
	}
	for range callers {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}

// checkExceptions checks what only Java throws.
func checkExceptions(c *shop.Consumer) error {
	ctx := context.Background()
	_, err := c.Cancel(ctx, 0)
	t, ok := errors.AsType[*java.Throwable](err)
	if !ok || shop.Thrown(t) != "shop.ShopException: order 0" || len(t.Stack) == 0 ||
		shop.Thrown(errors.Unwrap(t)) != "java.lang.IllegalStateException: already shipped" {
		return fmt.Errorf("cancel(0): want a ShopException with its cause and stack, got %s", shop.Thrown(err))
	}

	_, err = c.Generic.Invoke(ctx, "cancel", []string{"long"}, []stock.Object{int64(0)})
	if g, ok := errors.AsType[*hessian2.GenericException](err); !ok || g.ExceptionClass != "shop.ShopException" {
		return fmt.Errorf("generic cancel(0): want a GenericException, got %s", shop.Thrown(err))
	}
	return nil
}
