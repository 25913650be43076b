//go:build !tautcheck

package mem

// Checked reports whether the build has the tag tautcheck. Code outside this package
// calls the functions of this file only under "if mem.Checked", which the compiler
// drops before it decides what to inline. See check.go for what they do under the tag.
const Checked = false

// Declare does nothing in this build.
func Declare(string, Pointer, int) {}

// Forbid does nothing in this build.
func Forbid(string, Pointer, int) {}

// DeclareGrowing does nothing in this build.
func DeclareGrowing(string, []byte) {}

// Input returns b in this build.
func Input(b []byte) []byte { return b }

// InputString returns s in this build.
func InputString(s string) string { return s }

// Check does nothing in this build.
func Check(Pointer, int, int) {}

func checkIndex(int, int) {}
