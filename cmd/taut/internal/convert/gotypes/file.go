package gotypes

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"

	"github.com/taut/taut/internal/hessian/wire"
)

// file is the Go file that is being written. Text from the input enters it only by way of
// [exported] or as a quoted string.
type file struct {
	names                               namer
	declarations, collections, initBody bytes.Buffer
	generics                            map[genericKey]string
	registered                          set[string]
	imports                             set[string]
}

type genericKey struct {
	typ  string
	kind wire.Kind
}

const (
	hessianPath = "github.com/taut/taut/hessian"
	javaPath    = hessianPath + "/java"
)

func (f *file) printf(format string, args ...any) { fmt.Fprintf(&f.declarations, format, args...) }

// use returns the text of a type, and imports what that names.
func (f *file) use(text string) string {
	if strings.Contains(text, "time.") {
		f.imports.add("time")
	}
	if strings.Contains(text, "java.") {
		f.imports.add(javaPath)
	}
	return text
}

// generic returns the name of a generic slice or map type that is written as typ.
func (f *file) generic(typ string, kind wire.Kind) string {
	key := genericKey{typ, kind}
	if name, ok := f.generics[key]; ok {
		return name
	}
	item := strings.TrimLeft(typ, "[")
	name := f.names.take(typeNames(item, strings.Repeat("Array", min(len(typ)-len(item), maxDepth)))...)
	f.generics[key] = name
	declaration, receiver := "[T any] []T", "[T]"
	if kind == wire.Map {
		declaration, receiver = "[K comparable, V any] map[K]V", "[K, V]"
	}
	fmt.Fprintf(&f.collections, "type %s%s\n\n%s", name, declaration, classMethod(name+receiver, typ))
	return name
}

func classMethod(receiver, class string) string {
	return fmt.Sprintf("func (%s) JavaClassName() string { return %q }\n\n", receiver, class)
}

// register makes class decode to a type in an any.
func (f *file) register(text, class string) {
	if !f.registered[class] {
		f.registered.add(class)
		fmt.Fprintf(&f.initBody, "hessian.Register[%s](%q)\n", f.use(text), class)
	}
}

// source returns the file. If needsJava is set, it imports that package at least for what it registers.
func (f *file) source(pkg string, needsJava bool) ([]byte, error) {
	var imports, out bytes.Buffer
	if f.imports["time"] {
		imports.WriteString("\"time\"\n\n")
	}
	if f.initBody.Len() > 0 {
		fmt.Fprintf(&imports, "%q\n", hessianPath)
	}
	if f.imports[javaPath] {
		fmt.Fprintf(&imports, "%q\n", javaPath)
	} else if needsJava {
		fmt.Fprintf(&imports, "_ %q // for the classes that an any holds\n", javaPath)
	}
	fmt.Fprintf(&out, "// Written by taut convert from a sample. It is yours to edit.\n\npackage %s\n\n", pkg)
	if imports.Len() > 0 {
		fmt.Fprintf(&out, "import (\n%s)\n\n", &imports)
	}
	fmt.Fprint(&out, &f.declarations, &f.collections)
	if f.initBody.Len() > 0 {
		fmt.Fprintf(&out, "func init() {\n%s}\n", &f.initBody)
	}
	return format.Source(out.Bytes())
}
