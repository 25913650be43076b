package driver

import (
	"context"
	"errors"
	"maps"
	"slices"
)

// Fixes that overlap take a round each.
const maxRounds = 5

// Fix applies the fixes in memory, and reports them with the findings that remain. Each round
// is loaded again, so the changes are known to type-check. A fix that does not is left out.
func Fix(ctx context.Context, opts Options) (*Report, error) {
	return fixWith(func(changes Changes) (*Report, error) { return analyze(ctx, opts, changes) })
}

func fixWith(analyze func(Changes) (*Report, error)) (*Report, error) {
	report, err := analyze(Changes{})
	if err != nil {
		return nil, err
	}
	unfit := map[place]bool{}
	for i := 0; i < maxRounds && report.fixable() > 0; i++ {
		r := round{analyze: analyze, start: report.Changes, unfit: unfit, report: report}
		if err := r.try(slices.DeleteFunc(slices.Clone(report.Findings), func(f Finding) bool { return !f.Fixable })); err != nil {
			return nil, err
		}
		report = r.report
		for i, f := range report.Findings {
			report.Findings[i].Fixable = f.Fixable && !unfit[report.Changes.placeOf(f)]
		}
	}
	report.unfit = len(unfit)
	return report, nil
}

// A place names a finding in a way that other fixes do not change.
type place struct {
	check, file, message string
	line                 int
}

func (c Changes) placeOf(f Finding) place {
	return place{f.Check, f.File, f.Message, c.lineBefore(f.File, f.Line)}
}

// A round applies the fixes of one report.
type round struct {
	analyze func(Changes) (*Report, error)
	start   Changes // the text that the fixes are for
	unfit   map[place]bool

	kept   []Finding
	report *Report // with the fixes that were kept
}

// try keeps the fixes if the code still compiles with them, and else tries each half.
func (r *round) try(fixes []Finding) error {
	changes, together := maps.Clone(r.start), slices.Concat(r.kept, fixes)
	var report *Report
	err := changes.add(together)
	if err == nil {
		report, err = r.analyze(changes)
	}
	switch _, broken := errors.AsType[compileError](err); {
	case err == nil:
		r.kept, r.report = together, report
		return nil
	case !broken:
		return err
	case len(fixes) == 1:
		r.unfit[r.start.placeOf(fixes[0])] = true
		return nil
	}
	if err := r.try(fixes[:len(fixes)/2]); err != nil {
		return err
	}
	return r.try(fixes[len(fixes)/2:])
}
