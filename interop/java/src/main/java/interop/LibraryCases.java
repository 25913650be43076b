package interop;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.rmi.RemoteException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The JDK's classes, but for java.time. Go's side is hessian/java/golden_test.go. */
final class LibraryCases {
  private static final long MILLIS = 1700000040123L;

  static void addTo(Main.Cases cases, Library library) {
    cases.stream("big-decimals", Arrays.stream(new String[] {"0", "0.00", "12.50", "-0.000001", "1.0E-7", "1E+3",
        "-123456789012345678901234567890.123456789", "1E+999999999"}).map(BigDecimal::new).toArray());
    cases.stream("big-integers", Arrays.stream(new String[] {"0", "1", "-1", "2147483648", "4294967296",
        "-18446744073709551615", "123456789012345678901234567890"}).map(BigInteger::new).toArray());
    var arrays = new LibraryArrays();
    arrays.decimals = new BigDecimal[] {new BigDecimal("1.5"), null};
    arrays.integers = new BigInteger[] {new BigInteger("77")};
    cases.add("number-arrays", arrays);
    cases.add("uuid", UUID.fromString("f81d4fae-7dec-11d0-a765-00a0c91e6bf6"));
    cases.stream("locales", Locale.CHINA, Locale.ENGLISH, Locale.ROOT, new Locale("en", "US", "POSIX"));
    // The others write a script, but drop it when they read.
    if (library == Library.LITE4) {
      cases.add("locale-script", Locale.forLanguageTag("zh-Hans-CN"));
    }
    cases.add("currency", Currency.getInstance("EUR"));
    cases.add("class", String.class);
    cases.stream("atomics", new AtomicInteger(7), new AtomicLong(1L << 40));
    cases.stream("sql", new java.sql.Date(MILLIS), new Time(MILLIS), new Timestamp(MILLIS));
    var calendar = new GregorianCalendar();
    calendar.setTimeInMillis(MILLIS);
    cases.add("calendar", calendar);
    cases.add("set", new HashSet<>(List.of("a", "b")));
    if (library != Library.CAUCHO) {
      cases.stream("enum-sets", EnumSet.of(Color.RED, Color.BLUE), EnumSet.noneOf(Color.class));
    }
    exceptions(cases, library);
  }

  private static void exceptions(Main.Cases cases, Library library) {
    cases.add("exception", with(new IllegalStateException()));

    var order = with(new OrderException("out of stock"),
        new StackTraceElement("shop.Orders", "place", "Orders.java", 42),
        new StackTraceElement("shop.Native", "call", null, -2));
    order.code = 409;
    order.order = "A-1";
    order.initCause(with(new IOException("disk")));
    order.addSuppressed(with(new IllegalArgumentException("closing")));
    cases.add("full-exception", order);
    cases.add("embedded-exception", order);

    var bare = with(new OrderException("bare"));
    bare.order = "";
    bare.initCause(order.getCause());
    // Go writes this one's stack as null, for which lite 3 keeps that of its own constructor call.
    if (library != Library.LITE3) {
      cases.add("embedded-without-stack", bare);
    }

    var first = with(new RuntimeException("first"));
    first.initCause(with(new RuntimeException("second", first)));
    cases.add("cyclic-exception", first);

    // The others are not let into these packages.
    if (library == Library.LITE4) {
      cases.add("invocation-target", with(new InvocationTargetException(order.getCause())));
      cases.add("remote-exception", with(new RemoteException("call", order.getCause())));
    }

    cases.add("go-error", with(new RuntimeException("reading: EOF", with(new RuntimeException("EOF")))));
  }

  /** Replaces the real stack, which would change the golden files with each edit. */
  private static <T extends Throwable> T with(T t, StackTraceElement... stack) {
    t.setStackTrace(stack);
    return t;
  }
}
