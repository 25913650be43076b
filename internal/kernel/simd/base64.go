package simd

import (
	"encoding/base64"

	"github.com/taut/taut/internal/kernel/mem"
)

// The kernels take whole blocks from the front, and return how many bytes they
// read. encoding/base64 does the rest, and all of it where there is no kernel.

// base64Block is the least input for which a kernel is called.
const base64Block = 32

// EncodeBase64 is base64.StdEncoding.Encode.
func EncodeBase64(dst, src []byte) {
	dst = dst[:base64.StdEncoding.EncodedLen(len(src))]
	read := 0
	if len(src) >= base64Block {
		read = encodeBase64(mem.Data(dst), mem.Data(src), len(src))
	}
	base64.StdEncoding.Encode(dst[read/3*4:], src[read:])
}

// DecodedBase64Len returns the room that [DecodeBase64] needs, which is exact for text
// that has no line breaks. Two bytes more would put 4 KiB into a larger size class.
func DecodedBase64Len(src []byte) int {
	n := uint(len(src))
	for least := n - min(n, 2); n > least && src[n-1] == '='; {
		n--
	}
	return int(n/4*3 + n%4*6/8)
}

// DecodeBase64 is base64.StdEncoding.Decode, but does not say what is wrong.
func DecodeBase64(dst, src []byte) (n int, ok bool) {
	dst = dst[:DecodedBase64Len(src)]
	read := 0
	if len(src) >= base64Block {
		read = decodeBase64(mem.Data(dst), mem.Data(src), len(src))
	}
	n, err := base64.StdEncoding.Decode(dst[read/4*3:], src[read:])
	return read/4*3 + n, err == nil
}
