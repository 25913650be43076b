//go:build goexperiment.jsonv2

package decode

import (
	"bytes"
	"io"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// json/v2 stops at its first error, and keeps all that it has done until then. So does a strict
// call, for each error but bad syntax. That is found before anything is done that cannot be
// undone, and json/v2 then does the whole call.

// A Call is one of json/v2, with options that taut knows.
type Call struct {
	Flags   settings.Flags
	Options []v2names.Options
	// Arena, unless it is nil, has the memory for the result.
	Arena *Arena
	// IsTrial keeps users' methods and json/v2 from being called. See [Options.SkipMethods] and [dialect.ErrLeft].
	IsTrial bool
}

// plannerFor leaves out the flags that only affect encoding.
func plannerFor(flags settings.Flags) *planner {
	return &planners[flags.PlanVariant()&^(settings.OmitsAllZeros|settings.OmitsEmptyAsV1)]
}

func (d *Decoder) planner() *planner { return plannerFor(d.flags) }

// Unmarshal decodes all of data into v.
func (c *Call) Unmarshal(data []byte, v any) error {
	t := plannerFor(c.Flags).targetOf(v)
	switch _, p := mem.Unpack(v); {
	case t.plan == nil || len(data) == 0 || t.prefersReference(len(data)) || t.plan.elem.needsMerging(p):
		return c.byReference(data, v)
	case c.Arena != nil:
		d := c.Arena.Take(newDecoder)
		err := d.unmarshalStrictly(c, data, t, v)
		d.reset()
		c.Arena.Put(d, &d.slabs)
		return err
	}
	d := Get()
	err := d.unmarshalStrictly(c, data, t, v)
	d.Release()
	return err
}

func (c *Call) byReference(data []byte, v any) error {
	if c.IsTrial {
		return dialect.ErrLeft
	}
	dialect.HandOver()
	return v2names.Unmarshal(data, v, c.Options...)
}

func (d *Decoder) unmarshalStrictly(c *Call, data []byte, t *target, v any) error {
	d.LoadLazily(data)
	d.whole, d.input = true, data
	err := d.decodeStrictly(c, t, v, len(data))
	if d.input = nil; err == ErrSyntax { //nolint:errorlint // a user's error may wrap anything
		return c.byReference(data, v)
	}
	return err
}

// UnmarshalRead decodes all of r into v.
func (c *Call) UnmarshalRead(r io.Reader, v any) error {
	t := plannerFor(c.Flags).targetOf(v)
	// An UnmarshalJSONFrom may act on its input as that comes, or take more than memory holds.
	if t.plan == nil || t.foreign || t.mayStream || r == nil {
		dialect.HandOver()
		return v2names.UnmarshalRead(r, v, c.Options...)
	}
	d := Get()
	d.Stream(nil, r)
	d.whole = false
	d.ReadMore()
	err := d.decodeStrictly(c, t, v, d.End)
	if err == ErrSyntax { //nolint:errorlint // as above
		if d.ReadErr != nil {
			r = failedReader{d.ReadErr}
		}
		dialect.HandOver()
		err = v2names.UnmarshalRead(io.MultiReader(bytes.NewReader(d.Bytes(0, d.End)), r), v, c.Options...)
	}
	d.Release()
	return err
}

// failedReader repeats the end of a user's reader.
type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

func (d *Decoder) decodeStrictly(c *Call, t *target, v any, size int) (err error) {
	d.BeStrict()
	d.flags, d.follower.options = c.Flags, c.Options
	d.Options = Options{DisallowUnknownFields: c.Flags.Has(settings.RejectsUnknown), SkipMethods: c.IsTrial}
	d.start, d.depth, d.expectedEnd, d.checkedEnd = d.SkipSpace(0), 0, size, 0
	_, p := mem.Unpack(v)
	if !t.canUndo(p) && !d.check() {
		d.follower.options = nil
		return ErrSyntax
	}
	d.slabs.Start(size)
	end := t.plan.elem.decode(d, t.plan.elem, p, d.start)
	d.slabs.Finish()
	switch hasFailedToRead := d.ReadErr != nil && d.ReadErr != io.EOF; { //nolint:errorlint // the end of a reader is not wrapped
	case end == stop && !hasFailedToRead && (d.Repeated == 0 || !d.allowsRepeats()):
		err = d.strictError()
	case !d.IsEnd(end) || d.Source != nil && d.ReadErr != io.EOF: //nolint:errorlint // as above
		d.failure = failure{}
		t.undo(p)
		err = ErrSyntax
	}
	d.follower.options = nil
	d.finishFollowing()
	return err
}

// checkStrictly is [Decoder.check] for a strict call. Where json/v2 allows a repeated name it
// merges the two values. In a map that is left to it, so such a name must be found now.
func (d *Decoder) checkStrictly() bool {
	if d.checkedEnd == 0 {
		d.checkedEnd = scan.Bad
		if d.IsStrictlyValid(d.allowsRepeats()) && (d.Source == nil || d.ReadErr == io.EOF) { //nolint:errorlint // as above
			d.checkedEnd, d.expectedEnd = d.End, d.End
		}
	}
	return d.checkedEnd > 0
}
