package generate

import (
	"go/build"
	"io"
	"slices"
	"strings"
)

// platformOf returns the GOOS and GOARCH to which the name of a Go file confines it,
// as in config_windows.pb.go. Our suffix would hide them from the go command.
func platformOf(name string) (tags []string) {
	builds := func(tags []string) bool {
		context := build.Context{BuildTags: tags, OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("package p")), nil
		}}
		ok, _ := context.MatchFile("", name)
		return ok
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(stem, "_")
	if !builds(words) {
		return nil // the go command ignores the file, and ours with it
	}
	for _, word := range words {
		if !builds(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == word })) {
			tags = append(tags, word)
		}
	}
	return tags
}
