package model

import (
	"reflect"
	"time"
)

// Of returns the model of t.
func Of(t reflect.Type) Type { return reflected{t} }

// Reflect is the inverse of [Of].
func Reflect(t Type) reflect.Type { return t.(reflected).t }

type reflected struct{ t reflect.Type }

func (r reflected) Kind() reflect.Kind      { return r.t.Kind() }
func (r reflected) IsNamed() bool           { return r.t.Name() != "" }
func (r reflected) Elem() Type              { return Of(r.t.Elem()) }
func (r reflected) Key() Type               { return Of(r.t.Key()) }
func (r reflected) Len() int                { return r.t.Len() }
func (r reflected) String() string          { return r.t.String() }
func (r reflected) PointerMethods() Methods { return Of(reflect.PointerTo(r.t)).Methods() }

func (r reflected) Known() Known {
	switch t, timeType := r.t, reflect.TypeFor[time.Time](); {
	case t == timeType:
		return Time
	case t.Kind() == reflect.Struct && t.ConvertibleTo(timeType):
		return LikeTime
	case t.Name() == "Number" && t.PkgPath() == "encoding/json":
		return Number
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return Any
	}
	return Ordinary
}

func (r reflected) Fields() []Field {
	fields := make([]Field, r.t.NumField())
	for i := range fields {
		f := r.t.Field(i)
		fields[i] = Field{Owner: r, Type: Of(f.Type), Name: f.Name, Tag: f.Tag, Index: i, Embedded: f.Anonymous, Exported: f.IsExported(), Offset: int(f.Offset)}
	}
	return fields
}

func (r reflected) Methods() (methods Methods) {
	for _, s := range Signatures {
		if r.t.NumMethod() > 0 && s.isOn(r.t) {
			methods |= s.Method
		}
	}
	return methods
}
