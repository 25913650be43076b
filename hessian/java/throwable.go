package java

import (
	"cmp"
	"errors"
	"maps"
	"slices"
)

const (
	classRuntimeException = "java.lang.RuntimeException"
	classInvocationTarget = "java.lang.reflect.InvocationTargetException"
)

// Throwable is any Java exception, as an error. An error or any target receives
// a *Throwable, unless the exception's class is registered with a type of its own.
// Causes and suppressed exceptions are always Throwables, and may form cycles.
//
// A struct can embed Throwable, and declare the fields that its class adds. If
// such an exception has no cause, Cause receives a copy of the exception itself.
// Unwrap and Trace leave that out, provided that there is a stack to know it by.
type Throwable struct {
	Class      string              `hessian:",class"`        // written as java.lang.RuntimeException if empty
	Message    string              `hessian:"detailMessage"` // empty for null
	Fields     map[string]any      `hessian:",rest"`         // those that the class adds to java.lang.Throwable's
	Cause      *Throwable          `hessian:"cause"`
	Suppressed []*Throwable        `hessian:"suppressedExceptions"`
	Stack      []StackTraceElement `hessian:"stackTrace"` // the innermost call first
}

// causeFields has the fields in which exceptions older than Java 1.4's chaining keep their cause.
// Those of some classes went away after Java 8.
var causeFields = []string{"target", "detail", "undeclaredThrowable", "exception", "ex", "rootException", "rootCause", "containedException"}

// wrapped returns the exception in such a field, if there is one.
func (t *Throwable) wrapped() error {
	for _, name := range causeFields {
		if err, ok := t.Fields[name].(error); ok {
			return err
		}
	}
	return nil
}

// cause returns what Java's getCause does.
func (t *Throwable) cause() *Throwable {
	if c := t.ownCause(); c != nil {
		return c
	}
	if c, ok := t.wrapped().(embedder); ok && c.embedded() != t {
		return c.embedded()
	}
	return nil
}

// ownCause returns Cause, unless that is t itself, which is how Java says "none".
// In an embedded Throwable, that reference has become a second decoding of the
// same object. It shares t's stack, as two exceptions in Java never do.
func (t *Throwable) ownCause() *Throwable {
	c := t.Cause
	if c == nil || c == t ||
		len(t.Stack) > 0 && len(c.Stack) > 0 && &t.Stack[0] == &c.Stack[0] && t.Class == c.Class && t.Message == c.Message {
		return nil
	}
	return c
}

// maxConverted bounds NewThrowable's walk, because a Go error may wrap itself.
const maxConverted = 100

// NewThrowable returns err as an exception that Java can read, or nil if err is
// nil. A *Throwable is returned as it is, and a struct that embeds one gives that
// part of itself.
//
// Any other error becomes a java.lang.RuntimeException, or the class that its
// JavaClassName method names, with err.Error() as the message. The error that it
// wraps becomes the cause; of several, the first does, and the others are
// suppressed. At most 100 are converted.
func NewThrowable(err error) *Throwable {
	budget := maxConverted
	return convert(err, &budget)
}

func convert(err error, budget *int) *Throwable {
	switch err := err.(type) { //nolint:errorlint // each level of wrapping is converted on its own
	case *Throwable:
		return err
	case causes:
		return err.list[0]
	}
	if err == nil || *budget == 0 {
		return nil
	}
	*budget--
	t := &Throwable{Class: classRuntimeException, Message: err.Error()}
	if named, ok := err.(interface{ JavaClassName() string }); ok {
		t.Class = named.JavaClassName()
	}
	if outer, ok := err.(embedder); ok && outer.embedded() != nil {
		inner := *outer.embedded()
		inner.Class, inner.Cause = cmp.Or(inner.Class, t.Class), inner.ownCause()
		return &inner
	}
	wrapped := []error{errors.Unwrap(err)}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		wrapped = joined.Unwrap()
	}
	for _, inner := range wrapped {
		if c := convert(inner, budget); t.Cause == nil {
			t.Cause = c
		} else if c != nil {
			t.Suppressed = append(t.Suppressed, c)
		}
	}
	return t
}

