package gotypes

import (
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
)

// registered returns the type that package java has for a class, or nil.
func registered(class string) reflect.Type {
	pl := plan.Current().Registered(class)
	switch {
	case pl == nil:
		return nil
	case pl.Type.Kind() == reflect.Pointer:
		return pl.Type.Elem()
	}
	return pl.Type
}

func isEnumSet(class string) bool {
	return registered(class) == reflect.TypeFor[java.EnumSet[java.Enum]]()
}

// throwableFields are those that [java.Throwable] declares.
var throwableFields = []string{"detailMessage", "stackTrace", "cause", "suppressedExceptions"}

func (c *class) isThrowable() bool {
	return c.byName[throwableFields[0]] != nil && c.byName[throwableFields[1]] != nil
}

// addedFields returns the fields that an exception has beyond Throwable's.
func (c *class) addedFields() []*field {
	return slices.DeleteFunc(slices.Clone(c.fields), func(f *field) bool { return slices.Contains(throwableFields, f.name) })
}

// isOfCaucho reports whether c has the form of Caucho's library, and package java a second type to write that.
func (c *class) isOfCaucho() bool {
	switch registered(c.name) {
	case reflect.TypeFor[java.UUID]():
		return c.byName["mostSigBits"] != nil
	case reflect.TypeFor[java.Locale](), reflect.TypeFor[java.Calendar]():
		return strings.HasPrefix(c.name, "com.caucho.")
	}
	return false
}

// libraryType returns the type of package java for c, if there is one. That of an EnumSet lacks its parameter.
func libraryType(c *class) (goType, bool) {
	t := registered(c.name)
	switch {
	case c.isThrowable(), t == reflect.TypeFor[java.Throwable]():
		return goType{text: "*java.Throwable", hasNil: true}, true
	case t == nil:
		return goType{}, false
	case t == reflect.TypeFor[java.BigInteger]():
		return goType{text: "*java.BigInteger", class: c.name, hasNil: true, isCustom: true}, true
	case isEnumSet(c.name):
		return goType{text: "java.EnumSet", hasNil: true, isUnhashable: true}, true
	case c.isOfCaucho():
		return goType{text: "java.Caucho" + t.Name()}, true
	}
	return goType{text: "java." + t.Name(), class: plan.DeclaredClass(t), isCustom: true}, true
}
