package tautgin_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/tautgin"
)

var stockCodec = ginjson.API

// routes holds each way in which Gin calls its codec.
var routes = map[string]struct {
	bind   func(*gin.Context, any) error
	render func(*gin.Context, int, any)
}{
	"/plain":    {(*gin.Context).BindJSON, (*gin.Context).JSON},
	"/pure":     {(*gin.Context).ShouldBindBodyWithJSON, (*gin.Context).PureJSON},
	"/indented": {bindLimited, (*gin.Context).IndentedJSON},
	"/form":     {bindFormField, (*gin.Context).SecureJSON},
}

// bindLimited replies 413 if the error of the reader is kept.
func bindLimited(c *gin.Context, v any) error {
	c.Request.Body = http.MaxBytesReader(nil, c.Request.Body, adaptertest.BodyLimit)
	return c.BindJSON(v)
}

func bindFormField(c *gin.Context, v any) error {
	body, err := c.GetRawData()
	if err != nil {
		return err
	}
	var form struct{ Order adaptertest.Order }
	c.Request.URL.RawQuery = url.Values{"Order": {string(body)}}.Encode()
	err = c.ShouldBindQuery(&form)
	*v.(*adaptertest.Order) = form.Order
	return err
}

func serve() *httptest.Server {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	for path, route := range routes {
		router.POST(path, func(c *gin.Context) {
			var order adaptertest.Order
			if err := route.bind(c, &order); err != nil {
				c.String(http.StatusBadRequest, "%T %v", err, err)
				return
			}
			route.render(c, http.StatusCreated, order.Reply())
		})
	}
	router.POST("/witness", func(c *gin.Context) {
		var witness adaptertest.Witness
		if c.BindJSON(&witness) == nil {
			c.JSON(http.StatusOK, &witness)
		}
	})
	return httptest.NewServer(router)
}

func TestSameAsTheStockCodec(t *testing.T) {
	orders := adaptertest.Orders()
	compare := func(t *testing.T, path string) (want []string) {
		ginjson.API = stockCodec
		stock := serve()
		adaptertest.ExpectWitness(t, stock.URL+"/witness", false)
		want = adaptertest.Record(orders, adaptertest.Post(t, stock.URL+path, "application/json"))
		stock.Close()

		tautgin.Install()
		taut := serve()
		defer taut.Close()
		adaptertest.ExpectWitness(t, taut.URL+"/witness", true)
		adaptertest.Expect(t, orders, adaptertest.Post(t, taut.URL+path, "application/json"), want)
		return want
	}
	for path := range routes {
		t.Run(path[1:], func(t *testing.T) {
			want := compare(t, path)
			if tooLarge := strings.HasPrefix(want[4], "413 "); !strings.HasPrefix(want[0], "201 ") || tooLarge != (path == "/indented") {
				t.Errorf("the stock server replies %.80q and %.80q", want[0], want[4])
			}
		})
	}
	t.Run("decoder options", func(t *testing.T) {
		binding.EnableDecoderUseNumber, binding.EnableDecoderDisallowUnknownFields = true, true
		defer func() { binding.EnableDecoderUseNumber, binding.EnableDecoderDisallowUnknownFields = false, false }()
		compare(t, "/plain")
	})
}
