package hessian_test

import (
	"bytes"
	"errors"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
)

// upper is written as a string in capitals, and read from a string or a number.
type upper struct{ Text string }

func (u upper) MarshalHessian() (any, error) { return strings.ToUpper(u.Text), nil }

func (u *upper) UnmarshalHessian(decode func(any) error) error {
	var n int64
	if decode(&n) == nil {
		u.Text = strconv.FormatInt(n, 10)
		return nil
	}
	err := decode(&u.Text)
	u.Text = strings.ToLower(u.Text)
	return err
}

// cents is written as an object.
type cents struct{ N int64 }

type centsWire struct{ Value string }

func (centsWire) JavaClassName() string { return "t.Cents" }

func (c *cents) MarshalHessian() (any, error) { return centsWire{strconv.FormatInt(c.N, 10)}, nil }

func (c *cents) UnmarshalHessian(decode func(any) error) (err error) {
	var w centsWire
	if err = decode(&w); err == nil {
		c.N, err = strconv.ParseInt(w.Value, 10, 64)
	}
	return err
}

// marshalFunc and hook let a test supply the methods.
type marshalFunc func() (any, error)

func (f marshalFunc) MarshalHessian() (any, error) { return f() }

type hook struct{ Got any }

var onUnmarshal func(h *hook, decode func(any) error) error

func (h *hook) UnmarshalHessian(decode func(any) error) error { return onUnmarshal(h, decode) }

var errCustom = errors.New("refused by the test")

func init() { hessian.Register[cents]("t.Cents") }

func TestCustomTypesInEveryPlace(t *testing.T) {
	checkBoth(t, upper{"a"}, wire("A"))
	checkBoth(t, &upper{"a"}, wire("A"))
	checkBoth(t, map[upper]upper{{"k"}: {"v"}}, wire(mapOf("K", "V")))
	checkDecode(t, wire(listOf("A", 5, nil)), []upper{{"a"}, {"5"}, {}})

	o := objectOf("t.Cents", "value", "5")
	checkBoth(t, cents{5}, wire(o))
	checkBoth(t, box[cents]{cents{5}}, wire(objectOf("t.Box", "v", o)))
	checkBoth(t, map[string]cents{"k": {5}}, wire(mapOf("k", o)))
	checkBoth[any](t, &cents{5}, wire(o))
	checkBoth(t, box[*cents]{}, wire(objectOf("t.Box", "v", nil)))
	checkEncode(t, (*upper)(nil), []byte("N"))
	checkEncode(t, marshalFunc(func() (any, error) { return nil, nil }), []byte("N"))
	checkEncode(t, marshalFunc(func() (any, error) { return upper{"a"}, nil }), wire("A"))
}

func TestPointersToCustomTypesAreShared(t *testing.T) {
	c, o := &cents{5}, objectOf("t.Cents", "value", "5")
	checkBoth(t, []any{c, c}, wire(listOf(o, o)))
	checkShared(t, wire(listOf(o, o)), []*cents{c, c})
	checkDecode(t, wire(listOf(o, o)), []cents{{5}, {5}})

	// A string takes no number, so nothing can refer to it.
	u, p, op := &upper{"a"}, &point{1}, objectOf("t.P", "x", 1)
	checkEncode(t, []any{u, p, u, p}, wire(listOf("A", op, "A", op)))

	// What a method returns may itself have been written before.
	same := new(marshalFunc(func() (any, error) { return p, nil }))
	other := objectOf("t.P", "x", 2)
	checkEncode(t, []any{p, same, &point{2}, same}, wire(listOf(op, op, other, op)))
}

// The address of a value that a method made may be used again once it is garbage.
func TestTemporaryValuesAreNotTakenForEachOther(t *testing.T) {
	var values, want []any
	for i := range 200 {
		values = append(values, marshalFunc(func() (any, error) {
			if i%50 == 0 {
				runtime.GC()
			}
			return &node{Name: strconv.Itoa(i)}, nil
		}))
		want = append(want, &node{Name: strconv.Itoa(i)})
	}
	checkShared(t, marshaled(t, values), want)
}

func TestErrorsOfCustomTypes(t *testing.T) {
	failing := box[[]any]{[]any{1, marshalFunc(func() (any, error) { return nil, errCustom })}}
	checkUnencodable(t, failing, "v[1]")
	_, marshalErr := hessian.Marshal(failing)

	onUnmarshal = func(*hook, func(any) error) error { return errCustom }
	data := wire(objectOf("t.Box", "v", listOf(nil, 1)))
	checkRefused[box[[]hook]](t, data, "v[1]")
	for _, err := range []error{marshalErr, hessian.Unmarshal(data, new(box[[]hook]))} {
		if !errors.Is(err, errCustom) {
			t.Errorf("%v does not wrap the method's error", err)
		}
	}
	checkRefused[[]cents](t, wire(listOf(objectOf("t.Cents", "value", true))), "[0].value")

	var endless marshalFunc
	endless = func() (any, error) { return endless, nil }
	if _, err := hessian.Marshal(endless); err == nil {
		t.Error("a method that returns its receiver was accepted")
	}
}

