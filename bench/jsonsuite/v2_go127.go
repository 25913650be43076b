//go:build goexperiment.jsonv2 && go1.27

package jsonsuite

const experimentNote = "encoding/json/v2 has no column: from Go 1.27, encoding/json is that package with `DefaultOptionsV1`."

var experimentPeers []contender
