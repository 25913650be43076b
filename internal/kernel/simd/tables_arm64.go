//go:build !purego

package simd

var base64Alphabet = [64]byte([]byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))

// base64Values holds the value of each letter with the top bit set, and zero for other ASCII.
var base64Values = func() (values [128]byte) {
	for value, letter := range base64Alphabet {
		values[letter] = 0x80 | byte(value)
	}
	return values
}()
