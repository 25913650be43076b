package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/taut/taut/bench/libraries/pipe"
	"github.com/taut/taut/internal/measure"
)

// report writes Markdown, a row at a time.
type report struct {
	w    io.Writer
	err  error    // the first error of w
	rows []result // of the current table
}

func (r *report) printf(format string, args ...any) {
	if r.err == nil {
		_, r.err = fmt.Fprintf(r.w, format, args...)
	}
}

// The leads of a row.
func overBest(r result) float64  { return r.plain[r.best()] / r.built }
func overPlain(r result) float64 { return r.plain[pipe.Standard] / r.built }
func byImport(r result) float64  { return r.plain[r.best()] / r.plain[pipe.Taut] }

func (r *report) row(table string, row result) {
	if len(r.rows) == 0 {
		r.printf("\n### %s\n\n", table)
		if table == pipe.Inside {
			r.printf("| case | taut build | go build | lead |\n| --- | ---: | ---: | ---: |\n")
		} else {
			r.printf("| case | taut build | fastest peer | its time | lead | lead by import | over encoding/json |\n")
			r.printf("| --- | ---: | --- | ---: | ---: | ---: | ---: |\n")
		}
	}
	r.rows = append(r.rows, row)
	r.printf("| %s | %s ", strings.TrimPrefix(row.name, table+"/"), measure.FormatTime(row.built))
	best := measure.FormatTime(row.plain[row.best()])
	if table == pipe.Inside {
		r.printf("| %s | %.2fx |\n", best, overBest(row))
	} else {
		r.printf("| %s | %s | %.2fx | %.2fx | %.2fx |\n", row.best(), best, overBest(row), byImport(row), overPlain(row))
	}
}

func (r *report) endTable() {
	if len(r.rows) == 0 {
		return
	}
	r.printf("\n")
	r.summary("Lead of taut build", overBest)
	if _, ok := r.rows[0].plain[pipe.Taut]; ok {
		r.summary("Lead of taut by import", byImport)
		r.summary("taut build over encoding/json", overPlain)
	}
	for _, row := range r.rows {
		for _, why := range row.wrong {
			r.printf("- Left out: %s\n", why)
		}
	}
	r.rows = nil
}

func (r *report) summary(title string, lead func(result) float64) {
	worst, logs := r.rows[0], 0.0
	for _, row := range r.rows {
		logs += math.Log(lead(row))
		if lead(row) < lead(worst) {
			worst = row
		}
	}
	r.printf("- %s: geometric mean %.2fx, worst %.2fx (%s)\n", title, math.Exp(logs/float64(len(r.rows))), lead(worst), worst.name)
}
