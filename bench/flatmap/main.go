// Flatmap compares package flatmap with other large maps, and prints the Markdown
// tables that docs/performance.md sums up:
//
//	go run ./flatmap
//
// Each map is built and measured in a process of its own, in turn, on one core.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

var (
	rounds = flag.Int("rounds", 3, "runs of each map, of which the median counts")
	run    = flag.String("run", "", "measure only the workloads whose name contains this")
	only   = flag.String("only", "", "measure only the maps whose name this contains")
	child  = flag.Bool("child", false, "measure in this process, and print JSON")
)

func main() {
	flag.Parse()
	for _, w := range workloads {
		if !strings.Contains(w.name, *run) {
			continue
		}
		chosen := slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool { return *only != "" && !strings.Contains(*only, c.name) })
		var err error
		if *child {
			err = json.NewEncoder(os.Stdout).Encode(w.measure(chosen[0]))
		} else {
			err = report(w, chosen)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func report(w workload, chosen []contender) error {
	runs := make([][]figures, len(chosen))
	for range *rounds {
		for i, c := range chosen {
			cmd := exec.Command(os.Args[0], "-child", "-run", w.name, "-only", c.name)
			cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
			out, err := cmd.Output()
			var f figures
			if err == nil {
				err = json.Unmarshal(out, &f)
			}
			if err != nil {
				return fmt.Errorf("%s on %s: %w", c.name, w.name, err)
			}
			runs[i] = append(runs[i], f)
		}
	}
	fmt.Printf("\n| %s |", w.name)
	for _, c := range chosen {
		fmt.Printf(" %s |", c.name)
	}
	fmt.Printf("\n| --- |%s\n", strings.Repeat(" ---: |", len(chosen)))
	for row, label := range labels {
		fmt.Printf("| %s |", label)
		for _, own := range runs {
			slices.SortFunc(own, func(a, b figures) int { return cmp.Compare(a[row], b[row]) })
			fmt.Printf(" %.*f |", decimals(own[len(own)/2][row]), own[len(own)/2][row])
		}
		fmt.Println()
	}
	return nil
}

func decimals(figure float64) int {
	switch {
	case figure < 10:
		return 2
	case figure < 100:
		return 1
	}
	return 0
}
