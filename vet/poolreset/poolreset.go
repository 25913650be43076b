// Package poolreset reports an object from a sync.Pool that is reused without
// being reset, either after Get or before Put.
//
//	buf := pool.Get().(*bytes.Buffer)
//	defer pool.Put(buf)
//	buf.WriteString(name)
//
// One caller's data then shows up in another's. An object that is only
// overwritten, such as the buffer of io.CopyBuffer, needs no reset.
package poolreset

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/vet/check"
)

// Analyzer reports an object from a sync.Pool that is reused without being reset.
var Analyzer = check.New(check.Spec{
	Name:    "poolreset",
	Doc:     "report an object from a sync.Pool that is reused without being reset",
	InTests: true,
	Run:     run,
})

// How many functions that return the object are followed to their callers.
const maxWrappers = 2

// A loan is what happens to an object from one Get on.
type loan struct {
	get    *ast.CallExpr
	pool   *types.Var // nil if it has no name, or is a generic type's, and so stands for many
	events []event
	put    bool
}

func run(pass *check.Pass) error {
	var loans []loan
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) == "(*sync.Pool).Get" {
			loans = append(loans, loansFrom(pass, cur, loan{pool: pass.Var(check.Receiver(call))}, 0)...)
		}
	}
	for _, l := range loans {
		for _, e := range l.events {
			dirties := func(other loan) bool {
				return (other.get == l.get || l.pool != nil && other.pool == l.pool) && other.leavesDirty(e.part)
			}
			if e.kind != builds || l.resets(e.part, true) || !slices.ContainsFunc(loans, dirties) {
				continue
			}
			what := "the object"
			if e.part != "" {
				what = "field " + e.part[1:] + " of the object"
			}
			pass.Report(analysis.Diagnostic{
				Pos:     l.get.Pos(),
				End:     l.get.End(),
				Message: what + " from this pool keeps what its last user left in it; reset it after Get or before Put",
				Related: []analysis.RelatedInformation{check.Related(e.at, "the old content stays here")},
			})
			break
		}
	}
	return nil
}

// loansFrom continues l with the result of get. If the function returns the
// object, each of its callers has a loan of its own.
func loansFrom(pass *check.Pass, get inspector.Cursor, l loan, wrappers int) []loan {
	t := trace(pass, get)
	l.get, l.events, l.put = get.Node().(*ast.CallExpr), slices.Concat(l.events, t.events), t.put
	if !t.returned {
		return []loan{l}
	}
	var loans []loan
	if wrappers < maxWrappers {
		for _, call := range pass.Callers(get) {
			if fn := typeutil.StaticCallee(pass.TypesInfo, call.Node().(*ast.CallExpr)); fn.Signature().RecvTypeParams().Len() > 0 {
				l.pool = nil
			}
			loans = append(loans, loansFrom(pass, call, l, wrappers+1)...)
		}
	}
	return loans
}

// firstBuild returns the index of the first event that adds to part, or -1.
func (l loan) firstBuild(part string) int {
	return slices.IndexFunc(l.events, func(e event) bool { return e.kind == builds && e.part == part })
}

func (l loan) leavesDirty(part string) bool {
	return l.put && l.firstBuild(part) >= 0 && !l.resets(part, false)
}

// resets reports whether part is reset before it is first added to, or after.
func (l loan) resets(part string, before bool) bool {
	first := l.firstBuild(part)
	for i, e := range l.events {
		// Resetting one field of a decode target may be all that its type needs.
		overlaps := strings.HasPrefix(part+".", e.part+".") || strings.HasPrefix(e.part, part+".")
		if overlaps && (e.kind == mayReset || e.kind == resets && before == (i < first && !e.deferred)) {
			return true
		}
	}
	return false
}
