// Package v2names gives taut the parts of encoding/json/v2 that it uses, and is empty where
// there is none. go vet lets only a file for Go 1.27 name them, but the experiment in Go 1.26
// has them too. So this package has the same file for each, and no other needs two.
package v2names
