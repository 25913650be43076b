// Package hessianbody is Hessian 2 for package httpbody.
package hessianbody

import (
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
)

// Format has one Hessian value in a body, without the envelope of a remote call.
var Format = httpbody.Format{
	MediaTypes: []string{"application/x-hessian", "x-application/hessian"},
	Append:     hessian.Append,
	Unmarshal:  hessian.Unmarshal,
}
