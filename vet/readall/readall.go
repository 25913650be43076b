// Package readall reports io.ReadAll of the body of an HTTP request or response.
//
//	data, err := io.ReadAll(r.Body)
//
// ReadAll ignores Content-Length, and leaves all its buffers to the collector.
package readall

import (
	"go/ast"

	"github.com/taut/taut/internal/vet/check"
)

// Analyzer reports io.ReadAll of an HTTP body.
var Analyzer = check.New(check.Spec{
	Name: "readall",
	Doc:  "report io.ReadAll of an HTTP body",
	Run:  run,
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
		pass.ReportRangef(call, "io.ReadAll allocates new buffers for every HTTP body; use Read or Decode of github.com/taut/taut/httpbody")
	}
	return nil
}

func isBody(pass *check.Pass, reader ast.Expr) bool {
	switch reader := pass.Resolve(reader).(type) {
	case *ast.SelectorExpr:
		owner := check.TypeName(pass.TypesInfo.TypeOf(reader.X))
		return reader.Sel.Name == "Body" && (owner == "net/http.Request" || owner == "net/http.Response")
	case *ast.CallExpr:
		if callee, n := pass.Callee(reader), len(reader.Args); callee == "io.LimitReader" || callee == "net/http.MaxBytesReader" {
			limit, known := pass.Int(reader.Args[n-1])
			return (!known || limit > smallBody) && isBody(pass, reader.Args[n-2])
		}
	}
	return false
}
