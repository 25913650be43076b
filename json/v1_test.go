//go:build !go1.27 || !goexperiment.jsonv2

package json_test

// referenceIsV2 reports whether encoding/json is built on encoding/json/v2.
const referenceIsV2 = false
