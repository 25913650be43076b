// Package json is a faster drop-in for encoding/json/v2, with its whole API, results and checks.
// It is empty where that package is: before Go 1.27, unless GOEXPERIMENT=jsonv2 is set.
//
// It adds [Append] and [Arena]. Options, errors and interfaces are those of encoding/json/v2,
// and encoding/json/jsontext is used as it is.
package json
