package tautdubbo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/hessian2"
	"github.com/apache/dubbo-go-hessian2/java_exception"

	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
)

// toJava returns the value that is thrown at the caller for a provider's error.
func toJava(err error) any {
	switch e := err.(type) { //nolint:errorlint // a wrapper's own message must reach the caller
	case *hessian2.GenericException:
		return java_exception.NewDubboGenericException(e.ExceptionClass, e.ExceptionMessage)
	case hessian2.GenericException:
		return toJava(&e)
	}
	if isException(err) {
		return err
	}
	if reason, ok := strings.CutPrefix(err.Error(), refusalPrefix); ok {
		return &java.Throwable{Class: "java.lang.IllegalArgumentException", Message: refusalMark + reason}
	}
	return java.NewThrowable(err)
}

// isException reports whether err, written as it is, makes a Java exception.
func isException(err error) bool {
	pl := plan.Current().Of(err)
	if pl.Encode == plan.Pointer {
		pl = pl.Elem
	}
	hasMessage := pl.Encode == plan.Struct && slices.Contains(pl.Class.Fields, "detailMessage")
	return (hasMessage || pl.Encode == plan.Custom) && plan.DeclaredClass(pl.Type) != ""
}

// validText makes a message fit to be a Java string.
func validText(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

// An exception receives whatever a provider threw.
type exception struct{ value any }

// UnmarshalHessian tries an error first, as which more classes are known for Throwables.
func (e *exception) UnmarshalHessian(decode func(any) error) error {
	var err error
	if decode(&err) == nil {
		e.value = err
		return nil
	}
	return decode(&e.value)
}

// genericClasses are those of the exception in which a generic call's provider wraps its own.
var genericClasses = []string{"org.apache.dubbo.rpc.service.GenericException", "com.alibaba.dubbo.rpc.service.GenericException"}

// toGo returns the exception as the consumer's error, which is never nil.
func (e *exception) toGo() error {
	switch v := e.value.(type) {
	case *java.Throwable:
		if !slices.Contains(genericClasses, v.Class) {
			return v
		}
		class, _ := v.Fields["exceptionClass"].(string)
		message, _ := v.Fields["exceptionMessage"].(string)
		return &hessian2.GenericException{ExceptionClass: class, ExceptionMessage: message}
	case error:
		return v
	case string:
		return &java.Throwable{Class: "java.lang.Exception", Message: v}
	case nil:
		return errors.New("tautdubbo: the provider threw null")
	}
	// Printing the value would not end if it refers to itself.
	return fmt.Errorf("tautdubbo: the provider threw a %T, which is not an error", e.value)
}
