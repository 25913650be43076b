// Package errpath builds the path that an error names, such as .items[3].name.
// Nothing tracks it while all goes well: each call adds its step as a failure returns through it.
package errpath

import (
	"fmt"
	"slices"
	"strings"
)

// maxSteps is how many of the innermost steps are kept, so that hostile nesting makes no huge error.
const maxSteps = 32

// Path leads from the top of a value to a part of it. The zero Path is the top.
type Path struct {
	steps []string // innermost first
}

// Prepend adds the step that leads to the path so far, as fmt.Sprintf(format, step) spells it.
func (p *Path) Prepend(format string, step any) {
	switch {
	case len(p.steps) < maxSteps:
		p.steps = append(p.steps, fmt.Sprintf(format, step))
	case len(p.steps) == maxSteps:
		p.steps = append(p.steps, ".(more)")
	}
}

// String joins the steps, outermost first.
func (p *Path) String() string {
	var text strings.Builder
	for _, step := range slices.Backward(p.steps) {
		text.WriteString(step)
	}
	return text.String()
}
