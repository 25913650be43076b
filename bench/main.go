// Bench compares taut with the fastest Go libraries, and prints the Markdown
// tables that docs/performance.md sums up:
//
//	go generate ./...
//	go run .
//	go run . -java
//
// Package measure describes the method, and -h lists the flags. To add a
// format, write a package that returns a [suite.Suite] and list it in run.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"

	"github.com/klauspost/cpuid/v2"

	"github.com/taut/taut/bench/hessiansuite"
	"github.com/taut/taut/bench/jsonsuite"
	"github.com/taut/taut/bench/protojsonsuite"
	"github.com/taut/taut/bench/protosuite"
	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
)

func main() {
	if err := run(parseFlags()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(s settings) (err error) {
	if err := errors.Join(s.validate(), checkGenerated()); err != nil {
		return err
	}
	suites := []suite.Suite{jsonsuite.New(), protosuite.New(), protojsonsuite.New(), hessiansuite.New()}
	suites = append(suites, jsonsuite.V2()...)
	var java hessiansuite.Java
	if s.java {
		suites = []suite.Suite{java.Suite()}
	}
	suites, err = s.choose(suites)
	if err != nil {
		return err
	}
	if s.list {
		list(suites)
		return nil
	}
	if len(s.args) > 0 {
		return drawSaved(s, suites)
	}
	if s.java {
		fmt.Fprintln(os.Stderr, "bench: building and warming up the Java program")
		if err := java.Start(filepath.Join("hessiansuite", "java")); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, java.Close()) }()
		java.Warm(s.Slice)
		fmt.Printf("%s.\n", java.Version)
	}
	if s.cpuProfile != "" {
		stop, startErr := startProfile(s.cpuProfile)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}

	fmt.Printf("%s, %s/%s, %s, GOMAXPROCS=%d.\n",
		cpuid.CPU.BrandName, runtime.GOOS, runtime.GOARCH, runtime.Version(), s.Procs)
	fmt.Printf("CPU time of one call, the collector's included, with a live heap of %d MB; median of %d slices of about %v.\n",
		measure.LiveHeap>>20, s.Rounds, s.Slice)
	var results bytes.Buffer
	s.Save = benchfile.NewWriter(&results, "goos", runtime.GOOS, "goarch", runtime.GOARCH, "cpu", cpuid.CPU.BrandName)
	for _, chosen := range suites {
		err = errors.Join(err, chosen.Run(os.Stdout, s.Options))
	}
	if s.save != "" {
		err = errors.Join(err, os.WriteFile(s.save, results.Bytes(), 0o666))
	}
	if s.svg != "" && err == nil {
		return draw(s, suites, results.Bytes())
	}
	return err
}

func list(suites []suite.Suite) {
	for _, s := range suites {
		for _, op := range s.Operations {
			for _, row := range op.Rows {
				fmt.Println(s.Name, op.Name+"/"+row.Name)
			}
		}
	}
}

func startProfile(path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, nil
}
