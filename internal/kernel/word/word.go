// Package word has bit tricks that the kernels share.
package word
