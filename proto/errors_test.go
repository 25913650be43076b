package proto_test

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// mentions reports whether err's text has each of the words, in order.
func mentions(err error, words ...string) bool {
	return errors.Is(err, proto.Error) && regexp.MustCompile(`\b`+strings.Join(words, `\b.*\b`)+`\b`).MatchString(err.Error())
}

func TestDecodingErrorsSayWhere(t *testing.T) {
	head := delimited(3, bytes.Repeat([]byte("a"), 100))
	for _, c := range []struct {
		field  []byte // of a Record
		phrase string
		path   []string
	}{
		{delimited(4, delimited(2, []byte("\xff"))), "invalid UTF-8", []string{"records", "home", "text"}},
		{delimited(10, delimited(2, []byte("\xff"))), "invalid UTF-8", []string{"records", "leaf", "text"}},
		{delimited(12, delimited(1, []byte("\xff"))), "invalid UTF-8", []string{"records", "labels"}},
		{delimited(7, unhex("08 80")), "invalid wire-format", []string{"records", "leaves", "id"}},
		{delimited(6, unhex("80")), "invalid wire-format", []string{"records", "scores"}},
		{delimited(11, delimited(4)), "recursion depth", []string{"records", "record"}},
	} {
		input := slices.Concat(head, delimited(1, c.field), head)
		err := proto.UnmarshalOptions{RecursionLimit: 3}.Unmarshal(input, new(pb3.Batch))
		clear(input)
		located := false
		for offset := len(head) + 2; offset <= len(input)-len(head); offset++ {
			located = located || mentions(err, strconv.Itoa(offset))
		}
		if !mentions(err, c.phrase) || !mentions(err, c.path...) || !located {
			t.Errorf("%x: error %q, want %q with the path %v and an offset in that field", c.field, err, c.phrase, c.path)
		}
	}
}

func TestCutOffElementIsLocated(t *testing.T) {
	for _, unit := range [][]byte{delimited(1, unhex("0801")), delimited(2, unhex("0801")), delimited(3, []byte("ab"))} {
		input := bytes.Repeat(unit, 26)[:103]
		if err := proto.Unmarshal(input, new(pb3.Batch)); !mentions(err, "invalid wire-format") || !mentions(err, "10[0-3]") {
			t.Errorf("%x, repeated: error %q, want the offset of the element at 100", unit, err)
		}
	}
}

func TestEncodingErrorsSayWhere(t *testing.T) {
	for path, r := range map[string]*pb3.Record{
		"records home text": {Home: &pb3.Leaf{Text: "\xff"}},
		"records leaf text": {Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{Text: "\xff"}}},
		"records tags":      {Tags: []string{"", "\xff"}},
		"records labels":    {Labels: map[string]string{"": "\xff"}},
	} {
		_, err := proto.Marshal(&pb3.Batch{Records: []*pb3.Record{testpb.Record(0), r, testpb.Record(1)}})
		if !mentions(err, "invalid UTF-8") || !mentions(err, strings.Fields(path)...) {
			t.Errorf("error %q, want invalid UTF-8 with the path %s", err, path)
		}
	}
}
