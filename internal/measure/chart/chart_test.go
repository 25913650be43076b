package chart

import (
	"encoding/xml"
	"slices"
	"testing"
)

func TestSVG(t *testing.T) {
	const markup = `</text><script>&"`
	c := Chart{Title: markup, Notes: []string{markup}, Groups: []Group{
		{Title: markup, Bars: []Bar{{Label: markup, Text: markup, Value: 1, Ours: true}, {Value: 4}}},
		{Bars: []Bar{{Value: 0}}},
	}}
	var svg struct {
		Texts []string `xml:"text"`
		Rects []struct {
			Width int `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(c.SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	if want := slices.Repeat([]string{markup}, 5); !slices.Equal(svg.Texts[:5], want) {
		t.Errorf("the texts are %q", svg.Texts)
	}
	if bars := svg.Rects[1:]; len(bars) != 3 || bars[0].Width != barRoom/4 || bars[1].Width != barRoom || bars[2].Width != 1 {
		t.Errorf("the bars are %v wide", bars)
	}
}
