package java

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
)

// BigInteger is java.math.BigInteger. With this package imported, big.Int and
// *big.Int are read and written as that class.
type BigInteger = big.Int

// bigIntegerWire leaves out Java's four cache fields, where zero means "not computed yet".
type bigIntegerWire struct {
	header
	Mag    []int32
	Signum int32
}

func marshalBigInteger(n *big.Int) (any, error) {
	mag := make([]int32, (n.BitLen()+31)/32)
	b := n.FillBytes(make([]byte, 4*len(mag)))
	for i := range mag {
		mag[i] = int32(binary.BigEndian.Uint32(b[4*i:]))
	}
	return bigIntegerWire{header{classBigInteger}, mag, int32(n.Sign())}, nil
}

func unmarshalBigInteger(n *big.Int, decode func(any) error) error {
	// dubbo-go-hessian2 writes the words as unsigned longs, which Java takes too.
	var w struct {
		header
		Mag    []int64
		Signum int32
	}
	if err := read(decode, &w, classBigInteger); err != nil {
		return err
	}
	b := make([]byte, 0, 4*len(w.Mag))
	for _, word := range w.Mag {
		if word < math.MinInt32 || word > math.MaxUint32 {
			return fmt.Errorf("%d is not a word of a BigInteger", word)
		}
		b = binary.BigEndian.AppendUint32(b, uint32(word))
	}
	n.SetBytes(b)
	if w.Signum < 0 {
		n.Neg(n)
	}
	if int32(n.Sign()) != w.Signum {
		return fmt.Errorf("a BigInteger's signum of %d does not suit its magnitude", w.Signum)
	}
	return nil
}
