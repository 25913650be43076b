package tautdubbo

import (
	"reflect"

	"dubbo.apache.org/dubbo-go/v3/common"
	"dubbo.apache.org/dubbo-go/v3/common/constant"
	stock "github.com/apache/dubbo-go-hessian2"
)

var (
	anyType  = reflect.TypeFor[any]()
	listType = reflect.TypeFor[[]any]()

	// genericParameters are the types that dubbo-go's generic filter asserts.
	genericParameters = []reflect.Type{reflect.TypeFor[string](), reflect.TypeFor[[]string](), reflect.TypeFor[[]stock.Object]()}
)

// parameters returns the Go types of the n arguments of a call. provider may be nil.
func parameters(provider *common.Service, name string, n int) []reflect.Type {
	if (name == constant.Generic || name == constant.GenericAsync) && n == len(genericParameters) {
		return genericParameters
	}
	var declared []reflect.Type
	rest := anyType
	if provider != nil {
		if method := provider.Method()[name]; method != nil && !takesAll(method) {
			declared = method.ArgsType()
			if method.IsVariadic() {
				last := len(declared) - 1
				declared, rest = declared[:last], declared[last].Elem()
			}
		}
	}
	if n <= len(declared) {
		return declared[:n]
	}
	types := make([]reflect.Type, n)
	for i := copy(types, declared); i < n; i++ {
		types[i] = rest
	}
	return types
}

// takesAll reports whether dubbo-go passes all arguments to the method as one []any.
func takesAll(method *common.MethodType) bool {
	params := method.ArgsType()
	return (len(params) == 1 || len(params) == 2 && method.ReplyType() == nil) && params[0] == listType
}
