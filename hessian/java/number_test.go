package java_test

import (
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
)

func TestBigDecimal(t *testing.T) {
	for _, c := range []struct {
		in, text, unscaled string
		scale              int32
		rat                string
	}{
		{"0", "0", "0", 0, "0"},
		{"-0.00", "0.00", "0", 2, "0"},
		{"0e-7", "0E-7", "0", 7, "0"},
		{"+012.50", "12.50", "1250", 2, "25/2"},
		{"5.", "5", "5", 0, "5"},
		{"-.5", "-0.5", "-5", 1, "-1/2"},
		{"0.000001", "0.000001", "1", 6, "1/1000000"},
		{"0.00000012", "1.2E-7", "12", 8, "3/25000000"},
		{"-12e2", "-1.2E+3", "-12", -2, "-1200"},
		{"1.25E+2", "125", "125", 0, "125"},
	} {
		d := decimal(c.in)
		unscaled, rat := must(d.Unscaled()), must(d.Rat())
		if d.String() != c.text || unscaled.String() != c.unscaled || d.Scale() != c.scale || rat.RatString() != c.rat {
			t.Errorf("%s gives %v, %v, %d and %v", c.in, d, unscaled, d.Scale(), rat)
		}
		if want, _ := rat.Float64(); must(d.Float64()) != want {
			t.Errorf("%s: Float64 = %v", c.in, must(d.Float64()))
		}
		if java.NewBigDecimal(unscaled, c.scale) != d || decimal(c.text) != d {
			t.Errorf("%s is not rebuilt from its parts or its text", c.in)
		}
		if back := must(java.BigDecimalOf(rat)); must(back.Rat()).Cmp(rat) != 0 {
			t.Errorf("BigDecimalOf(%v) = %v", rat, back)
		}
	}
	if d, err := java.BigDecimalOf(big.NewRat(1, 3)); err == nil {
		t.Errorf("a third is %v", d)
	}
}

func TestInvalidBigDecimal(t *testing.T) {
	for _, s := range []string{
		"", ".", "-", "-+1", "1.2.3", "1x1", "e5", "1e", "1e1.5", "1_0", "0x10", " 1", "NaN",
		"1e2147483649", "1e-2147483648", "0.1e-2147483647", "1e-9223372036854775808",
	} {
		if d, err := java.ParseBigDecimal(s); err == nil {
			t.Errorf("%q gives %v", s, d)
		}
	}
}

func TestHugeBigDecimal(t *testing.T) {
	for _, s := range []string{"1E+999999999", "1E-999999999", "1E+2147483648", strings.Repeat("7", 1<<20)} {
		var d java.BigDecimal
		if err := hessian.Unmarshal(object("java.math.BigDecimal", fields{"value": s}), &d); err != nil || d.String() != s {
			t.Fatalf("%.20s is not kept: %v", s, err)
		}
		if _, err := d.Rat(); err == nil {
			t.Errorf("%.20s has a Rat", s)
		}
		if f, err := d.Float64(); (err == nil) != (d.Scale() > 0) || f != 0 {
			t.Errorf("%.20s: Float64 = %v, %v", s, f, err)
		}
	}
	if r := must(decimal("0E+999999999").Rat()); r.Sign() != 0 {
		t.Errorf("zero is %v", r)
	}
	if f := must(decimal("1." + strings.Repeat("0", 200_000)).Float64()); f != 1 {
		t.Errorf("a long 1 is %v", f)
	}
}

func TestBigIntByValue(t *testing.T) {
	n := new(big.Int).Lsh(big.NewInt(math.MinInt64), 40)
	var got []big.Int
	if err := hessian.Unmarshal(must(hessian.Marshal([]any{n, n, *n})), &got); err != nil {
		t.Fatal(err)
	}
	got[0].SetInt64(1)
	if got[1].Cmp(n) != 0 || got[2].Cmp(n) != 0 {
		t.Errorf("got %v and %v, want %v", &got[1], &got[2], n)
	}
}

func TestText(t *testing.T) {
	const text = `{"D":"12.50","U":"f81d4fae-7dec-11d0-a765-00a0c91e6bf6"}`
	var v struct {
		D java.BigDecimal
		U java.UUID
	}
	if err := json.Unmarshal([]byte(strings.ToUpper(text)), &v); err != nil {
		t.Fatal(err)
	}
	if got := must(json.Marshal(v)); string(got) != text {
		t.Errorf("got %s", got)
	}
}
