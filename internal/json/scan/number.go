package scan

import "strings"

// SkipNumber checks that a number is at i.
func (t *Text) SkipNumber(i int) int { return numberEnd(t.Await, i) }

// IsNumber reports whether s is a JSON number.
func IsNumber(s string) bool {
	whole := strings.TrimPrefix(s, "-")
	end := digitsIn(whole, 0)
	if end == 0 || end > 1 && whole[0] == '0' {
		return false
	}
	if end+1 < len(whole) && whole[end] == '.' {
		end = digitsIn(whole, end+1)
	}
	return end == len(whole) || len(s) == numberEnd(bytesOf(s), 0) // which is slower
}

// digitsIn passes any digits of s at i.
func digitsIn(s string, i int) int {
	for i < len(s) && s[i]-'0' <= 9 {
		i++
	}
	return i
}

// bytesOf returns the bytes of s by their index, and zeros after them.
func bytesOf(s string) func(int) byte {
	return func(i int) byte {
		if i < len(s) {
			return s[i]
		}
		return 0
	}
}

// numberEnd is the grammar of numbers. It looks at no byte past the one that decides.
func numberEnd(at func(int) byte, i int) int {
	if at(i) == '-' {
		i++
	}
	if at(i) == '0' {
		i++
	} else if i = digitsEnd(at, i); i < 0 {
		return Bad
	}
	if at(i) == '.' {
		if i = digitsEnd(at, i+1); i < 0 {
			return Bad
		}
	}
	return exponentEnd(at, i)
}

// exponentEnd passes the exponent at i, if there is one.
func exponentEnd(at func(int) byte, i int) int {
	if at(i)|0x20 != 'e' {
		return i
	}
	if i++; at(i) == '+' || at(i) == '-' {
		i++
	}
	return digitsEnd(at, i)
}

// digitsEnd passes one digit or more.
func digitsEnd(at func(int) byte, start int) int {
	i := start
	for at(i)-'0' <= 9 {
		i++
	}
	if i == start {
		return Bad
	}
	return i
}
