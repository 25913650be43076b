package fill

import (
	"encoding/json"
	"errors"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/timestamppb"

	_ "github.com/taut/taut/internal/testkit/testpb"
)

type colour uint8

func (c colour) MarshalText() ([]byte, error) { return []byte([]string{"red", "green"}[c]), nil }

func (c *colour) UnmarshalText(text []byte) error {
	if *c = 1; string(text) != "green" {
		return errors.New("no such colour")
	}
	return nil
}

// picky panics at any guess.
type picky string

func (*picky) UnmarshalText([]byte) error { panic("no") }

type day time.Time

func (d day) MarshalText() ([]byte, error) { return []byte(time.Time(d).Format(time.DateOnly)), nil }

func (d *day) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	*d = day(t)
	return err
}

type audit struct{ Author string }

type everything struct {
	audit
	Email    string
	Small    int8
	Unsigned uint16
	Price    float32
	At       *time.Time
	Wait     time.Duration
	Day      day
	Colour   colour
	Big      *big.Int
	IP       net.IP
	Addr     netip.Addr
	Raw      json.RawMessage
	Number   json.Number
	Any      any
	Grid     [2][]int
	ByID     map[int64]*audit
	Stamp    *timestamppb.Timestamp
	Children []everything
}

func TestEveryFieldGetsAValueThatJSONCarries(t *testing.T) {
	for seed := range uint64(20) {
		var v, again, back everything
		Value(&v, seed)
		Value(&again, seed)
		for field, value := range reflect.ValueOf(v).Fields() {
			if value.IsZero() {
				t.Errorf("seed %d: %s is zero", seed, field.Name)
			}
		}
		if !strings.Contains(v.Email, "@") || v.At.Year() != 2024 || v.Small < 0 || v.Stamp.CheckValid() != nil {
			t.Errorf("seed %d: not plausible: %+v", seed, v)
		}
		text, err := json.Marshal(&v)
		if err != nil || json.Unmarshal(text, &back) != nil {
			t.Fatalf("seed %d: %s does not come back: %v", seed, text, err)
		}
		if other, _ := json.Marshal(&again); string(other) != string(text) {
			t.Errorf("seed %d gives two values", seed)
		}
	}
}

func TestWhatCannotBeFilledStaysZero(t *testing.T) {
	var v struct {
		Picky  picky
		Err    error
		Call   func()
		Cache  map[string]int `json:"-"`
		hidden int
	}
	if Value(&v, 1); !reflect.ValueOf(v).IsZero() {
		t.Errorf("got %+v", v)
	}
}

type (
	nest    []nest
	table   map[string]table
	loop    *loop
	thicket struct {
		A, B, C []thicket
		D       map[string][]*grove
	}
	grove struct{ A, B, C [][]thicket }
)

func TestRecursionIsBounded(t *testing.T) {
	for _, v := range []any{new(nest), new(table), new(loop), new(thicket)} {
		Value(v, 1)
		if text, err := json.Marshal(v); err != nil || len(text) > 200<<10 || reflect.ValueOf(v).Elem().IsZero() {
			t.Errorf("%T has %d bytes of JSON, %v", v, len(text), err)
		}
	}
}

func TestEveryMessageIsValid(t *testing.T) {
	count := 0
	protoregistry.GlobalTypes.RangeMessages(func(mt protoreflect.MessageType) bool {
		count++
		m := mt.New().Interface()
		Value(m, uint64(count))
		data, err := proto.Marshal(m)
		_, jsonErr := protojson.Marshal(m)
		if err = errors.Join(err, jsonErr); err != nil || len(data) > 200<<10 {
			t.Errorf("%s: %d bytes, %v", mt.Descriptor().FullName(), len(data), err)
		}
		if len(data) == 0 && mt.Descriptor().Fields().Len() > 1 {
			t.Errorf("%s is empty", mt.Descriptor().FullName())
		}
		return true
	})
	if count < 20 {
		t.Errorf("only %d messages are registered", count)
	}
}
