// Package appendformat reports a number or a time that is formatted to a
// string only to be appended or written.
//
//	buf = append(buf, strconv.Itoa(n)...)
//
// The Append form of the function writes in place, and allocates nothing.
package appendformat

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a formatted number or time that is only appended or written.
var Analyzer = check.New(check.Spec{
	Name:      "appendformat",
	Doc:       "report a formatted number or time that is only appended or written",
	OnlyOften: true,
	Run:       run,
})

// FormatBool is missing because it returns constants.
var appendForms = map[string]string{
	"strconv.Itoa":        "AppendInt",
	"strconv.FormatInt":   "AppendInt",
	"strconv.FormatUint":  "AppendUint",
	"strconv.FormatFloat": "AppendFloat",
	"(time.Time).Format":  "AppendFormat",
}

func run(pass *check.Pass) error {
	for cur, format := range check.Nodes[*ast.CallExpr](pass.Root) {
		form, ok := appendForms[pass.Callee(format)]
		if !ok || check.Receiver(format) == nil {
			continue
		}
		use := onlyUse(pass, cur)
		sink, ok := sinkOf(pass, use)
		if !ok {
			continue
		}
		d := analysis.Diagnostic{
			Pos:     format.Pos(),
			End:     format.End(),
			Message: "the string from " + check.CalledName(format) + " is only copied to a buffer; use " + form,
		}
		if use == cur && !isPostponed(cur, sink) && pass.Predeclared(sink.Pos(), "int64", "make", "byte", "nil") {
			d.SuggestedFixes = check.Fix("Use "+form, rewrite(pass, sink, format, form)...)
		}
		pass.Report(d)
	}
	return nil
}

// isPostponed reports whether sink is the call of a defer or go statement. Its
// argument would wait in the buffer's free space, where other writes land.
func isPostponed(format inspector.Cursor, sink *ast.CallExpr) bool {
	for format.Node() != sink {
		format = format.Parent()
	}
	return format.ParentEdgeKind() == edge.DeferStmt_Call || format.ParentEdgeKind() == edge.GoStmt_Call
}

// onlyUse follows a value into a variable that is read once for each time that it is set.
func onlyUse(pass *check.Pass, value inspector.Cursor) inspector.Cursor {
	v := pass.Local(check.Destination(value))
	if v == nil {
		return value
	}
	mentions := pass.Mentions(v)
	if len(mentions) != 2 || mentions[0].Parent() != value.Parent() {
		return value
	}
	for outer := range mentions[1].Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		if !outer.Contains(value) {
			return value
		}
	}
	return mentions[1]
}

// sinkOf returns the call that appends or writes the string.
func sinkOf(pass *check.Pass, text inspector.Cursor) (*ast.CallExpr, bool) {
	text = text.UnparenEnclosing()
	if text.ParentEdgeKind() != edge.CallExpr_Args {
		return nil, false
	}
	call := text.Parent().Node().(*ast.CallExpr)
	switch callee, name := pass.Callee(call), check.CalledName(call); {
	case pass.IsConversion(call) && check.IsBytes(pass.TypesInfo.TypeOf(call)):
		return sinkOf(pass, text.Parent())
	case callee == "append":
		return call, call.Ellipsis.IsValid() && text.ParentEdgeIndex() == 1
	case callee == "io.WriteString":
		return call, true
	case (name == "Write" || name == "WriteString") && len(call.Args) == 1 && strings.HasPrefix(callee, "("):
		return call, isWriter(pass.TypesInfo.TypeOf(check.Receiver(call)))
	}
	return nil, false
}

func isWriter(t types.Type) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, "Write")
	write, ok := obj.(*types.Func)
	return ok && write.Signature().Params().Len() == 1 && check.IsBytes(write.Signature().Params().At(0).Type())
}

func rewrite(pass *check.Pass, sink, format *ast.CallExpr, form string) []analysis.TextEdit {
	replace := func(n ast.Node, text string) []analysis.TextEdit {
		return []analysis.TextEdit{check.Replace(n.Pos(), n.End(), text)}
	}
	if pass.Callee(sink) == "append" {
		// The Append forms return a plain []byte, and a time is evaluated before its buffer.
		if dst := sink.Args[0]; check.IsBytes(pass.TypesInfo.TypeOf(dst)) && pass.IsPure(dst) {
			return replace(sink, appendCall(pass, format, form, pass.Text(dst)))
		}
		return nil
	}
	if pass.Callee(sink) == "io.WriteString" {
		return nil
	}

	// A type that embeds a buffer may have a Write of its own, so go by the receiver's type.
	writer, dst := check.Receiver(sink), ""
	switch check.TypeName(pass.TypesInfo.TypeOf(writer)) {
	case "bytes.Buffer", "bufio.Writer":
		// An argument that wrote to the buffer would have its bytes overwritten.
		impure := func(e ast.Expr) bool { return !pass.IsPure(e) }
		if pass.HasGo(sink.Pos(), "go1.21") && pass.IsPure(writer) && !slices.ContainsFunc(format.Args, impure) {
			dst = pass.Text(writer) + ".AvailableBuffer()"
		}
	case "strings.Builder":
		dst = "make([]byte, 0, 64)" // It stays on the stack.
	}
	if dst == "" {
		return nil
	}
	return replace(sink, pass.Text(writer)+".Write("+appendCall(pass, format, form, dst)+")")
}

func appendCall(pass *check.Pass, format *ast.CallExpr, form, dst string) string {
	args := []string{dst}
	if check.CalledName(format) == "Itoa" {
		args = append(args, pass.Converted(format.Args[0], types.Int64), "10")
	} else {
		for _, arg := range format.Args {
			args = append(args, pass.Text(arg))
		}
	}
	return pass.Text(check.Receiver(format)) + "." + form + "(" + strings.Join(args, ", ") + ")"
}
