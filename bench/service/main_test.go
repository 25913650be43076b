package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/measure"
)

func TestMain(m *testing.M) {
	serveIfAsked()
	m.Run()
}

func TestEveryServerEchoes(t *testing.T) {
	var tables strings.Builder
	s := settings{Config: measure.Config{Rounds: 1, Slice: time.Millisecond, Procs: 1}, rows: regexp.MustCompile("")}
	if err := run(&tables, s); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(tables.String(), "KB |"); rows != len(stacks())*len(sizes) {
		t.Errorf("%d rows in:\n%s", rows, &tables)
	}
	for _, gain := range []string{"| http/50KB, taut |", "| grpc/1KB, taut |", "| grpc/50KB, taut, no plugin |"} {
		if !strings.Contains(tables.String(), gain) {
			t.Errorf("no row %s in:\n%s", gain, &tables)
		}
	}
}

func TestArenasAreTimedBesideTheirTwins(t *testing.T) {
	pairs := httpStack().arenaPairs().contenders
	if len(pairs) != 2 || pairs[0].name != "taut" || pairs[1].name != "taut, arena" {
		t.Errorf("got %v", pairs)
	}
}

func TestAWrongReplyIsRefused(t *testing.T) {
	wrong := func(w io.Writer) error {
		_, err := io.WriteString(w, "[]")
		return err
	}
	if check(wrong, []byte("{}")) == nil {
		t.Error("no error")
	}
}
