// Package stalegen reports a type whose code from taut gen is stale or missing.
//
// The codecs pass over stale code, so results stay right but its speed is lost.
// The finding is at the type, because linters hide those in generated files.
package stalegen

import (
	"errors"

	"golang.org/x/tools/go/analysis"

	"github.com/taut/taut/cmd/taut/internal/gen"
	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a type whose generated code is stale or missing.
var Analyzer = func() *analysis.Analyzer {
	a := check.New(check.Spec{
		Name: "stalegen",
		Doc:  "report a type whose code from taut gen is stale or missing",
		Run:  run,
	})
	a.RunDespiteErrors = true // Stale code may not compile.
	return a
}()

func run(pass *check.Pass) error {
	if !source.HasMarks(pass.Files) {
		return nil
	}
	stale, err := gen.Stale(pass.Pkg, pass.Files, pass.Fset)
	for _, s := range stale {
		pass.Reportf(s.Type.Pos(), "%s; run taut gen", s)
	}
	// What taut gen would refuse is a finding too. It may lie in another package's field.
	if refusal, ok := errors.AsType[*source.Error](err); ok {
		if pass.File(refusal.Pos) != nil {
			pass.Reportf(refusal.Pos, "%s", refusal.Message)
		} else {
			pass.Reportf(pass.Files[0].Package, "%v", refusal)
		}
		return nil
	}
	return err
}
