// Package chart draws groups of horizontal bars as SVG.
package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Chart is groups of bars, one below the other.
type Chart struct {
	Title  string
	Notes  []string // lines below the title
	Groups []Group
}

// A Group is bars that share a scale, on which the longest fills the room.
type Group struct {
	Title string
	Bars  []Bar
}

// A Bar has its label on the left, and its text at its end.
type Bar struct {
	Label, Text string
	Value       float64
	Ours        bool // drawn in colour
}

// Share returns the length of a bar as a part of the longest in its group.
func (g Group) Share(bar Bar) float64 {
	longest := 0.0
	for _, b := range g.Bars {
		longest = max(longest, b.Value)
	}
	if bar.Value <= 0 {
		return 0
	}
	return bar.Value / longest
}

// Sizes in pixels. No font is known, so text is taken to be as wide as in a wide one.
const (
	margin    = 20
	gap       = 8
	barRoom   = 380
	barHeight = 14
	rowHeight = 20
	textSize  = 13
	titleSize = 17
	noteSize  = 12
	charWidth = 0.6 // of the font's size
)

// The chart has a background of its own, so it is legible on any page,
// whichever colour scheme the browser tells it.
const style = `text{font-family:system-ui,"Segoe UI",Helvetica,Arial,sans-serif;fill:#1f2328}` +
	`.card{fill:#fff;stroke:#d1d9e0}.note{fill:#59636e}.ours{fill:#0969da}.other{fill:#9aa4af}.title{font-weight:bold}` +
	`@media(prefers-color-scheme:dark){text{fill:#f0f6fc}` +
	`.card{fill:#0d1117;stroke:#3d444d}.note{fill:#9198a1}.ours{fill:#4493f8}.other{fill:#656c76}}`

// SVG returns the chart as a file.
func (c Chart) SVG() []byte {
	barLeft := 0
	for _, g := range c.Groups {
		for _, bar := range g.Bars {
			barLeft = max(barLeft, margin+textWidth(bar.Label, textSize)+gap)
		}
	}

	var page canvas
	y := margin + titleSize
	page.text(margin, y, titleSize, "title", c.Title)
	for _, note := range c.Notes {
		y += rowHeight - 2
		page.text(margin, y, noteSize, "note", note)
	}
	for _, g := range c.Groups {
		y += rowHeight + 12
		page.text(margin, y, textSize, "title", g.Title)
		for _, bar := range g.Bars {
			y += rowHeight
			length, class := max(1, int(g.Share(bar)*barRoom)), "other"
			if bar.Ours {
				class = "ours"
			}
			page.text(margin, y, textSize, "label", bar.Label)
			fmt.Fprintf(&page.elements, `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="2"/>`+"\n", class, barLeft, y-barHeight+2, length, barHeight)
			page.text(barLeft+length+gap, y, textSize, "figure", bar.Text)
		}
	}

	width, height := page.right+margin, y+margin
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<title>%s</title>
<style>%s</style>
<rect class="card" x="0.5" y="0.5" width="%d" height="%d" rx="6"/>
%s</svg>
`, width, height, escape(c.Title), style, width-1, height-1, page.elements.Bytes())
}

// canvas is a chart while it is drawn.
type canvas struct {
	elements bytes.Buffer
	right    int // where the widest line ends
}

func (c *canvas) text(x, y, size int, class, text string) {
	c.right = max(c.right, x+textWidth(text, size))
	fmt.Fprintf(&c.elements, `<text class="%s" x="%d" y="%d" font-size="%d">%s</text>`+"\n", class, x, y, size, escape(text))
}

func textWidth(text string, size int) int {
	return int(float64(utf8.RuneCountInString(text)*size) * charWidth)
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder does not fail
	return escaped.String()
}
