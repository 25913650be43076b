package testpb

import (
	"strconv"

	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

// Record returns the ith of a series of small records.
func Record(i int) *pb3.Record {
	text := "record number " + strconv.Itoa(i)
	r := &pb3.Record{
		Id: int64(i), Name: text, Token: []byte(text), Home: &pb3.Leaf{Id: 1, Text: text},
		Tags: []string{"é", text}, Scores: []int64{1, -2, 300}, Leaves: []*pb3.Leaf{{Text: text}, {Id: 2}},
		Rank: new(int32(i)), Labels: map[string]string{text: "label"},
	}
	switch i % 3 {
	case 0:
		r.Value = &pb3.Record_Record{Record: &pb3.Record{Name: text, Value: &pb3.Record_Text{Text: text}}}
	case 1:
		r.Value = &pb3.Record_Leaf{Leaf: &pb3.Leaf{Text: text}}
	default:
		r.Value = &pb3.Record_Text{Text: text}
	}
	return r
}

// Batch returns the first n of those records.
func Batch(n int) *pb3.Batch {
	b := new(pb3.Batch)
	for i := range n {
		b.Records = append(b.Records, Record(i))
	}
	return b
}
