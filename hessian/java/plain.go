package java

// Currency is java.util.Currency.
type Currency struct {
	Code string `hessian:"currencyCode"` // of ISO 4217, such as EUR
}

// Class is java.lang.Class.
type Class struct {
	Name string // such as java.lang.String
}

// AtomicInteger is the value of a java.util.concurrent.atomic.AtomicInteger.
type AtomicInteger struct {
	Value int32
}

// AtomicLong is the value of a java.util.concurrent.atomic.AtomicLong.
type AtomicLong struct {
	Value int64
}

// Enum is a constant of any enum, for when that has no Go type.
type Enum struct {
	Class string `hessian:",class"`
	Name  string
}
