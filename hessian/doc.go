// Package hessian encodes and decodes Hessian 2, the format of Java's Dubbo.
//
// A struct is a Java object. A field's name is its hessian tag, or else its Go name
// with the first letter lowered; the tag "-" leaves it out, and embedded structs are
// flattened. The class is the one given to [Register], or else by a method
// JavaClassName() string, or else the struct's name. Structs that were written for
// dubbo-go-hessian2 work unchanged.
//
// A slice is a Java array, or inside a slice or map a List; package java has types that ask for either.
//
// Pointers, maps and slices that a value holds twice are written once, and come back
// shared, cycles included. Package [github.com/taut/taut/hessian/java] has
// Java's library types. The whole mapping is in docs/hessian.md.
package hessian
