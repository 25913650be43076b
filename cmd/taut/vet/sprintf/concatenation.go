package sprintf

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Past this many values a format is clearer than a sum, and about as fast.
const maxValues = 3

var (
	plainVerb = regexp.MustCompile(`%(?:[sdvt]|(?:\.(\d{1,2}))?f)`)
	keyFormat = regexp.MustCompile(`^(?:(?:%[sdvt]|[\w:/.,@#|=-])+|%(?:\.\d{1,2})?f)$`)
)

// concatenation reports a Sprintf that builds a key, such as "%s:%d", or prints
// one float. Spaces or brackets mark a message or a template, which is seldom
// hot and reads better as it is.
func concatenation(pass *check.Pass, cur inspector.Cursor) (analysis.Diagnostic, bool) {
	call := cur.Node().(*ast.CallExpr)
	if check.CalledName(call) != "Sprintf" || call.Ellipsis.IsValid() || len(call.Args) > 1+maxValues {
		return analysis.Diagnostic{}, false
	}
	value := pass.TypesInfo.Types[call.Args[0]].Value
	if value == nil {
		return analysis.Diagnostic{}, false
	}
	format := constant.StringVal(value)
	terms, ok := sumTerms(pass, format, call.Args[1:])
	if !ok {
		return analysis.Diagnostic{}, false
	}
	sum := strings.Join(terms, " + ")
	d := analysis.Diagnostic{
		Pos:     call.Pos(),
		End:     call.End(),
		Message: "fmt.Sprintf(" + strconv.Quote(format) + ") can be replaced with faster strconv calls",
	}
	switch cur.ParentEdgeKind() {
	case edge.IndexExpr_X, edge.SliceExpr_X:
		sum = "(" + sum + ")"
	case edge.ExprStmt_X, edge.DeferStmt_Call, edge.GoStmt_Call:
		return d, false
	}
	// A named format would lose its name, and the next edit of it its effect.
	if _, literal := call.Args[0].(*ast.BasicLit); literal && keepsOrder(pass, call.Args[1:]) {
		d.SuggestedFixes = check.Fix("Use strconv", check.Replace(call.Pos(), call.End(), sum))
	}
	return d, true
}

// sumTerms returns the terms of the sum that equals the call, if one of them needs strconv.
func sumTerms(pass *check.Pass, format string, args []ast.Expr) (terms []string, ok bool) {
	verbs, texts := plainVerb.FindAllStringSubmatch(format, -1), plainVerb.Split(format, -1)
	if len(verbs) != len(args) || !keyFormat.MatchString(format) {
		return nil, false
	}
	for i, text := range texts {
		if text != "" {
			terms = append(terms, strconv.Quote(text))
		}
		if i == len(args) {
			break
		}
		term := formatted(pass, verbs[i][0], verbs[i][1], args[i])
		if term == "" {
			return nil, false
		}
		terms = append(terms, term)
		ok = ok || !check.IsBasic(pass.TypesInfo.TypeOf(args[i]), types.IsString)
	}
	return terms, ok
}

// formatted returns the code that prints arg as verb does, or "".
func formatted(pass *check.Pass, verb, precision string, arg ast.Expr) string {
	t, letter := pass.TypesInfo.TypeOf(arg), verb[len(verb)-1]
	printsItself := check.HasMethod(t, "String") || check.HasMethod(t, "Error")
	if check.HasMethod(t, "Format") || printsItself && (letter == 's' || letter == 'v') {
		return ""
	}
	is := func(info types.BasicInfo, own byte) bool {
		return check.IsBasic(t, info) && (letter == own || letter == 'v')
	}
	switch {
	case is(types.IsString, 's'):
		return pass.Converted(arg, types.String)
	case is(types.IsBoolean, 't'):
		return "strconv.FormatBool(" + pass.Converted(arg, types.Bool) + ")"
	case is(types.IsUnsigned, 'd'):
		return "strconv.FormatUint(" + pass.Converted(arg, types.Uint64) + ", 10)"
	case is(types.IsInteger, 'd') && types.Identical(t.Underlying(), types.Typ[types.Int64]):
		return "strconv.FormatInt(" + pass.Converted(arg, types.Int64) + ", 10)"
	case is(types.IsInteger, 'd'):
		return "strconv.Itoa(" + pass.Converted(arg, types.Int) + ")"
	case check.IsBasic(t, types.IsFloat) && letter == 'f':
		digits, _ := strconv.Atoi(cmp.Or(precision, "6"))
		return "strconv.FormatFloat(" + pass.Converted(arg, types.Float64) + ", 'f', " + strconv.Itoa(digits) + ", 64)"
	}
	return ""
}

// keepsOrder reports whether no call follows a variable that it might change.
// The sum could read that variable at another moment than Sprintf does.
func keepsOrder(pass *check.Pass, args []ast.Expr) bool {
	readsVariable := false
	for _, arg := range args {
		pure := pass.IsPure(arg)
		if !pure && readsVariable {
			return false
		}
		readsVariable = readsVariable || pure && len(pass.Vars(arg)) > 0
	}
	return true
}
