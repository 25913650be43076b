package jsontest

import (
	"reflect"
	"time"
)

//go:generate go run ../../../cmd/taut gen

// These types have generated code. They are part of the zoo, so all random tests meet it.

// Record is the kind of value that a service exchanges.
//
//taut:generate json
type Record = RecordWith[struct {
	City  string `json:"city"`
	Lines []int  `json:"lines"`
}]

// RecordWith has no generated code for any other Home than that of [Record].
type RecordWith[Home any] struct {
	ID      int64     `json:"id"`
	Name    string    `json:"name"`
	Email   *string   `json:"email,omitempty"`
	Score   float64   `json:"score"`
	Active  bool      `json:"active"`
	Tags    []string  `json:"tags"`
	Token   []byte    `json:"token"`
	Created time.Time `json:"created"`
	Home    *Home     `json:"home"`
}

// Node holds itself in each way that generated code follows.
//
//taut:generate json
type Node struct {
	Name string  `json:",omitempty"`
	Kids []Node  `json:",omitempty"`
	Refs []*Node `json:",omitzero"`
	Next *Node
}

// Shapes has the kinds and options that [Record] lacks.
//
//taut:generate json
type Shapes struct {
	Small int8 `json:"s,omitempty"`
	*Extra
	Count   uint32           `json:"count,string"`
	Ratio   float32          `json:"a_key_of_more_than_16_bytes,omitzero"`
	Points  [][2]float64     `json:"été"`
	Pair    [2]*Node         `json:"a_key_that_is_too_long_to_be_compared_in_words"`
	Labels  map[string]Label `json:",omitempty"`
	Any     any              `json:",omitzero"`
	Updated time.Time        `json:",omitzero"`
}

// Extra is embedded by pointer.
type Extra struct {
	Size  uint64 `json:"<size>"`
	Flags []bool
}

// Ring holds itself by an embedded pointer alone. It is not in the zoo.
//
//taut:generate json
type Ring struct{ *Link }

// Link is a part of [Ring].
type Link struct{ Next [1]Ring }

// Declared has the types of a file from [Gen.Declarations], if one was added to
// this package. [Gen.Type] then returns only those.
var Declared struct{ Ordinary, Odd []reflect.Type }
