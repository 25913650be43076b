package tautdubbo

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
)

// A response starts with its form: one of these, plus withAttachments if they end it.
const (
	formException int32 = iota
	formValue
	formNull
	withAttachments
)

func writeResponse(w *encode.Message, p impl.DubboPackage) error {
	response := impl.EnsureResponsePayload(p.Body)
	switch {
	case p.Header.ResponseStatus != impl.Response_OK:
		if response.Exception != nil {
			return w.Encode(validText(response.Exception.Error()))
		}
		return w.Encode(response.RspObj)
	case p.IsHeartBeat():
		return w.Encode(nil)
	}
	err := writeResult(w, response)
	if err == nil {
		return nil
	}
	// dubbo-go would only log the error, and leave the caller to time out.
	message := "tautdubbo: cannot encode the response: " + err.Error()
	if response.Exception != nil {
		message = response.Exception.Error()
	}
	w.Restart()
	return writeResult(w, &impl.ResponsePayload{Exception: &java.Throwable{Message: validText(message)}})
}

func writeResult(w *encode.Message, response *impl.ResponsePayload) error {
	form, value := formValue, response.RspObj
	if response.Exception != nil {
		form, value = formException, toJava(response.Exception)
	} else if value == nil {
		form = formNull
	}
	var extra int32
	if version, _ := response.Attachments[impl.DUBBO_VERSION_KEY].(string); readsAttachments(version) {
		extra = withAttachments
	}

	if err := w.Encode(form + extra); err != nil {
		return err
	}
	if form != formNull {
		if err := w.Encode(value); err != nil {
			return err
		}
	}
	if extra != 0 {
		if err := w.Undeclared(response.Attachments); err != nil {
			return fmt.Errorf("attachments: %w", err)
		}
	}
	// dubbo-go ends every response with a spare null, and so its peers have always had one.
	return w.Encode(nil)
}

// readsAttachments reports whether a caller with this protocol version expects attachments in
// a response. Dubbo 2.0.10 to 2.6.2 sent their release's number instead, and expect none.
func readsAttachments(version string) bool {
	if version == impl.DEFAULT_DUBBO_PROTOCOL_VERSION {
		return true
	}
	var v []int
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return false
		}
		v = append(v, n)
	}
	from := func(first ...int) bool { return slices.Compare(v, first) >= 0 }
	return len(v) >= 3 && from(2, 0, 2) && (!from(2, 0, 10) || from(2, 6, 3))
}

// readResponse decodes body into the caller's reply. A fault becomes the error of this call,
// because an error from Unmarshal would close the connection.
func readResponse(body []byte, p *impl.DubboPackage) {
	response := impl.EnsureResponsePayload(p.Body)
	p.SetBody(response)
	r := decode.OpenMessage(body)
	if err := readResult(&r, response); err != nil {
		response.Exception = fmt.Errorf("tautdubbo: cannot decode the response: %w", err)
	}
	r.Close()
}

func readResult(r *decode.Message, response *impl.ResponsePayload) error {
	form, err := r.Int()
	if err != nil {
		return err
	}
	if form < 0 || form >= 2*withAttachments {
		return fmt.Errorf("unknown form %d", form)
	}
	switch form % withAttachments {
	case formException:
		var e exception
		err = r.Decode(&e)
		response.Exception = e.toGo()
	case formValue:
		if response.RspObj == nil {
			err = r.Skip()
		} else {
			err = fillReply(response.RspObj, r.Decode)
		}
	}
	if err == nil && form >= withAttachments {
		response.Attachments, err = readAttachments(r)
	}
	return err
}

// fillReply assigns the result to reply once it is whole. The forking cluster gives one reply
// to several providers, so the caller may be reading it, and another connection filling it.
func fillReply(reply any, decode func(target any) error) error {
	target := reflect.ValueOf(reply)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return decode(reply) // which words the error
	}
	result := reflect.New(target.Type().Elem())
	err := decode(result.Interface())
	if err == nil {
		target.Elem().Set(result.Elem())
	}
	return err
}
