package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

// maxSampleBytes bounds the samples that are timed. Every turn goes through all of them, and
// their values should not outgrow the live heap that the measurement has.
const maxSampleBytes = 1 << 20

func (in *input) useSamples(given []Sample, seed uint64) error {
	if in.sampleFormat = &jsonFormat; in.isMessage {
		in.sampleFormat = &protoJSONFormat
	}
	var samples []Sample
	for _, s := range given {
		samples = append(samples, in.items(s)...)
	}
	if len(samples) == 0 {
		return errors.New("the list is empty")
	}
	chosen := choose(samples, seed)
	if len(chosen) < len(samples) {
		in.notef("Of %d samples, %d were drawn at random, which is about %d MiB; --seed draws others.", len(samples), len(chosen), maxSampleBytes>>20)
	}
	for _, s := range chosen {
		if len(samples) == 1 {
			s.Place = ""
		}
		v, err := in.valueOf(s)
		if err != nil {
			return v.blame(err)
		}
		in.values = append(in.values, v)
	}
	if !slices.ContainsFunc(in.values, func(v value) bool { return !in.isZero(v.filled()) }) {
		return errors.New("it leaves the value empty; do its keys match the fields?")
	}
	in.noteUnknownKey()
	return nil
}

// items returns the items of a list as samples, unless the list is itself a value of the type.
func (in *input) items(s Sample) []Sample {
	var items []json.RawMessage
	isList := func(text []byte) bool { return bytes.HasPrefix(text, []byte("[")) }
	if !isList(s.Text) || in.sampleFormat.reference.Unmarshal(s.Text, in.newValue()) == nil || json.Unmarshal(s.Text, &items) != nil {
		return []Sample{s}
	}
	if kind := reflect.TypeOf(in.newValue()).Elem().Kind(); (kind == reflect.Slice || kind == reflect.Array) && len(items) > 0 && !isList(items[0]) {
		return []Sample{s} // It is meant as one, and has a fault.
	}
	samples := make([]Sample, len(items))
	for i, item := range items {
		samples[i] = Sample{item, strings.TrimPrefix(fmt.Sprintf("%s, item %d", s.Place, i+1), ", ")}
	}
	return samples
}

// choose draws samples until they pass maxSampleBytes, and returns them in their order.
func choose(samples []Sample, seed uint64) []Sample {
	drawn, size := rand.New(rand.NewPCG(seed, 0)).Perm(len(samples)), 0
	for n, i := range drawn {
		if size += len(samples[i].Text); size > maxSampleBytes {
			drawn = drawn[:n+1]
			break
		}
	}
	slices.Sort(drawn)
	chosen := make([]Sample, len(drawn))
	for n, i := range drawn {
		chosen[n] = samples[i]
	}
	return chosen
}

func (in *input) valueOf(s Sample) (value, error) {
	read := in.sampleFormat.reference.Unmarshal
	v := value{place: s.Place, filled: func() any {
		value := in.newValue()
		if err := read(s.Text, value); err != nil {
			panic(err)
		}
		return value
	}}
	if err := read(s.Text, in.newValue()); err != nil {
		return v, err
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, s.Text)
	v.sample = compact.Bytes()
	return v, err
}

// noteUnknownKey names the first key that the type has no field for. A message refuses those.
func (in *input) noteUnknownKey() {
	if in.isMessage {
		return
	}
	for _, v := range in.values {
		strict := json.NewDecoder(bytes.NewReader(v.sample))
		strict.DisallowUnknownFields()
		if err := v.blame(strict.Decode(in.newValue())); err != nil {
			in.notef("The sample has more than the type holds, which decoding skips: %s.", strings.TrimPrefix(err.Error(), "json: "))
			return
		}
	}
}
