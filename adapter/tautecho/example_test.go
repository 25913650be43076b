package tautecho_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/labstack/echo/v5"

	"github.com/taut/taut/adapter/tautecho"
)

func ExampleInstall() {
	e := echo.New()
	tautecho.Install(e) // or JSONSerializer: tautecho.Serializer{} in echo.Config

	e.GET("/greet/:name", func(c *echo.Context) error {
		return c.JSON(http.StatusOK, map[string]string{"hello": c.Param("name")})
	})
	reply := httptest.NewRecorder()
	e.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/greet/Ada", nil))
	fmt.Print(reply.Body)
	// Output: {"hello":"Ada"}
}
