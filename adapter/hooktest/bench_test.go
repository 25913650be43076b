package hooktest

import (
	"context"
	"testing"

	"connectrpc.com/connect"
	"github.com/gofiber/fiber/v3"
	"github.com/valyala/fasthttp"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautconnect"
	"github.com/taut/taut/json"
)

func BenchmarkConnect(b *testing.B) {
	echo := func(_ context.Context, r *connect.Request[messages.Batch]) (*connect.Response[messages.Batch], error) {
		return connect.NewResponse(r.Msg), nil
	}
	stock := connect.NewUnaryHandler(procedure, echo)
	taut := connect.NewUnaryHandler(procedure, echo, connect.WithCodec(tautconnect.Proto))
	const contentType = "application/proto"
	bodies := messages.Encoded()
	adaptertest.Time(b, adaptertest.Through(stock, procedure, contentType), adaptertest.Through(taut, procedure, contentType), bodies[5], bodies[7])
}

func BenchmarkFiber(b *testing.B) {
	exchange := func(config fiber.Config) adaptertest.Exchange {
		app := fiber.New(config)
		app.Post("/", func(c fiber.Ctx) error {
			var order adaptertest.Order
			if err := c.Bind().JSON(&order); err != nil {
				return err
			}
			return c.JSON(&order)
		})
		handle, c := app.Handler(), new(fasthttp.RequestCtx)
		c.Request.Header.SetMethod(fiber.MethodPost)
		return func(body []byte) int {
			c.Request.SetBodyRaw(body)
			c.Response.Reset()
			handle(c)
			return c.Response.StatusCode()
		}
	}
	orders := adaptertest.Orders()
	adaptertest.Time(b, exchange(fiber.Config{}), exchange(fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal}), orders[1], orders[3])
}
