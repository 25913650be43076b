package main

import (
	"io"
	"net"
	"net/http"

	"github.com/bytedance/sonic"
	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
	goccy "github.com/goccy/go-json"

	"github.com/taut/taut/adapter/tautgin"
)

// ginStack is Gin. The peers are called as its build tags go_json and sonic have them called.
func ginStack() stack {
	serve := func(install func(), handle gin.HandlerFunc) func(net.Listener) error {
		return func(l net.Listener) error {
			install()
			gin.SetMode(gin.ReleaseMode)
			router := gin.New()
			router.POST("/", handle)
			return http.Serve(l, router)
		}
	}
	echo := func(c *gin.Context) {
		if page := records.NewTarget(); c.BindJSON(page) == nil {
			c.JSON(http.StatusOK, page)
		}
	}
	return stack{name: "gin", request: jsonRequest, dial: dialHTTP, contenders: []contender{
		{"standard", serve(func() {}, echo)},
		{"taut", serve(tautgin.Install, echo)},
		{"goccy", serve(func() { ginjson.API = ginGoccy{ginjson.API} }, echo)},
		{"sonic", serve(func() { ginjson.API = ginSonic{ginjson.API} }, echo)},
		{noCodec, serve(func() {}, func(c *gin.Context) {
			if err := echoBytes(c.Writer, c.Request); err != nil {
				c.AbortWithStatus(http.StatusBadRequest)
			}
		})},
	}}
}

// These replace the two calls that the handler leads to.
type (
	ginGoccy struct{ ginjson.Core }
	ginSonic struct{ ginjson.Core }
)

func (ginGoccy) Marshal(v any) ([]byte, error)          { return goccy.Marshal(v) }
func (ginGoccy) NewDecoder(r io.Reader) ginjson.Decoder { return goccy.NewDecoder(r) }
func (ginSonic) Marshal(v any) ([]byte, error)          { return sonic.ConfigStd.Marshal(v) }
func (ginSonic) NewDecoder(r io.Reader) ginjson.Decoder { return sonic.ConfigStd.NewDecoder(r) }
