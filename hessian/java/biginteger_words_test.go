package java_test

import (
	"math/big"
	"testing"

	"github.com/taut/taut/hessian"
)

func TestBigIntegerWordsMayBeUnsignedLongs(t *testing.T) {
	for word, fits := range map[int64]bool{1<<32 - 1: true, -1: true, 1 << 32: false} {
		data, err := hessian.Marshal(hessian.Object{Class: "java.math.BigInteger", Fields: map[string]any{"mag": []int64{word}, "signum": int32(1)}})
		if err != nil {
			t.Fatal(err)
		}
		var got big.Int
		if err := hessian.Unmarshal(data, &got); (err == nil) != fits || fits && got.Int64() != 1<<32-1 {
			t.Errorf("%d gives %v, %v", word, &got, err)
		}
	}
}
