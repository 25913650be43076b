package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

const (
	originalPrefix = "tautOriginal"
	twinPrefix     = "Taut"
	streamField    = "tautStream"
)

// hookOf names the hook of an entry point: a variable, or for a stream's method an interface.
func hookOf(name string) string { return "tautHook" + strings.ReplaceAll(name, ".", "") }

// entry is a function, as text.
type entry struct {
	owner, receiver, name string // such as Decoder, *Decoder and Token
	params, results       []string
}

func entryOf(decl *ast.FuncDecl) entry {
	f := entry{name: decl.Name.Name, params: typesOf(decl.Type.Params), results: typesOf(decl.Type.Results)}
	if receivers := typesOf(decl.Recv); len(receivers) > 0 {
		f.receiver, f.owner = receivers[0], strings.TrimPrefix(receivers[0], "*")
	}
	return f
}

func typesOf(list *ast.FieldList) (names []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		names = append(names, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return names
}

func (f entry) fullName() string { return strings.TrimPrefix(f.owner+"."+f.name, ".") }

func list(items []string) string { return "(" + strings.Join(items, ", ") + ")" }

func (f entry) signature() string { return list(f.params) + " " + list(f.results) }

// args names the parameters.
func (f entry) args() []string {
	names := make([]string, 0, len(f.params))
	for i := range f.params {
		names = append(names, fmt.Sprint("p", i))
	}
	return names
}

// head starts a function like f, with that receiver if any, which it names r.
func (f entry) head(receiver string) string {
	params := f.args()
	for i, t := range f.params {
		params[i] += " " + t
	}
	if receiver != "" {
		receiver = "(r " + receiver + ") "
	}
	return "func " + receiver + f.name + list(params) + " " + list(f.results)
}

// pass returns statements that end a function like f with a call.
func (f entry) pass(callee string, args []string) string {
	if last := len(f.params) - 1; last >= 0 && strings.HasPrefix(f.params[last], "...") {
		args = append(slices.Clone(args[:len(args)-1]), args[len(args)-1]+"...")
	}
	if len(f.results) == 0 {
		return callee + list(args) + "; return"
	}
	return "return " + callee + list(args)
}

func (e *editor) editFunction(decl *ast.FuncDecl) error {
	f := entryOf(decl)
	name := f.fullName()
	want, isEntry := e.entries[name]
	switch {
	case slices.Contains(e.twinUsers, name):
		e.found[name] = true
		e.useTwins(decl)
		return nil
	case !isEntry && slices.Contains(e.streams, f.owner) && decl.Name.IsExported():
		return fmt.Errorf("it has a new method, %s", name)
	case !isEntry:
		return nil
	case f.signature() != want:
		return fmt.Errorf("%s is func%s, and not func%s", name, f.signature(), want)
	}
	e.found[name] = true
	e.insert(decl.Name.Pos(), originalPrefix)

	original, guard := originalPrefix+f.name, e.guard(f)
	if f.receiver != "" {
		original = "r." + original
	}
	if slices.Contains(e.twins, f.owner) {
		fmt.Fprintf(&e.tail, "%s { %s }\n", f.head(twinPrefix+f.owner), f.pass(f.owner+"(r)."+originalPrefix+f.name, f.args()))
	}
	if slices.Contains(e.functionTwins, name) {
		twin := f
		twin.name = twinPrefix + f.name
		fmt.Fprintf(&e.tail, "%s { %s }\n", twin.head(""), f.pass(original, f.args()))
	}
	// A goroutine that an earlier init has started may read the hook as it is set. Either value will do.
	place := e.fset.Position(decl.Pos())
	fmt.Fprintf(&e.tail, "//go:norace\n//line %s:%d\n%s { %s; %s }\n", place.Filename, place.Line, f.head(f.receiver), guard, f.pass(original, f.args()))
	return nil
}

// guard declares the hook of f, and returns the statement that calls it if it is set.
func (e *editor) guard(f entry) string {
	hook := hookOf(f.fullName())
	if slices.Contains(e.streams, f.owner) {
		fmt.Fprintf(&e.tail, "type %s interface{ %s%s }\n", hook, f.name, f.signature())
		return fmt.Sprintf("if r.%s != nil { %s }", streamField, f.pass("r."+streamField+"."+f.name, f.args()))
	}
	if condition, ok := e.conditions[f.fullName()]; ok {
		fmt.Fprintf(&e.tail, "var %s func%s\n", hook, f.signature())
		e.cases = append(e.cases, fmt.Sprintf("case %q: return &%s, nil\n", f.fullName(), hook))
		return fmt.Sprintf("if %s != nil && %s { %s }", hook, condition, f.pass(hook, f.args()))
	}
	asked, original, args := f, originalPrefix+f.name, f.args()
	if f.receiver != "" {
		asked.params, original, args = slices.Concat([]string{f.receiver}, f.params), f.receiver+"."+original, slices.Concat([]string{"r"}, args)
	}
	call := f.pass(hook, args)
	if stream := strings.TrimPrefix(f.name, "New"); slices.Contains(e.streams, stream) {
		asked.results, call = []string{"any"}, fmt.Sprintf("return &%s{%s: %s%s.(taut%[1]s)}", stream, streamField, hook, list(args))
	}
	fmt.Fprintf(&e.tail, "var %s func%s\n", hook, asked.signature())
	e.cases = append(e.cases, fmt.Sprintf("case %q: return &%s, %s\n", f.fullName(), hook, original))
	return fmt.Sprintf("if %s != nil { %s }", hook, call)
}
