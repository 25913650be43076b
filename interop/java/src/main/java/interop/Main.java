package interop;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/**
 * "write LIBRARY FILE" writes a golden file. "check LIBRARY FILE..." compares what Go wrote with
 * the same cases.
 */
public final class Main {
  private static final HexFormat HEX = HexFormat.of();

  public static void main(String[] args) throws Exception {
    Library library = Library.valueOf(args[1].toUpperCase(Locale.ROOT));
    Cases cases = casesOf(library);
    if (args[0].equals("write")) {
      write(library, cases.byName, Path.of(args[2]));
      return;
    }
    var lines = new ArrayList<String>();
    for (String file : Arrays.copyOfRange(args, 2, args.length)) {
      lines.addAll(Files.readAllLines(Path.of(file)));
    }
    System.exit(check(library, cases.byName, lines) ? 0 : 1);
  }

  static Cases casesOf(Library library) throws Exception {
    var cases = new Cases();
    if (library != Library.COMPACT) {
      GrammarCases.addTo(cases);
      LibraryCases.addTo(cases, library);
      CollectionCases.addTo(cases);
    }
    // Caucho overflows its stack on java.time.
    if (library != Library.CAUCHO) {
      TimeCases.addTo(cases);
    }
    return cases;
  }

  /** Streams of values, by name. The Go tests hold the same ones. */
  static final class Cases {
    final Map<String, List<Object>> byName = new LinkedHashMap<>();

    void add(String name, Object value) {
      stream(name, new Object[] {value});
    }

    void stream(String name, Object... values) {
      byName.put(name, Arrays.asList(values));
    }
  }

  private static void write(Library library, Map<String, List<Object>> cases, Path file) throws Exception {
    var text = new StringBuilder("# Written by Java. Update with: bash interop/hessian.sh -update\n");
    for (var c : cases.entrySet()) {
      text.append(c.getKey()).append(' ').append(pack(library.write(c.getValue()))).append('\n');
    }
    Files.writeString(file, text);
  }

  /** Returns hex, in which a long run is a word of its own, such as 61*32768. */
  private static String pack(byte[] b) {
    var words = new ArrayList<String>();
    int plain = 0;
    for (int i = 0; i < b.length; i++) {
      for (int unit = 1; unit <= 6; unit++) {
        int end = i + unit;
        while (end < b.length && b[end] == b[end - unit]) {
          end++;
        }
        int count = (end - i) / unit;
        if (count >= 24) {
          words.add(HEX.formatHex(b, plain, i));
          words.add(HEX.formatHex(b, i, i + unit) + "*" + count);
          plain = i + unit * count;
          i = plain - 1;
          break;
        }
      }
    }
    words.add(HEX.formatHex(b, plain, b.length));
    words.removeIf(String::isEmpty);
    return String.join(" ", words);
  }

  /**
   * Each line is "typed NAME HEX" for Go's own value, or "echo NAME HEX" for Java's bytes after Go
   * has read them into an interface and written them again.
   */
  private static boolean check(Library library, Map<String, List<Object>> cases, List<String> lines) {
    var missing = new TreeSet<>(cases.keySet());
    int failed = 0;
    for (String line : lines) {
      String[] words = line.split(" ");
      boolean typed = words[0].equals("typed");
      if (typed) {
        missing.remove(words[1]);
      }
      try {
        List<Object> want = cases.get(words[1]);
        List<Object> got = library.read(HEX.parseHex(words[2]), want.size());
        new Comparison(typed).compare("", want.toArray(), got.toArray());
      } catch (Exception e) {
        failed++;
        System.err.printf("%s: %s %s: %.500s%n", library, words[0], words[1], e.getCause() == null ? e : e.getCause());
      }
    }
    if (!missing.isEmpty()) {
      System.err.printf("%s: Go did not write %s%n", library, missing);
    }
    System.out.printf("%-7s  %d cases, %d messages from Go, %d failed%n", library, cases.size(), lines.size(), failed);
    return failed == 0 && missing.isEmpty();
  }
}
