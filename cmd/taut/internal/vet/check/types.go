package check

import "go/types"

// Is reports whether the underlying type of t is a T.
func Is[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	return Is[*types.Basic](t) && t.Underlying().(*types.Basic).Info()&info != 0
}

// IsAny reports whether t is an interface without methods.
func IsAny(t types.Type) bool {
	return Is[*types.Interface](t) && t.Underlying().(*types.Interface).Empty()
}

// IsBytes reports whether t is []byte itself.
func IsBytes(t types.Type) bool { return types.Identical(t, types.NewSlice(types.Typ[types.Byte])) }

// TypeName returns "path.Name" for a named type or a pointer to one.
func TypeName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.TypeString(types.Unalias(t), nil)
}

// HasMethod reports whether a variable of type t has the exported method.
func HasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := obj.(*types.Func)
	return ok
}
