package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"strings"

	"github.com/taut/taut/internal/measure"
)

// A server is this program again, with these variables set. It prints its address,
// then its CPU time for each line of input, and ends with the input.
const (
	serveVariable   = "TAUT_BENCH_SERVE"
	profileVariable = "TAUT_BENCH_PROFILE"
)

// serveIfAsked does not return in a server.
func serveIfAsked() {
	for _, st := range stacks() {
		for _, c := range st.contenders {
			if os.Getenv(serveVariable) == st.name+"/"+c.name {
				if err := serve(c, os.Getenv(profileVariable)); err != nil {
					log.Fatal(err)
				}
				os.Exit(0)
			}
		}
	}
}

func serve(c contender, profile string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	measure.FillHeap()
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	go func() { log.Fatal(c.serve(listener)) }()
	fmt.Println(listener.Addr())
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		fmt.Println(measure.CPUTime().Nanoseconds())
	}
	return lines.Err()
}

func (s settings) profilePath(row string, c contender) string {
	if s.profiles == "" {
		return ""
	}
	return filepath.Join(s.profiles, strings.NewReplacer("/", "-", " ", "-").Replace(row+"/"+c.name)+".pprof")
}

// process is a running server.
type process struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     io.Reader
	address string
}

func startServer(st stack, c contender, profile string) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{command: exec.Command(self)}
	p.command.Env = append(os.Environ(), "GOMAXPROCS=1", serveVariable+"="+st.name+"/"+c.name, profileVariable+"="+profile)
	p.command.Stderr = os.Stderr
	if p.in, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.out, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	if _, err := fmt.Fscanln(p.out, &p.address); err != nil {
		return nil, errors.Join(err, p.stop())
	}
	return p, nil
}

func (p *process) stop() error { return errors.Join(p.in.Close(), p.command.Wait()) }

func (p *process) cpuTime() (nanos float64, err error) {
	if _, err = fmt.Fprintln(p.in); err == nil {
		_, err = fmt.Fscanln(p.out, &nanos)
	}
	return nanos, err
}

// costOf returns the server's CPU time for each of the requests that send makes.
func (p *process) costOf(send func() (requests int, err error)) (nanos float64, err error) {
	before, errBefore := p.cpuTime()
	requests, err := send()
	after, errAfter := p.cpuTime()
	return (after - before) / float64(requests), errors.Join(errBefore, err, errAfter)
}
