// Package vet lists the checks of taut vet, for use in any go/analysis driver.
//
// Each check is a package of its own. All of them honour //nolint and skip
// generated files, whatever the driver. Those for waste report only what is in
// a loop or a handler, unless their flag "all" is set.
package vet

import (
	"golang.org/x/tools/go/analysis"

	"github.com/taut/taut/cmd/taut/vet/afterput"
	"github.com/taut/taut/cmd/taut/vet/appendformat"
	"github.com/taut/taut/cmd/taut/vet/bigmap"
	"github.com/taut/taut/cmd/taut/vet/capacity"
	"github.com/taut/taut/cmd/taut/vet/concat"
	"github.com/taut/taut/cmd/taut/vet/deferloop"
	"github.com/taut/taut/cmd/taut/vet/loadorstore"
	"github.com/taut/taut/cmd/taut/vet/poolreset"
	"github.com/taut/taut/cmd/taut/vet/readall"
	"github.com/taut/taut/cmd/taut/vet/sharedtarget"
	"github.com/taut/taut/cmd/taut/vet/sprintf"
	"github.com/taut/taut/cmd/taut/vet/stalegen"
	"github.com/taut/taut/cmd/taut/vet/unmarshal"
)

// Analyzers returns every check, in a new slice.
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		poolreset.Analyzer,
		afterput.Analyzer,
		loadorstore.Analyzer,
		readall.Analyzer,
		appendformat.Analyzer,
		sharedtarget.Analyzer,
		unmarshal.Analyzer,
		stalegen.Analyzer,
		capacity.Analyzer,
		bigmap.Analyzer,
		concat.Analyzer,
		sprintf.Analyzer,
		deferloop.Analyzer,
	}
}
