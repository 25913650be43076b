// Package tautecho makes Echo v5 bind and render JSON with taut.
package tautecho

import (
	"math"

	"github.com/labstack/echo/v5"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/json"
)

// Install makes e use [Serializer]. Call it before serving.
func Install(e *echo.Echo) { e.JSONSerializer = Serializer{} }

// Serializer is an [echo.JSONSerializer] with the replies and errors of Echo's own.
type Serializer struct{}

// Serialize writes v and a newline as the reply.
func (Serializer) Serialize(c *echo.Context, v any, indent string) error {
	encoder := json.NewEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

// Deserialize decodes the body of the request into v. Like Echo's own, it leaves a
// limit on the size to the BodyLimit middleware.
func (Serializer) Deserialize(c *echo.Context, v any) error {
	body, err := bufpool.Read(c.Request().Body, math.MaxInt64, c.Request().ContentLength)
	switch {
	case err == nil:
		err = json.Unmarshal(body.Bytes, v)
		body.Release()
	case echo.StatusCode(err) != 0:
		return err
	}
	if err != nil {
		return echo.ErrBadRequest.Wrap(err)
	}
	return nil
}
