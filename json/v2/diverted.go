//go:build goexperiment.jsonv2 && go1.27

package json

import (
	"bytes"
	"io"
	"slices"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/switchover"
)

// These serve the calls that TAUT_MODE gives to encoding/json/v2.

func divertMarshal(name string, c encode.Call, in any) ([]byte, error) {
	if !switchover.Compares() {
		return v2names.Marshal(in, c.Options...)
	}
	// A map may come in any order, so both sides take the one that can be compared.
	c.Flags, c.Options, c.IsTrial = c.Flags|settings.SortsMaps, append(slices.Clip(c.Options), Deterministic(true)), true
	return compare.Encode(name, in, compare.Layout{Indented: c.Has(settings.Indents), Prefix: c.Prefix, Indent: c.Indent},
		func() ([]byte, error) { return c.Append(nil, in) },
		func() ([]byte, error) { return v2names.Marshal(in, c.Options...) })
}

func divertMarshalWrite(c encode.Call, out io.Writer, in any) error {
	if !switchover.Compares() {
		return v2names.MarshalWrite(out, in, c.Options...)
	}
	text, err := divertMarshal("json/v2.MarshalWrite", c, in)
	if err != nil {
		return err
	}
	return encode.WriteText(out, text)
}

func divertUnmarshal(c decode.Call, in []byte, out any) error {
	c.IsTrial = true
	return compare.Unmarshal("json/v2.Unmarshal", in, out, c.Unmarshal,
		func(in []byte, out any) error { return v2names.Unmarshal(in, out, c.Options...) })
}

func divertUnmarshalRead(c decode.Call, in io.Reader, out any) error {
	if !switchover.Compares() {
		return v2names.UnmarshalRead(in, out, c.Options...)
	}
	c.IsTrial = true
	var read bytes.Buffer
	return compare.UnmarshalRead("json/v2.UnmarshalRead", out, &read, c.Unmarshal,
		func(out any) error { return v2names.UnmarshalRead(io.TeeReader(in, &read), out, c.Options...) })
}