// embedder is a *Throwable, or a struct that embeds one.
type embedder interface{ embedded() *Throwable }

// embedded is promoted to the structs that embed t.
func (t *Throwable) embedded() *Throwable { return t }

// Error returns the class and the message, as Java's toString does.
func (t *Throwable) Error() string {
	if t == nil {
		return "<nil>"
	}
	return join(": ", cmp.Or(t.Class, classRuntimeException), t.Message)
}

// shortChain is the most causes that Unwrap follows to see that they end.
const shortChain = 32

// Unwrap returns the cause, or nil. If the causes form a cycle or are very many,
// it returns a stand-in through which errors.Is, errors.As and errors.Unwrap meet
// each of them once.
func (t *Throwable) Unwrap() error {
	if t == nil {
		return nil
	}
	c := t
	for range shortChain {
		if c = c.cause(); c == nil {
			return t.directCause()
		}
	}
	var list []*Throwable
	seen := map[*Throwable]bool{t: true}
	for c := t.cause(); c != nil && !seen[c]; c = c.cause() {
		seen[c] = true
		list = append(list, c)
	}
	return causes{list}
}

// directCause is cause as an error. One from a field may be of a registered type.
func (t *Throwable) directCause() error {
	if c := t.ownCause(); c != nil {
		return c
	}
	if c, ok := t.wrapped().(embedder); ok && c.embedded() == t {
		return nil
	}
	return t.wrapped()
}

// causes stands for the first of its list, and wraps the rest.
type causes struct {
	list []*Throwable
}

func (c causes) Error() string { return c.list[0].Error() }

func (c causes) Is(target error) bool { return target == error(c.list[0]) }

func (c causes) As(target any) bool {
	p, ok := target.(**Throwable)
	if ok {
		*p = c.list[0]
	}
	return ok
}

func (c causes) Unwrap() error {
	if len(c.list) == 1 {
		return nil
	}
	return causes{c.list[1:]}
}

type throwableWire struct {
	header
	SuppressedExceptions List[*Throwable]
	StackTrace           []StackTraceElement
	Cause                *Throwable
	DetailMessage        *string
	Fields               map[string]any `hessian:",rest"`
}

// marshalThrowable and unmarshalThrowable are not methods, which a struct that
// embeds Throwable would inherit, and so lose its own fields.
func marshalThrowable(t *Throwable) (any, error) {
	if slices.Contains(t.Suppressed, nil) {
		return nil, errors.New("a suppressed exception is nil")
	}
	w := throwableWire{header{cmp.Or(t.Class, classRuntimeException)}, t.Suppressed, t.Stack, t.Cause, orNull(t.Message), t.Fields}
	if _, set := t.Fields["target"]; t.Class == classInvocationTarget && !set { // its getCause ignores the field cause
		w.Fields = map[string]any{"target": t.Cause}
		maps.Copy(w.Fields, t.Fields)
	}
	// To Java, null would mean that the exception accepts neither.
	if w.SuppressedExceptions == nil {
		w.SuppressedExceptions = List[*Throwable]{}
	}
	if w.StackTrace == nil {
		w.StackTrace = []StackTraceElement{}
	}
	return w, nil
}

func unmarshalThrowable(t *Throwable, decode func(any) error) error {
	var w throwableWire
	if err := decode(&w); err != nil {
		return err
	}
	*t = Throwable{Class: w.Class, Message: orEmpty(w.DetailMessage)}
	if w.Cause != t {
		t.Cause = w.Cause
	}
	if len(w.Fields) > 0 {
		t.Fields = w.Fields
	}
	if len(w.SuppressedExceptions) > 0 {
		t.Suppressed = w.SuppressedExceptions
	}
	if len(w.StackTrace) > 0 {
		t.Stack = w.StackTrace
	}
	return nil
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

func orEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
