package interop;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** java.time. Go's side is hessian/java/golden_test.go. */
final class TimeCases {
  static void addTo(Main.Cases cases) {
    var date = LocalDate.of(2024, 2, 29);
    var clock = LocalTime.of(13, 14, 15, 123456789);
    var local = LocalDateTime.of(date, clock);
    var offset = ZoneOffset.ofHours(8);

    cases.stream("local-dates", date, LocalDate.of(1969, 12, 31), LocalDate.MIN, LocalDate.MAX);
    cases.stream("local-times", clock, LocalTime.MIN, LocalTime.MAX);
    cases.stream("local-date-times", local, LocalDateTime.MIN, LocalDateTime.MAX);
    cases.stream("repeated-date", date, date, local);
    cases.stream("instants", Instant.EPOCH, Instant.ofEpochSecond(-1, 5), Instant.MIN, Instant.MAX);
    cases.stream("durations", Duration.ZERO, Duration.ofMillis(-1500), Duration.ofSeconds(Long.MAX_VALUE, 999999999));
    cases.add("period", Period.of(1, -2, 3));
    cases.stream("partial-dates", Year.of(2024), YearMonth.of(2024, 2), MonthDay.of(2, 29));
    cases.stream("zone-offsets", ZoneOffset.UTC, offset, ZoneOffset.MIN);
    cases.stream("zone-ids", ZoneId.of("Asia/Shanghai"), ZoneId.of("UTC"), ZoneId.of("GMT+8"));
    cases.add("offset-time", OffsetTime.of(clock, offset));
    cases.add("offset-date-time", OffsetDateTime.of(local, offset));
    cases.stream("zoned-date-times", ZonedDateTime.of(local, ZoneId.of("Asia/Shanghai")), ZonedDateTime.of(local, offset));
    // That hour came twice, and only the offset tells which is meant.
    var twice = ZonedDateTime.of(2023, 11, 5, 1, 30, 0, 0, ZoneId.of("America/New_York"));
    cases.stream("repeated-hour", twice, twice.withLaterOffsetAtOverlap());
    var arrays = new LibraryArrays();
    arrays.dates = new LocalDate[] {date, null};
    cases.add("date-array", arrays);
  }
}
