package java_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

func TestOwnCauseIsNone(t *testing.T) {
	self := &hessian.Object{Class: "t.Failure"}
	self.Fields = fields{"cause": self, "detailMessage": "no", "stackTrace": []java.StackTraceElement{{Class: "t.A"}}}
	data := must(hessian.Marshal(self))
	var (
		asError  error
		asAny    any
		value    java.Throwable
		embedded orderException
	)
	for _, target := range []any{&asError, &asAny, &value, &embedded} {
		if err := hessian.Unmarshal(data, target); err != nil {
			t.Fatalf("%T: %v", target, err)
		}
	}
	for i, err := range []error{asError, asAny.(error), &value, &embedded} {
		if err.Error() != "t.Failure: no" || errors.Unwrap(err) != nil {
			t.Errorf("target %d: got %v, caused by %v", i, err, errors.Unwrap(err))
		}
	}
}

func TestCauses(t *testing.T) {
	for _, length := range []int{1, 2, 3, 32, 33, 34, 1000} {
		for _, loopTo := range []int{-1, 0, length / 2, length - 1} {
			chain := make([]java.Throwable, length)
			for i := range length - 1 {
				chain[i].Cause = &chain[i+1]
			}
			if loopTo >= 0 {
				chain[length-1].Cause = &chain[loopTo]
			}
			met := 0
			for err := error(&chain[0]); err != nil && met <= length; err = errors.Unwrap(err) {
				var found *java.Throwable
				if !errors.As(err, &found) || found != &chain[met] || java.NewThrowable(err) != found {
					t.Fatalf("%d causes, back to %d: number %d is wrong", length, loopTo, met)
				}
				met++
			}
			var other *hessian.Error
			if met != length || !errors.Is(&chain[0], &chain[length-1]) || errors.Is(&chain[0], io.EOF) || errors.As(&chain[0], &other) {
				t.Errorf("%d causes, back to %d: met %d, or matched wrongly", length, loopTo, met)
			}
		}
	}
}

func TestTrace(t *testing.T) {
	streams := goldentest.Load(t, goldenDir, "lite4")
	for name, want := range map[string]string{
		"full-exception": `interop.OrderException: out of stock
	at shop.Orders.place(Orders.java:42)
	at shop.Native.call(Native Method)
	Suppressed: java.lang.IllegalArgumentException: closing
Caused by: java.io.IOException: disk
`,
		"cyclic-exception": `java.lang.RuntimeException: first
Caused by: java.lang.RuntimeException: second
Caused by: [CIRCULAR REFERENCE: java.lang.RuntimeException: first]
`,
	} {
		var got *java.Throwable
		if err := hessian.Unmarshal(streams[name], &got); err != nil || got.Trace() != want {
			t.Errorf("%s: %v\n%s", name, err, got.Trace())
		}
	}

	var long *java.Throwable
	stack := make([]java.StackTraceElement, 5000)
	for i := range 5000 {
		long = &java.Throwable{Message: fmt.Sprint(i), Cause: long, Stack: stack}
	}
	if trace := long.Trace(); len(trace) > 2<<20 || !strings.HasSuffix(trace, "...\n") {
		t.Errorf("a shared stack makes a trace of %d bytes", len(trace))
	}
}

// ownWrapper is an error that wraps itself, twice.
type ownWrapper struct{}

func (ownWrapper) Error() string         { return "again" }
func (ownWrapper) JavaClassName() string { return "java.lang.IllegalStateException" }
func (e ownWrapper) Unwrap() []error     { return []error{e, e} }

func TestNewThrowable(t *testing.T) {
	if got := java.NewThrowable(nil); got != nil {
		t.Errorf("nil gives %v", got)
	}
	remote := &java.Throwable{Class: "java.io.IOException"}
	got := java.NewThrowable(errors.Join(fmt.Errorf("calling: %w", remote), io.EOF))
	if got.Cause.Message != "calling: java.io.IOException" || got.Cause.Cause != remote ||
		len(got.Suppressed) != 1 || got.Suppressed[0].Error() != "java.lang.RuntimeException: EOF" {
		t.Errorf("got\n%s", got.Trace())
	}
	if got := java.NewThrowable(&orderException{Throwable: *remote}); got.Error() != remote.Error() {
		t.Errorf("an embedded Throwable gives %v", got)
	}
	if trace := java.NewThrowable(ownWrapper{}).Trace(); strings.Count(trace, "IllegalStateException: again") != 100 {
		t.Errorf("got\n%s", trace)
	}
}
