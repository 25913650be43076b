// Package sprintf reports fmt.Sprintf where strconv does the job.
//
//	address := fmt.Sprintf("%s:%d", host, port)
//
// The analyzer of perfsprint finds the calls with one plain number or bool.
// This package adds named types, floats, and keys that are made of several values.
package sprintf

import (
	"go/ast"
	"strings"

	perfsprint "github.com/catenacyber/perfsprint/analyzer"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports fmt.Sprintf and fmt.Sprint where strconv does the job.
var Analyzer = check.New(check.Spec{
	Name:      "sprintf",
	Doc:       "report fmt.Sprintf where strconv does the job",
	Aliases:   []string{"perfsprint"},
	OnlyOften: true,
	Run:       run,
})

func run(pass *check.Pass) error {
	single, err := singleValues(pass)
	if err != nil {
		return err
	}
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if callee := pass.Callee(call); callee != "fmt.Sprintf" && callee != "fmt.Sprint" || inPanic(pass, cur) {
			continue
		}
		d, ok := single[call]
		if !ok {
			d, ok = concatenation(pass, cur)
		}
		if !ok {
			continue
		}
		imports, ok := pass.Import(call.Pos(), "strconv")
		if !ok || !pass.Predeclared(call.Pos(), "int", "int64", "uint64", "float64", "string", "bool") {
			d.SuggestedFixes = nil
		}
		for i := range d.SuggestedFixes {
			d.SuggestedFixes[i].TextEdits = append(imports, d.SuggestedFixes[i].TextEdits...)
		}
		pass.Report(d)
	}
	return nil
}

// singleValues returns what perfsprint says about numbers and bools. Its edits
// of imports are left out, since they are right only if every fix is applied.
func singleValues(pass *check.Pass) (map[*ast.CallExpr]analysis.Diagnostic, error) {
	linter := perfsprint.New()
	for _, flag := range []string{"error-format", "string-format", "hex-format", "concat-loop", "fiximports"} {
		if err := linter.Flags.Set(flag, "false"); err != nil {
			return nil, err
		}
	}
	found, err := pass.Borrow(linter)
	byCall := make(map[*ast.CallExpr]analysis.Diagnostic, len(found))
	for _, d := range found {
		cur, _ := pass.Root.FindByPos(d.Pos, d.End)
		if call, ok := cur.Node().(*ast.CallExpr); ok {
			d.Message, d.Category = strings.TrimPrefix(d.Message, d.Category+": "), ""
			byCall[call] = d
		}
	}
	return byCall, err
}

func inPanic(pass *check.Pass, cur inspector.Cursor) bool {
	for outer := range cur.Enclosing((*ast.CallExpr)(nil)) {
		if pass.Callee(outer.Node().(*ast.CallExpr)) == "panic" {
			return true
		}
	}
	return false
}
