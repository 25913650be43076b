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

	"github.com/taut/taut/cmd/taut/internal/vet/check"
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
	left   []event // what is still in the object at Put
}

func run(pass *check.Pass) error {
	var loans []loan
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) == "(*sync.Pool).Get" {
			loans = append(loans, loansFrom(pass, cur, loan{pool: pass.Var(check.Receiver(call))}, 0)...)
		}
	}
	for _, l := range loans {
		for _, previous := range loans {
			if previous.get != l.get && (l.pool == nil || previous.pool != l.pool) {
				continue
			}
			if use, part, ok := l.inherits(previous); ok {
				report(pass, l.get, use, part)
				break
			}
		}
	}
	return nil
}

func report(pass *check.Pass, get, use ast.Node, part string) {
	what := "the object"
	if part != "" {
		what = "field " + part[1:] + " of the object"
	}
	pass.Report(analysis.Diagnostic{
		Pos:     get.Pos(),
		End:     get.End(),
		Message: what + " from this pool keeps what its last user left in it; reset it after Get or before Put",
		Related: []analysis.RelatedInformation{check.Related(use, "the old content shows here")},
	})
}

// loansFrom continues l with the result of get. If the function returns the
// object, each of its callers has a loan of its own.
func loansFrom(pass *check.Pass, get inspector.Cursor, l loan, wrappers int) []loan {
	t := trace(pass, get)
	l.get, l.events = get.Node().(*ast.CallExpr), slices.Concat(l.events, t.events)
	if !t.returned {
		l.left = l.leftovers()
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

// leftovers returns the last event before Put that fills each part, unless a reset follows it.
func (l loan) leftovers() (left []event) {
	put := slices.ContainsFunc(l.events, func(e event) bool { return e.kind == puts && e.deferred })
	seen := map[event]bool{}
	for i, e := range slices.Backward(l.events) {
		put = put || e.kind == puts
		if key := (event{kind: e.kind, part: e.part}); put && (e.kind == builds && !e.lost || e.kind == sets) && !seen[key] {
			if seen[key] = true; !l.resets(e.part, i, after) {
				left = append(left, e)
			}
		}
	}
	return left
}

// inherits returns where l meets a part that the previous loan leaves filled.
func (l loan) inherits(previous loan) (use ast.Node, part string, ok bool) {
	for _, left := range slices.Backward(previous.left) {
		// What one user sets and only itself reads back is state that is meant to last.
		if left.kind == sets && previous.get == l.get {
			continue
		}
		first := slices.IndexFunc(l.events, func(e event) bool {
			return e.kind == builds && e.part == left.part || e.kind == reads && left.kind == sets && contains(e.part, left.part)
		})
		if first >= 0 && !l.resets(left.part, first, before) {
			return l.events[first].at, left.part, true
		}
	}
	return nil, "", false
}

type side bool

const before, after side = true, false

// resets reports whether part is reset on the given side of an event.
func (l loan) resets(part string, event int, when side) bool {
	for i, e := range l.events {
		// Resetting one field of a decode target may be all that its type needs.
		overlaps := contains(e.part, part) || contains(part, e.part)
		early := side(i < event && !e.deferred)
		if i != event && overlaps && (e.kind == mayReset || (e.kind == resets || e.kind == sets) && early == when) {
			return true
		}
	}
	return false
}

func contains(whole, part string) bool { return strings.HasPrefix(part+".", whole+".") }
