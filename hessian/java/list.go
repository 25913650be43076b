package java

// List is written as a java.util.ArrayList. A plain slice is an array where Java declares
// only an Object or a type parameter, and as the argument of a Dubbo call.
type List[T any] []T

// JavaClassName returns java.util.ArrayList.
func (List[T]) JavaClassName() string { return "java.util.ArrayList" }

// Array is written as a Java array of T, or as an Object[] if T has no class. A plain slice
// is a List inside a slice or a map.
type Array[T any] []T

// JavaArray marks the type as an array. Any slice type may have this method.
func (Array[T]) JavaArray() {}
