package main

import (
	"encoding/json"
	"slices"

	"google.golang.org/protobuf/proto"

	jsoncorpus "github.com/taut/taut/bench/jsonsuite/corpus"
	protocorpus "github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/bench/protosuite/pb/plainpb"
)

// The requests are two cases of the codecs' benchmarks, with lists of another length.
var (
	records = find(jsoncorpus.Cases(), func(c jsoncorpus.Case) bool { return c.Name == "records" })
	series  = find(protocorpus.Cases(), func(c protocorpus.Case) bool { return c.Name == "series" })
)

func find[T any](list []T, is func(T) bool) T { return list[slices.IndexFunc(list, is)] }

func jsonRequest(size int) ([]byte, error) {
	var page struct {
		Items []json.RawMessage `json:"items"`
		Total int               `json:"total"`
		Next  *string           `json:"next"`
	}
	text, err := records.Load()
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &page); err != nil {
		return nil, err
	}
	page.Items, page.Next = fill(page.Items, size, func(item json.RawMessage) int { return len(item) }), nil
	return json.Marshal(page)
}

func protoRequest(size int) ([]byte, error) {
	var batch plainpb.SeriesBatch
	data, err := series.Load()
	if err != nil {
		return nil, err
	}
	if err := proto.Unmarshal(data, &batch); err != nil {
		return nil, err
	}
	batch.Series = fill(batch.Series, size, func(s *plainpb.Series) int { return proto.Size(s) })
	return proto.Marshal(&batch)
}

// fill takes the items that fit in size, in turn and round again.
func fill[T any](items []T, size int, sizeOf func(T) int) (taken []T) {
	for before := -1; len(taken) > before; {
		before = len(taken)
		for _, item := range items {
			if sizeOf(item) <= size {
				taken, size = append(taken, item), size-sizeOf(item)
			}
		}
	}
	return taken
}
