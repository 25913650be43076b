//go:build !goexperiment.jsonv2

package jsonsuite

const experimentNote = "encoding/json/v2 is left out of this build. Set `GOEXPERIMENT=jsonv2` to include it."

var experimentPeers []contender
