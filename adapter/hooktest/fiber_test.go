package hooktest

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gofiber/fiber/v3"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/json"
)

func Example_fiber() {
	app := fiber.New(fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal})

	app.Post("/greet", func(c fiber.Ctx) error {
		var person struct{ Name string }
		if err := c.Bind().JSON(&person); err != nil {
			return err
		}
		return c.JSON(fiber.Map{"hello": person.Name})
	})
	resp, err := app.Test(httptest.NewRequest(http.MethodPost, "/greet", strings.NewReader(`{"name":"Ada"}`)), fiber.TestConfig{})
	if err != nil {
		panic(err)
	}
	reply, err := io.ReadAll(resp.Body)
	fmt.Println(string(reply), err)
	// Output: {"hello":"Ada"} <nil>
}

func serveFiber(t *testing.T, config fiber.Config) string {
	app := fiber.New(config)
	app.Post("/order", func(c fiber.Ctx) error {
		var order adaptertest.Order
		if err := c.Bind().WithAutoHandling().Body(&order); err != nil {
			return err
		}
		// Fiber reuses the memory of the body, so the order must not point into it.
		clear(c.Body())
		return c.JSON(order.Reply())
	})
	app.Post("/witness", func(c fiber.Ctx) error {
		var witness adaptertest.Witness
		if err := c.Bind().Body(&witness); err != nil {
			return err
		}
		return c.JSON(&witness)
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
	t.Cleanup(func() {
		if err := app.Shutdown(); err != nil {
			t.Error(err)
		}
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func TestFiber(t *testing.T) {
	stock := serveFiber(t, fiber.Config{})
	taut := serveFiber(t, fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal})
	adaptertest.ExpectWitness(t, stock+"/witness", false)
	adaptertest.ExpectWitness(t, taut+"/witness", true)

	orders := adaptertest.Orders()
	want := adaptertest.Record(orders, adaptertest.Post(t, stock+"/order", "application/json"))
	adaptertest.Expect(t, orders, adaptertest.Post(t, taut+"/order", "application/json"), want)
}
