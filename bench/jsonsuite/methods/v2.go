//go:build go1.27 && goexperiment.jsonv2

package methods

import (
	"encoding/json/jsontext"
	"strconv"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/internal/measure/fake"
)

var v2Cases = []corpus.Case{valid("v2_methods", func(f *fake.Faker) []reading[sampleValue] {
	return fake.List(f, 500, 500, func() reading[sampleValue] { return newReading(f, sampleValue(f.Price())) })
})}

// A sampleValue is a number in quotes, as those of Prometheus are. Libraries that
// do not know the methods of encoding/json/v2 call the older pair.
type sampleValue float64

func (v sampleValue) appendTo(dst []byte) []byte {
	return append(strconv.AppendFloat(append(dst, '"'), float64(v), 'f', -1, 64), '"')
}

// MarshalJSONTo writes the number in quotes.
func (v sampleValue) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue(v.appendTo(enc.AvailableBuffer()))
}

// MarshalJSON writes what MarshalJSONTo does.
func (v sampleValue) MarshalJSON() ([]byte, error) { return v.appendTo(make([]byte, 0, 24)), nil }

// UnmarshalJSONFrom reads what MarshalJSONTo writes.
func (v *sampleValue) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return v.UnmarshalJSON(value)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *sampleValue) UnmarshalJSON(data []byte) error {
	if len(data) < 2 || data[0] != '"' {
		return strconv.ErrSyntax
	}
	f, err := strconv.ParseFloat(string(data[1:len(data)-1]), 64)
	*v = sampleValue(f)
	return err
}
