package tautecho_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/tautecho"
)

func serve(t *testing.T, e *echo.Echo) string {
	e.HTTPErrorHandler = echo.DefaultHTTPErrorHandler(true) // which shows the causes
	reply := func(indent string) echo.HandlerFunc {
		return func(c *echo.Context) error {
			var order adaptertest.Order
			if err := c.Bind(&order); err != nil {
				return err
			}
			return c.JSONPretty(http.StatusCreated, order.Reply(), indent)
		}
	}
	// Without a length, a limit shows only as an error of the reader.
	hideLength := func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c *echo.Context) error {
			c.Request().ContentLength = -1
			return next(c)
		}
	}
	e.POST("/plain", reply(""))
	e.POST("/limited", reply("\t"), hideLength, middleware.BodyLimit(adaptertest.BodyLimit))
	e.POST("/witness", func(c *echo.Context) error {
		var witness adaptertest.Witness
		if err := c.Bind(&witness); err != nil {
			return err
		}
		return c.JSON(http.StatusOK, &witness)
	})
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	return server.URL
}

func TestSameAsTheStockSerializer(t *testing.T) {
	e := echo.New()
	tautecho.Install(e)
	stock, taut := serve(t, echo.New()), serve(t, e)
	adaptertest.ExpectWitness(t, stock+"/witness", false)
	adaptertest.ExpectWitness(t, taut+"/witness", true)

	orders := adaptertest.Orders()
	for path, largest := range map[string]string{"/plain": "201 ", "/limited": "413 "} {
		want := adaptertest.Record(orders, adaptertest.Post(t, stock+path, "application/json"))
		if !strings.HasPrefix(want[0], "201 ") || !strings.HasPrefix(want[4], largest) {
			t.Errorf("%s: the stock server replies %.80q and %.80q", path, want[0], want[4])
		}
		adaptertest.Expect(t, orders, adaptertest.Post(t, taut+path, "application/json"), want)
	}
}

func BenchmarkEcho(b *testing.B) {
	stock, taut := echo.New(), echo.New()
	tautecho.Install(taut)
	exchange := func(e *echo.Echo) adaptertest.Exchange {
		e.POST("/", func(c *echo.Context) error {
			var order adaptertest.Order
			if err := c.Bind(&order); err != nil {
				return err
			}
			return c.JSON(http.StatusOK, &order)
		})
		return adaptertest.Through(e, "/", "application/json")
	}
	orders := adaptertest.Orders()
	adaptertest.Time(b, exchange(stock), exchange(taut), orders[1], orders[3])
}
