package tautdubbo

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
)

// describe returns the JVM descriptors of the arguments, by which Java finds the method.
func describe(args []any) (string, error) {
	descriptors := make([]string, 0, 8) // on the stack for most calls
	for i, arg := range args {
		descriptor := javaTypeOf(arg).descriptor
		if descriptor == "" {
			return "", fmt.Errorf("argument %d: no Java type is known for a %T", i+1, arg)
		}
		descriptors = append(descriptors, descriptor)
	}
	return strings.Join(descriptors, ""), nil
}

// A javaType is the type of a parameter, as the dubbo protocol and Triple spell it. Both are empty if none is known.
type javaType struct{ descriptor, name string }

// javaTypes keeps the type for the latest plan of each slot. A plan is made anew after each Register.
var javaTypes [1024]atomic.Pointer[knownType]

type knownType struct {
	plan *plan.Plan
	javaType
}

// javaTypeOf returns dubbo-go's type for arg, except where taut knows a class that dubbo-go does not.
func javaTypeOf(arg any) javaType {
	switch arg := arg.(type) {
	case nil, stock.Param:
		return stockJavaType(arg)
	case hessian.Object:
		return classOrStock(arg.Class, arg)
	case *hessian.Object:
		if arg != nil {
			return classOrStock(arg.Class, arg)
		}
	case java.Enum:
		return classOrStock(arg.Class, arg)
	}
	pl := plan.Current().Of(arg)
	slot := &javaTypes[pl.ID%uint32(len(javaTypes))]
	if known := slot.Load(); known != nil && known.plan == pl {
		return known.javaType
	}
	class := parameterClass(pl)
	t := classOrStock(class, arg)
	if _, namesItself := arg.(stock.POJO); class != "" || !namesItself { // else its class may vary
		slot.Store(&knownType{pl, t})
	}
	return t
}

var primitives = map[string]string{"boolean": "Z", "byte": "B", "char": "C", "short": "S", "int": "I", "long": "J", "float": "F", "double": "D"}

// shortNames are those that Hessian has for the items of arrays.
var shortNames = map[string]string{"string": "java.lang.String", "date": "java.util.Date", "object": "java.lang.Object"}

// classOrStock returns the type of a class as Hessian names it, or if that is empty, dubbo-go's for arg.
func classOrStock(class string, arg any) javaType {
	if class == "" {
		return stockJavaType(arg)
	}
	item := strings.TrimLeft(class, "[")
	brackets := class[:len(class)-len(item)]
	if letter := primitives[item]; letter != "" {
		return described(brackets + letter)
	}
	return described(brackets + "L" + strings.ReplaceAll(cmp.Or(shortNames[item], unhandle(item)), ".", "/") + ";")
}

func stockJavaType(arg any) javaType {
	descriptor, err := impl.GetArgsTypeList([]any{arg})
	if err != nil {
		return javaType{}
	}
	return described(descriptor)
}

// described returns the type of a descriptor. Its name is what Class.getName returns.
func described(descriptor string) javaType {
	name := strings.ReplaceAll(descriptor, "/", ".")
	if class, ok := strings.CutPrefix(name, "L"); ok {
		name = strings.TrimSuffix(class, ";")
	}
	for primitive, letter := range primitives {
		if letter == descriptor {
			name = primitive
		}
	}
	return javaType{descriptor, name}
}

// ownClasses has the types for which dubbo-go has no class, or a wrong one.
var ownClasses = map[reflect.Type]string{
	reflect.TypeFor[*bool](): "java.lang.Boolean", reflect.TypeFor[*byte](): "java.lang.Byte",
	reflect.TypeFor[*string](): "string", reflect.TypeFor[*time.Time](): "date", reflect.TypeFor[[]time.Time](): "[date",
	reflect.TypeFor[stock.Rune](): "char", reflect.TypeFor[*stock.Rune](): "java.lang.Character",
}

var javaPackage = reflect.TypeFor[java.Throwable]().PkgPath()

// parameterClass returns the class of a parameter that takes a value of pl, or "" to leave it to dubbo-go.
func parameterClass(pl *plan.Plan) string {
	if class := ownClasses[pl.Type]; class != "" {
		return class
	}
	if pl.Type.Kind() == reflect.Pointer {
		pl = pl.Elem
	}
	t := pl.Type
	is := func(generic string) bool {
		return t.PkgPath() == javaPackage && strings.HasPrefix(t.Name(), generic+"[")
	}
	switch {
	case is("Set"), is("EnumSet"), pl.IsSet:
		return "java.util.Set"
	case is("List"):
		return "java.util.List"
	case t.Kind() == reflect.Slice && plan.IsJavaArray(t):
		return pl.Class.Name
	case t.PkgPath() == "" || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		return ""
	}
	return plan.DeclaredClass(t)
}

// unhandle returns the class that a handle stands for on the wire, and any other class as it is.
func unhandle(class string) string {
	const lite = "com.alibaba.com.caucho.hessian.io."
	if class == lite+"LocaleHandle" {
		return "java.util.Locale"
	}
	if name, ok := strings.CutPrefix(class, lite+"java8."); ok {
		return "java.time." + strings.TrimSuffix(name, "Handle")
	}
	return class
}

// countDescriptors returns the number of parameters that s describes, if it is well-formed.
func countDescriptors(s string) (n int, ok bool) {
	for ; s != ""; n++ {
		switch s = strings.TrimLeft(s, "["); {
		case s == "":
			return 0, false
		case s[0] == 'L':
			if _, s, ok = strings.Cut(s, ";"); !ok {
				return 0, false
			}
		case strings.IndexByte("ZBCSIJFDV", s[0]) >= 0: // dubbo-go gives V for nil
			s = s[1:]
		default:
			return 0, false
		}
	}
	return n, true
}