func TestTablesSurviveWhateverAMethodDoes(t *testing.T) {
	inner := objectOf("t.P", "x", 1)
	value := typedList("t.Inner", inner, typedList("[long", 2), "text")
	data := wire(objectOf("t.All", "hook", value, "after", listOf(inner, objectOf("t.P", "x", 3), typedList("[long", 4), objectOf("t.Suit", "name", "A"))))
	type all struct {
		Hook  hook
		After []any
	}
	for name, method := range map[string]func(decode func(any) error) error{
		"nothing": func(func(any) error) error { return nil },
		"once":    func(decode func(any) error) error { return decode(new(any)) },
		"twice":   func(decode func(any) error) error { return errors.Join(decode(new([]any)), decode(new([3]any))) },
		"a failure halfway": func(decode func(any) error) error {
			_ = decode(new([]*point))
			return nil
		},
		"a failure, then a success": func(decode func(any) error) error {
			_ = decode(new([]*point))
			return decode(new([]any))
		},
		"a success, then a failure": func(decode func(any) error) error {
			err := decode(new([]any))
			_ = decode(new([]*point))
			return err
		},
		"bad targets": func(decode func(any) error) error {
			if decode(nil) == nil || decode(1) == nil || decode((*any)(nil)) == nil || decode(new(chan int)) == nil {
				return errCustom
			}
			return nil
		},
		"other calls": func(decode func(any) error) error {
			b, err := hessian.Marshal(accounts(3))
			return errors.Join(err, hessian.Unmarshal(b, new(any)), decode(new(any)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onUnmarshal = func(_ *hook, decode func(any) error) error { return method(decode) }
			checkDecode(t, data, all{After: []any{&point{1}, &point{3}, []int64{4}, suit("A")}})
		})
	}
}

func TestFailedAttemptLeavesNoHalfValue(t *testing.T) {
	onUnmarshal = func(_ *hook, decode func(any) error) error {
		_ = decode(new([]int32))
		return nil
	}
	type all struct {
		Hook  hook
		Again []int32
	}
	mixed := listOf(1, "two")
	checkRefused[all](t, wire(objectOf("t.All", "hook", mixed, "again", mixed)), "again[1]")
}

// The inner node is finished by the attempt, but leads to the outer one, which fails.
func TestFailedAttemptLeavesNothingThatLeadsToIt(t *testing.T) {
	outer := objectOf("t.Node", "next", nil, "kids", nil, "name", 1)
	inner := objectOf("t.Node", "next", outer, "kids", nil, "name", "inner")
	kids := listOf(inner)
	outer.Values[0], outer.Values[1] = inner, kids
	type later struct {
		Hook  hook
		Inner *node
		Kids  []*node
	}
	onUnmarshal = func(_ *hook, decode func(any) error) error {
		_ = decode(new(*node))
		return nil
	}
	checkRefused[later](t, wire(objectOf("t.A", "hook", outer, "inner", inner)), "inner.next.name")
	checkRefused[later](t, wire(objectOf("t.A", "hook", outer, "kids", kids)), "kids[0].next.name")
	checkRefused[later](t, wire(objectOf("t.A", "skipped", outer, "hook", outer, "inner", inner)), "inner.next.name")

	onUnmarshal = func(_ *hook, decode func(any) error) error {
		_ = decode(new(*node))
		return decode(new(struct{ Next *node }))
	}
	checkRefused[hook](t, wire(outer), "next.next.name")

	// What was built around the attempt is still shared.
	onUnmarshal = func(_ *hook, decode func(any) error) error {
		_ = decode(new(*node))
		return nil
	}
	type around struct {
		Before, After *point
		Hook          hook
	}
	o, p := objectOf("t.P", "x", 1), &point{1}
	checkShared(t, wire(objectOf("t.A", "before", o, "hook", outer, "after", o)), around{Before: p, After: p})
}

func TestMethodCannotHideBadSyntax(t *testing.T) {
	onUnmarshal = func(_ *hook, decode func(any) error) error {
		_ = decode(new(any))
		return nil
	}
	for _, bad := range []string{"7a 91", "79 40", "51 95", "60"} {
		if hessian.Unmarshal(fromHex(bad), new(hook)) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestDecodeIsDeadOnceTheMethodReturns(t *testing.T) {
	var kept func(any) error
	onUnmarshal = func(_ *hook, decode func(any) error) error {
		kept = decode
		return nil
	}
	must(t, hessian.Unmarshal(wire("first"), new(hook)))
	if kept(new(any)) == nil {
		t.Error("decode worked after Unmarshal had returned")
	}
}

func TestCallsAfterAPanicInAMethod(t *testing.T) {
	onUnmarshal = func(*hook, func(any) error) error { panic(errCustom) }
	p := &point{1}
	for _, call := range []func(){
		func() {
			_, _ = hessian.Marshal([]any{p, []int32{1}, marshalFunc(func() (any, error) { panic(errCustom) })})
		},
		func() { _ = hessian.Unmarshal(wire(listOf(objectOf("t.Other", "y", 1))), new([]hook)) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Error("the panic was swallowed")
				}
			}()
			call()
		}()
		checkBoth(t, []any{p, []int32{1}}, wire(listOf(objectOf("t.P", "x", 1), typedList("[int", 1))))
	}
}

type panicsWhenEncoded struct{}

func (panicsWhenEncoded) MarshalHessian() (any, error) { panic("no encoding") }

func TestEncoderNeedsResetAfterAPanic(t *testing.T) {
	e := hessian.NewEncoder(new(bytes.Buffer))
	must(t, e.Encode(&point{1}))
	func() {
		defer func() { _ = recover() }()
		_ = e.Encode([]any{&point{2}, panicsWhenEncoded{}})
	}()
	if e.Encode(&point{3}) == nil {
		t.Error("the stream went on with half-written tables")
	}
	e.Reset(new(bytes.Buffer))
	must(t, e.Encode(&point{4}))
}
