package tautdubbo

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
)

// describe returns the JVM descriptors of the arguments, by which Java finds the method.
// They are dubbo-go's, except where taut knows a class that dubbo-go does not.
func describe(args []any) (string, error) {
	var b strings.Builder
	for i, arg := range args {
		if class := parameterClass(arg); class != "" {
			item := strings.TrimLeft(class, "[")
			b.WriteString(class[:len(class)-len(item)] + "L" + strings.ReplaceAll(item, ".", "/") + ";")
			continue
		}
		descriptor, err := impl.GetArgsTypeList(args[i : i+1])
		if err != nil {
			return "", fmt.Errorf("argument %d: no Java type is known for a %T", i+1, arg)
		}
		b.WriteString(descriptor)
	}
	return b.String(), nil
}

var javaPackage = reflect.TypeFor[java.Throwable]().PkgPath()

// parameterClass returns the class of a parameter that takes arg, or "" to leave it to dubbo-go.
func parameterClass(arg any) string {
	switch arg := arg.(type) {
	case nil, stock.Param:
		return ""
	case []time.Time:
		return "[java.util.Date" // dubbo-go leaves out the semicolon
	case hessian.Object:
		return arg.Class
	case *hessian.Object:
		if arg != nil {
			return arg.Class
		}
	case java.Enum:
		return arg.Class
	}
	t := reflect.TypeOf(arg)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t.PkgPath() == javaPackage && (strings.HasPrefix(t.Name(), "Set[") || strings.HasPrefix(t.Name(), "EnumSet[")):
		return "java.util.Set"
	case t.PkgPath() == "" || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		return ""
	}
	return unhandle(plan.DeclaredClass(t))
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
