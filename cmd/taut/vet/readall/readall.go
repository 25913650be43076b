// Package readall reports io.ReadAll of the body of an HTTP request or response.
//
//	data, err := io.ReadAll(r.Body)
//
// ReadAll ignores Content-Length, and leaves all its buffers to the collector.
package readall

import (
	"go/ast"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports io.ReadAll of an HTTP body.
var Analyzer = check.New(check.Spec{
	Name:      "readall",
	Doc:       "report io.ReadAll of an HTTP body",
	OnlyOften: true,
	Run:       run,
})

// A body that is cut off at this size, such as the text of an error, is not worth a pool.
const smallBody = 4 << 10

func run(pass *check.Pass) error {
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if callee := pass.Callee(call); callee != "io.ReadAll" && callee != "io/ioutil.ReadAll" || !isBody(pass, call.Args[0]) {
			continue
		}
		if _, unused := cur.Parent().Node().(*ast.ExprStmt); unused || check.IsBlank(check.Destination(cur)) {
			pass.ReportRangef(call, "io.ReadAll buffers an HTTP body only to drop it; use io.Copy(io.Discard, body)")
			continue
		}
		// Decode would refuse some media types, and any other limit some sizes, that the code accepts now.
		pass.ReportRangef(call, "io.ReadAll allocates new buffers for every HTTP body; Read(%s, math.MaxInt64) of "+
			"github.com/taut/taut/httpbody puts the same bytes in a pooled one", pass.Text(call.Args[0]))
	}
	return nil
}

func isBody(pass *check.Pass, reader ast.Expr) bool {
	switch reader := pass.Resolve(reader).(type) {
	case *ast.SelectorExpr:
		field := pass.Var(reader)
		return field != nil && field.Name() == "Body" && field.Pkg().Path() == "net/http" && !wasCutOff(pass, reader)
	case *ast.CallExpr:
		inner, small := limited(pass, reader)
		return inner != nil && !small && isBody(pass, inner)
	}
	return false
}

// limited returns the reader that call puts a limit on, or nil, and whether the limit is small.
func limited(pass *check.Pass, call *ast.CallExpr) (reader ast.Expr, small bool) {
	if callee := pass.Callee(call); callee != "io.LimitReader" && callee != "net/http.MaxBytesReader" {
		return nil, false
	}
	n := len(call.Args)
	limit, known := pass.Int(call.Args[n-1])
	return call.Args[n-2], known && limit <= smallBody
}

// wasCutOff reports whether body was given a small limit, by r.Body = http.MaxBytesReader(w, r.Body, n).
func wasCutOff(pass *check.Pass, body *ast.SelectorExpr) bool {
	for _, id := range pass.Mentions(pass.Var(body)) {
		earlier := check.Selected(id)
		call, ok := check.Source(earlier).(*ast.CallExpr)
		if ok && call.End() < body.Pos() && pass.Base(earlier.Node().(ast.Expr)) == pass.Base(body) {
			if _, small := limited(pass, call); small {
				return true
			}
		}
	}
	return false
}
