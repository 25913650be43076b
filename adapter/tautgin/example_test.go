package tautgin_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/taut/taut/adapter/tautgin"
)

func ExampleInstall() {
	tautgin.Install() // the whole program, before serving

	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.POST("/greet", func(c *gin.Context) {
		var person struct{ Name string }
		if c.BindJSON(&person) == nil {
			c.JSON(http.StatusOK, gin.H{"hello": person.Name})
		}
	})
	reply := httptest.NewRecorder()
	router.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/greet", strings.NewReader(`{"name":"Ada"}`)))
	fmt.Println(reply.Body)
	// Output: {"hello":"Ada"}
}
