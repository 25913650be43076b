package hessiantest

import (
	"fmt"
	"math"
	"reflect"
	"time"
)

// Diff describes the first difference between two Go values, which may have cycles.
// It is [reflect.DeepEqual], except that NaN equals NaN and times are compared as instants.
func Diff(got, want any) error { return new(comparison).run(got, want) }

// DiffShared is [Diff], and also wants the same maps, lists and pointers to structs to be shared.
func DiffShared(got, want any) error {
	return (&comparison{partners: map[side]identity{}}).run(got, want)
}

// DiffLoose is [Diff] but for what encoding an any and decoding it again may change: the
// types of maps and lists, with them those of short and float items, and the zero time, which becomes nil.
func DiffLoose(got, want any) error { return (&comparison{loose: true}).run(got, want) }

type identity struct {
	address uintptr
	length  int
	typ     reflect.Type
	isItem  bool // a slice is written apart for fields, and for lists and maps
}

type side struct {
	identity
	isGot bool
}

type comparison struct {
	loose    bool
	isItem   bool // the values at hand stand in a list or map
	seen     map[[2]identity]bool
	partners map[side]identity
}

func (c *comparison) run(got, want any) error {
	c.seen = map[[2]identity]bool{}
	return c.diff(reflect.ValueOf(got), reflect.ValueOf(want))
}

func (c *comparison) identityOf(v reflect.Value) identity {
	id := identity{address: v.Pointer(), typ: v.Type()}
	if v.Kind() == reflect.Slice {
		id.length, id.isItem = v.Len(), c.isItem
	}
	return id
}

// describe does not print containers, since fmt never leaves a cycle.
func describe(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Slice, reflect.Map:
		return fmt.Sprintf("%v (length %d, nil %t)", v.Type(), v.Len(), v.IsNil())
	case reflect.Pointer:
		return fmt.Sprintf("%v (nil %t)", v.Type(), v.IsNil())
	case reflect.Struct, reflect.Array:
		if v.Type() != timeType {
			return v.Type().String()
		}
	}
	return fmt.Sprintf("%v(%.200q)", v.Type(), fmt.Sprint(v))
}

func (c *comparison) unwrap(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if c.loose && v.IsValid() && v.Type() == timeType && v.Interface().(time.Time).IsZero() {
		return reflect.Value{}
	}
	if c.loose && v.Kind() == reflect.Int16 {
		return reflect.ValueOf(int32(v.Int()))
	}
	if c.loose && v.Kind() == reflect.Float32 {
		return reflect.ValueOf(model(v, true))
	}
	return v
}

func (c *comparison) diff(got, want reflect.Value) error {
	got, want = c.unwrap(got), c.unwrap(want)
	same := got.Kind() == want.Kind() && (c.loose || !got.IsValid() || got.Type() == want.Type())
	switch kind := got.Kind(); {
	case !same || kind == reflect.Invalid:
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		if same = got.IsNil() == want.IsNil() && (kind == reflect.Pointer || got.Len() == want.Len()); same && !got.IsNil() {
			return c.diffReferents(got, want)
		}
	case got.Type() == timeType:
		same = want.Type() == timeType && got.Interface().(time.Time).Equal(want.Interface().(time.Time))
	case kind == reflect.Struct || kind == reflect.Array:
		if same = got.Type() == want.Type(); same {
			return c.diffParts(got, want)
		}
	default:
		same = got.Equal(want) || got.CanFloat() && math.IsNaN(got.Float()) && math.IsNaN(want.Float())
	}
	if !same {
		return fmt.Errorf(": got %s, want %s", describe(got), describe(want))
	}
	return nil
}

// hasIdentity reports whether v stands for something that Hessian can refer to.
func hasIdentity(v reflect.Value) bool {
	switch elem := v.Type().Elem(); v.Kind() {
	case reflect.Pointer:
		return elem.Kind() == reflect.Struct && elem != timeType && elem.Size() > 0
	case reflect.Slice:
		return v.Len() > 0 && elem.Kind() != reflect.Uint8 && elem.Kind() != reflect.Int8
	}
	return true
}

func (c *comparison) diffReferents(got, want reflect.Value) error {
	g, w := c.identityOf(got), c.identityOf(want)
	if c.seen[[2]identity{g, w}] {
		return nil
	}
	c.seen[[2]identity{g, w}] = true
	if c.partners != nil && hasIdentity(got) {
		_, gotShared := c.partners[side{g, true}]
		_, wantShared := c.partners[side{w, false}]
		if gotShared || wantShared {
			return fmt.Errorf(": %v was met before: got %t, want %t, and not at the same place", got.Type(), gotShared, wantShared)
		}
		c.partners[side{g, true}], c.partners[side{w, false}] = w, g
	}
	return c.diffParts(got, want)
}

// erases reports whether a slice that t holds is written as a plain list.
func erases(t reflect.Type) bool {
	return t.Kind() != reflect.Struct && t != reflect.TypeFor[[]any]() && t != reflect.TypeFor[map[any]any]()
}

func (c *comparison) diffParts(got, want reflect.Value) error {
	if got.Kind() == reflect.Pointer {
		return c.diff(got.Elem(), want.Elem())
	}
	outer := c.isItem
	defer func() { c.isItem = outer }()
	switch c.isItem = erases(got.Type()); got.Kind() {
	case reflect.Struct:
		for i := range got.NumField() {
			if err := c.diff(got.Field(i), want.Field(i)); err != nil {
				return fmt.Errorf(".%s%w", got.Type().Field(i).Name, err)
			}
		}
	case reflect.Map:
		return c.diffMaps(got, want)
	default:
		for i := range got.Len() {
			if err := c.diff(got.Index(i), want.Index(i)); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	}
	return nil
}

// diffMaps leaves out the entries whose keys are pointers or NaN, which cannot be looked up.
func (c *comparison) diffMaps(got, want reflect.Value) error {
	keyOf := func(key reflect.Value) (any, bool) {
		if key = c.unwrap(key); !key.IsValid() {
			return nil, true
		}
		return key.Interface(), key.Kind() != reflect.Pointer && key.Equal(key)
	}
	entries := map[any]reflect.Value{}
	for key, value := range got.Seq2() {
		k, _ := keyOf(key)
		entries[k] = value
	}
	for key, value := range want.Seq2() {
		k, findable := keyOf(key)
		if !findable {
			continue
		}
		other, found := entries[k]
		if !found {
			return fmt.Errorf(": key %#v is missing", k)
		}
		if err := c.diff(other, value); err != nil {
			return fmt.Errorf("[%#v]%w", k, err)
		}
	}
	return nil
}
