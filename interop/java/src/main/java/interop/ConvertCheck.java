package interop;

import static interop.GrammarCases.list;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Java's side of ../convert.sh. "write LIBRARY" prints a line of a name and hex for each case, and
 * "check LIBRARY FILE" checks such lines after Go has rewritten them.
 */
public final class ConvertCheck {
  private static final HexFormat HEX = HexFormat.of();

  public static void main(String[] args) throws Exception {
    Library library = Library.valueOf(args[1].toUpperCase(Locale.ROOT));
    Main.Cases cases = Main.casesOf(library);
    addTo(cases, library);
    if (args[0].equals("write")) {
      for (var c : cases.byName.entrySet()) {
        System.out.println(library + "/" + c.getKey() + " " + HEX.formatHex(library.write(c.getValue())));
      }
      return;
    }
    var echoes = new HashMap<String, String>();
    Files.readAllLines(Path.of(args[2])).forEach(line -> echoes.put(line.split(" ")[0], line.split(" ")[1]));
    System.exit(check(library, cases.byName, echoes) ? 0 : 1);
  }

  /** Wants the library to read from Go's bytes what it reads from its own. */
  private static boolean check(Library library, Map<String, List<Object>> cases, Map<String, String> echoes) {
    int failed = 0;
    var unreadable = new TreeSet<String>();
    for (var c : cases.entrySet()) {
      String name = library + "/" + c.getKey();
      List<Object> want;
      try {
        want = library.read(library.write(c.getValue()), c.getValue().size());
      } catch (ReflectiveOperationException e) {
        unreadable.add(c.getKey());
        continue;
      }
      try {
        List<Object> got = library.read(HEX.parseHex(echoes.get(name)), want.size());
        // Maps of two classes in one place get one Go type, and so come back equal but as HashMaps.
        new Comparison(!c.getKey().equals("typed-maps")).compare("", want.toArray(), got.toArray());
      } catch (Exception e) {
        failed++;
        System.err.printf("%s: %.500s%n", name, e.getCause() == null ? e : e.getCause());
      }
    }
    System.out.printf("%-7s  %d cases, %d failed%s%n", library, cases.size() - unreadable.size(), failed,
        unreadable.isEmpty() ? "" : "; it cannot read its own bytes of " + unreadable);
    return failed == 0;
  }

  /** The wire does not show that data is declared as an Object. */
  static class Reply<T> implements Serializable {
    T data;

    Reply(T data) {
      this.data = data;
    }
  }

  static class Sale implements Serializable {
    long id;
    Integer discount;
    Color color;
    BigDecimal total;
    UUID token;
    Date placed;
    Animal buyer;
    Animal[] pets;
    String[][] grid;
    Long[] boxed;
    float[] weights;
    List<List<String>> rows;
    List<int[]> ranges;
    List<String> notes = Collections.emptyList();
    List<Point> stops = Collections.emptyList();
    Set<Color> colors;
    TreeMap<String, Set<Long>> sorted;
    Map<List<Integer>, String> byPath;
    Map<Color, Point> byColor;
    Map<String, Object> extras;
  }

  private static void addTo(Main.Cases cases, Library library) {
    cases.add("reply-of-list", new Reply<>(list("a")));
    cases.add("reply-of-array", new Reply<>(new String[] {"a", null}));
    cases.add("reply-of-nested-array", new Reply<>(new long[][] {{1}, {}}));
    cases.add("reply-of-decimals", new Reply<>(new BigDecimal[] {BigDecimal.TEN}));
    cases.stream("replies", new Reply<>(list(1L)), new Reply<>(new TreeSet<>(list("a"))), new Reply<>(new int[] {1}),
        new Reply<>((short) 7), new Reply<>(Color.BLUE), new Reply<>(new Reply<>(null)));

    var sale = new Sale();
    sale.id = 1;
    sale.discount = 0;
    sale.color = Color.BLUE;
    sale.total = new BigDecimal("0.00");
    // After a UUID, lite 3 reads its own references as other objects.
    sale.token = library == Library.LITE3 ? null : new UUID(1, 2);
    sale.placed = new Date(0);
    sale.buyer = new Dog();
    sale.pets = new Animal[] {sale.buyer, new Pet(), null};
    sale.grid = new String[][] {{"a"}, {}};
    sale.boxed = new Long[] {1L, null};
    sale.weights = new float[] {12.3f};
    sale.rows = list(list("r"), list());
    sale.ranges = list(new int[] {1, 2}, new int[0]);
    sale.stops = list(Point.of(1, 2));
    sale.colors = new HashSet<>(list(Color.RED));
    sale.sorted = new TreeMap<>(Map.of("k", new TreeSet<>(list(2L, 1L))));
    sale.byPath = new HashMap<>(Map.of(list(1, 2), "p"));
    sale.byColor = new HashMap<>(Map.of(Color.RED, Point.of(3, 4)));
    sale.extras = new LinkedHashMap<>(Map.of("array", new String[] {"a"}, "set", new HashSet<>(list(1)), "queue",
        new LinkedList<>(list(Point.of(5, 6))), "map", new TreeMap<>(Map.of(1, 2L)), "token", sale.token == null ? "none" : new UUID(3, 4), "size", 7));
    cases.add("sale", sale);
    cases.stream("sales", new Sale(), sale);
  }
}
