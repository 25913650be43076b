package workspace

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// ErrDownloaded is the error of [Workspace.Overlay] for a path in the module cache.
var ErrDownloaded = errors.New("the go command adds no file to a downloaded module")

// IsDownloaded reports whether path lies in the module cache, as a fetched toolchain does too.
func (w *Workspace) IsDownloaded(path string) bool {
	inner, err := filepath.Rel(w.env.GOMODCACHE, path)
	return err == nil && filepath.IsLocal(inner)
}

// Overlay makes the go command see text at path.
func (w *Workspace) Overlay(path string, text []byte) error {
	if w.IsDownloaded(path) && w.cacheLink == "" {
		return ErrDownloaded
	}
	w.files++
	w.overlay[path] = filepath.Join(w.Dir, "overlay"+strconv.Itoa(w.files))
	return os.WriteFile(w.overlay[path], text, 0o666)
}

// Unlock lets an overlay add files to the toolchain, and to the downloaded module of that path, if
// one is given. The go command then reaches its cache through a link, and that module by its own name.
func (w *Workspace) Unlock(path, dir, goMod string) error {
	if w.cacheLink == "" {
		// The link stays, since the build cache knows packages by their folders.
		cache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		link := filepath.Join(cache, "taut", fmt.Sprintf("mod-%x", sha256.Sum256([]byte(w.env.GOMODCACHE)))[:20])
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(w.env.GOMODCACHE, link)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		w.cacheLink = link
	}
	if path == "" {
		return nil
	}
	w.overlay[filepath.Join(dir, "go.mod")] = goMod // which an old module lacks
	return w.work.AddReplace(path, "", dir, "")
}

// overlayName is that of the overlay's file, which lies beside the go.work.
const overlayName = "taut-overlay.json"

// CurrentOverlay returns the overlay, if any, of the workspace whose go command has started this process.
func CurrentOverlay() (map[string]string, error) {
	path := filepath.Join(filepath.Dir(os.Getenv("GOWORK")), overlayName)
	if !exists(path) {
		return nil, nil
	}
	return readOverlay(path)
}

func readOverlay(path string) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var overlay struct{ Replace map[string]string }
	if err := json.Unmarshal(text, &overlay); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return overlay.Replace, nil
}

// adoptOverlay takes over the entries of the user's overlay.
func (w *Workspace) adoptOverlay(path string) error {
	theirs, err := readOverlay(path)
	if err != nil {
		return err
	}
	for seeming, actual := range theirs {
		if seeming, err = filepath.Abs(seeming); err != nil {
			return err
		}
		w.overlay[seeming] = actual
	}
	return nil
}

// read returns the file that the go command sees at path.
func (w *Workspace) read(path string) ([]byte, error) {
	return os.ReadFile(cmp.Or(w.overlay[path], path))
}
