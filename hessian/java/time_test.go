package java_test

import (
	"math"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
)

func TestIntoTime(t *testing.T) {
	at := time.Date(2024, 2, 29, 13, 14, 15, 123e6, time.FixedZone("", -3*3600))
	for _, c := range []struct {
		v    any
		want time.Time
	}{
		{java.InstantOf(at), at},
		{java.OffsetDateTimeOf(at), at},
		{java.ZonedDateTimeOf(at), at},
		{java.SQLDate{Value: at}, at},
		{java.SQLTime{Value: at}, at},
		{java.SQLTimestamp{Value: at}, at},
		{java.Calendar{Value: at}, at},
		{java.CauchoCalendar{Value: at, Class: "java.util.JapaneseImperialCalendar"}, at},
		{java.LocalDateTimeOf(at), at.Add(-3 * time.Hour)},
		{java.LocalDateOf(at), time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)},
	} {
		var got time.Time
		if err := hessian.Unmarshal(must(hessian.Marshal(c.v)), &got); err != nil || !got.Equal(c.want) {
			t.Errorf("%T gives %v, %v; want %v", c.v, got, err, c.want)
		}
	}
	if got := java.OffsetTimeOf(at).On(java.LocalDateOf(at)); !got.Equal(at) {
		t.Errorf("OffsetTime gives %v", got)
	}
	if got := java.LocalTimeOf(at).SinceMidnight(); got.String() != "13h14m15.123s" {
		t.Errorf("LocalTime gives %v", got)
	}
	var stamp java.SQLTimestamp
	if err := hessian.Unmarshal(must(hessian.Marshal(at)), &stamp); err != nil || !stamp.Time().Equal(at) {
		t.Errorf("a java.util.Date gives %v, %v", stamp, err)
	}
}

func TestDuration(t *testing.T) {
	for _, d := range []time.Duration{0, 1, -1, -time.Second, math.MinInt64, math.MaxInt64} {
		if got, err := java.DurationOf(d).Duration(); got != d || err != nil {
			t.Errorf("%d gives %d, %v", d, got, err)
		}
	}
	below, above := java.DurationOf(math.MinInt64), java.DurationOf(math.MaxInt64)
	below.Nanos--
	above.Nanos++
	for _, d := range []java.Duration{below, above, {Seconds: math.MinInt64}, {Seconds: math.MaxInt64}, {Nanos: -1}} {
		if got, err := d.Duration(); err == nil {
			t.Errorf("%v gives %v", d, got)
		}
	}
}

// A region that no database has is what every region is on a machine without one.
func TestUnknownRegion(t *testing.T) {
	at := time.Date(2024, 7, 1, 12, 0, 0, 0, time.FixedZone("Atlantis/Harbour", -5400))
	zoned := java.ZonedDateTimeOf(at)
	if got := zoned.Time(); !got.Equal(at) || java.ZonedDateTimeOf(got) != zoned || zoned.Zone.ID != "Atlantis/Harbour" {
		t.Errorf("%v gives %v", zoned, got)
	}
	if loc, err := zoned.Zone.Location(); err == nil {
		t.Errorf("found %v", loc)
	}
}

func TestKnownRegion(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Skip(err)
	}
	zoned := java.ZonedDateTimeOf(time.Date(2024, 7, 1, 12, 0, 0, 0, paris))
	if winter := zoned.Time().AddDate(0, 6, 0); java.ZoneOffsetOf(winter).Seconds != 3600 {
		t.Errorf("the zone's rules are lost: %v", winter)
	}
	// Where two databases disagree, the sender's offset wins.
	zoned.Offset.Seconds = 0
	if got := zoned.Time(); got.UTC().Hour() != 12 || java.ZonedDateTimeOf(got).Zone.ID != "Z" {
		t.Errorf("got %v, written in %v", got, java.ZonedDateTimeOf(got).Zone)
	}
}

func TestFixedZones(t *testing.T) {
	for id, seconds := range map[string]int{
		"Z": 0, "UTC": 0, "GMT": 0, "+08:00": 28800, "-00:19:32": -1172, "GMT+05:30": 19800, "UT-18:00": -64800,
	} {
		zoned := java.ZonedDateTimeOf(time.Unix(0, 0).In(must(java.ZoneID{ID: id}.Location())))
		if zoned.Offset.Seconds != seconds || id != "Z" && zoned.Zone.ID != id {
			t.Errorf("%s gives %v", id, zoned)
		}
	}
	var zone java.ZoneID
	if err := hessian.Unmarshal(must(hessian.Marshal(java.ZoneOffset{Seconds: -1172})), &zone); err != nil || zone.ID != "-00:19:32" {
		t.Errorf("an offset gives %v, %v", zone, err)
	}
}
