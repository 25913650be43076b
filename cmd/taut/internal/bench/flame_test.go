package bench

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/measure/harness"
)

func TestFlameGraphIsServedOnLoopback(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs the go command, and stops it with a signal")
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	progress, stderr := io.Pipe()
	done := make(chan error)
	go func() {
		job := harness.Job{Formats: []string{"json"}, Rounds: 1, Slice: 5 * time.Millisecond, Procs: 1}
		err := Run(ctx, Options{Job: job, Target: "go/token.Position", Flame: true}, io.Discard, stderr)
		_ = stderr.Close()
		done <- err
	}()

	var page []byte
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		t.Log(lines.Text())
		if url := regexp.MustCompile(`http://127\.0\.0\.1:\d+$`).FindString(lines.Text()); url != "" {
			page = fetch(ctx, url)
			stop()
		}
	}
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"stackViewer", "encoding/json.Unmarshal"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page of %d bytes lacks %q", len(page), want)
		}
	}
}

// fetch waits for the server, which prints its address before it listens.
func fetch(ctx context.Context, url string) []byte {
	for tries := 0; tries < 3000 && ctx.Err() == nil; tries++ {
		if response, err := http.Get(url); err == nil {
			page, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			return page
		}
		time.Sleep(20 * time.Millisecond)
	}
	return nil
}
