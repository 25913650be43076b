package interop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every form of the grammar. Go's side is hessian/golden_cases_test.go. */
final class GrammarCases {
  private static final String SMILE = "\ud83d\ude00";

  static void addTo(Main.Cases cases) throws ReflectiveOperationException {
    scalars(cases);
    text(cases);
    lists(cases);
    maps(cases);
    objects(cases);
    references(cases);
  }

  @SafeVarargs
  static <T> List<T> list(T... values) {
    return new ArrayList<>(Arrays.asList(values));
  }

  private static void scalars(Main.Cases cases) {
    cases.stream("constants", null, true, false);
    cases.stream("ints", 0, -16, -17, 47, 48, -2048, -2049, 2047, 2048, -262144, -262145, 262143, 262144,
        Integer.MIN_VALUE, Integer.MAX_VALUE);
    cases.stream("longs", 0L, -8L, -9L, 15L, 16L, -2048L, -2049L, 2047L, 2048L, -262144L, -262145L, 262143L, 262144L,
        -2147483648L, -2147483649L, 2147483647L, 2147483648L, Long.MIN_VALUE, Long.MAX_VALUE);
    cases.stream("doubles", 0.0, 1.0, -1.0, -128.0, -129.0, 127.0, 128.0, -32768.0, -32769.0, 32767.0, 32768.0,
        12.25, 0.001, 0.009, 0.009000000000000001, 2147483.647, 2147483.648, -2147483.648, -2147483.649, 1e10, Math.PI,
        Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    cases.add("nan", Double.NaN);
    long minute = 60_000;
    cases.stream("dates", Arrays.stream(new long[] {0, 1, -1, -minute, 1700000040000L, 1700000040123L,
        Integer.MAX_VALUE * minute, (Integer.MAX_VALUE + 1L) * minute,
        Integer.MIN_VALUE * minute, (Integer.MIN_VALUE - 1L) * minute}).mapToObj(Date::new).toArray());
  }

  private static void text(Main.Cases cases) {
    for (int n : new int[] {0, 1, 31, 32, 1023, 1024, 32768, 32769, 65536, 70000}) {
      cases.add("string-" + n, "a".repeat(n));
    }
    cases.stream("unicode", "\0", "\u007f\u0080\u07ff\u0800\uffff", "\u4e2d" + SMILE + "\u6587", "\udbff\udfff");
    cases.stream("half-pairs", "\ud83dx", "x\ude00", "\ude00\ud83d");
    cases.add("chinese-chunks", "\u4e2d".repeat(40000));
    cases.add("pair-chunks", SMILE.repeat(20000));
    cases.add("pair-at-chunk-end", "a".repeat(32767) + SMILE + "b");
    for (int n : new int[] {0, 1, 15, 16, 1023, 1024, 4093, 4094, 8189, 8190, 70000}) {
      byte[] b = new byte[n];
      for (int i = 0; i < n; i++) {
        b[i] = (byte) (i % 3 * 127);
      }
      cases.add("binary-" + n, b);
    }
  }

  private static void lists(Main.Cases cases) {
    cases.stream("lists", list(), list(1, 2, 3, 4, 5, 6, 7), list(1, 2, 3, 4, 5, 6, 7, 8),
        list(null, true, 1, 2L, 2.5, "s", new byte[] {1}, new Date(1), list("inner")));
    cases.add("long-list", new ArrayList<>(Collections.nCopies(3000, "ab")));
    cases.stream("typed-lists", new LinkedList<>(list("a")), new LinkedList<>(list("b")), new HashSet<>(list(1, 2)));
    cases.stream("jdk-lists", Arrays.asList("a", "b"), Collections.emptyList());
    cases.stream("arrays", new int[] {1, -300}, new int[0], new int[8], new long[] {1, 1L << 40}, new short[] {1, -300},
        new boolean[] {true, false}, new float[] {1.5f, 0.1f}, new double[] {1.5, 0.1}, new String[] {"a", ""},
        new Date[] {new Date(1)});
    cases.stream("nested-arrays", new int[][] {{1}, {}, null}, new byte[][] {{1}, {}}, new String[][][] {{{"a"}}});
    cases.stream("nested-lists", list(list("r")), new HashMap<>(Map.of("k", list(1L))), new byte[] {-1, 2});
    var nested = new Nested<List<Long>>();
    nested.rows = list(list("a"));
    nested.grid = new String[][] {{"b"}};
    nested.matrix = new int[][] {{1}};
    nested.lists = new HashMap<>(Map.of("k", list("c")));
    nested.arrays = new HashMap<>(Map.of("k", new int[] {2}));
    nested.signed = new byte[] {-1, 2};
    nested.generic = list(3L);
    cases.add("nested-fields", nested);
    cases.stream("object-arrays", new Point[] {Point.of(1, 2), null}, new Object[] {1, "a"}, new Integer[] {1, null});
  }

  private static void maps(Main.Cases cases) {
    var mixed = new HashMap<Object, Object>();
    mixed.put(1, "int");
    mixed.put(2L, "long");
    mixed.put("list", list(1));
    mixed.put(true, null);
    mixed.put(null, 2.5);
    cases.stream("maps", new HashMap<>(), new HashMap<>(Map.of("a", 1)));
    cases.add("mixed-keys", mixed);
    cases.add("enum-keys", new HashMap<>(Map.of(Color.GREEN, "go")));
    cases.stream("typed-maps", new TreeMap<>(Map.of("a", 1)), new TreeMap<>(Map.of("b", 2)),
        new LinkedHashMap<>(Map.of("c", 3)));
  }

  private static void objects(Main.Cases cases) throws ReflectiveOperationException {
    var p = new Primitives();
    p.flag = true;
    p.tiny = -128;
    p.small = -32768;
    p.medium = 1 << 30;
    p.large = 1L << 60;
    p.single = 0.1f;
    p.precise = 0.1;
    p.letter = '\u4e2d';
    cases.add("primitives", p);

    var w = new Wrappers();
    w.flag = false;
    w.tiny = 127;
    w.small = 32767;
    w.medium = 0;
    w.large = -1L;
    w.single = 0.1f;
    w.precise = 12.25;
    w.text = "";
    w.date = new Date(1700000040000L);
    w.bytes = new byte[0];
    cases.stream("wrappers", w, new Wrappers());

    var c = new Containers();
    c.names = list("a", "b");
    c.points = list(Point.of(1, 2));
    c.numbers = new HashSet<>(list(3, 4));
    c.byName = new HashMap<>(Map.of("p", Point.of(5, 6)));
    c.groups = new HashMap<>(Map.of(7L, list("c")));
    c.anything = list(Point.of(8, 9));
    cases.stream("containers", c, new Containers());

    var dog = new Dog();
    dog.name = "Rex";
    dog.color = Color.GREEN;
    dog.tricks = 3;
    cases.add("inheritance", dog);
    cases.stream("enums", Color.RED, Color.BLUE, Color.RED, new Color[] {Color.GREEN, Color.BLUE, Color.GREEN});

    var kinds = new ArrayList<Kind0>();
    for (int i = 0; i < 36; i++) {
      var kind = (Kind0) Class.forName("interop.Kind" + i % 18).getDeclaredConstructor().newInstance();
      kind.n = i;
      kinds.add(kind);
    }
    cases.stream("many-classes", kinds.toArray());
  }

  private static void references(Main.Cases cases) {
    Point point = Point.of(1, 2);
    List<Object> list = list("shared");
    var map = new HashMap<>(Map.of("k", "v"));
    int[] array = {1};
    cases.add("shared", list(point, list, map, array, Point.of(1, 2), point, list, map, array));
    cases.stream("shared-in-stream", point, Point.of(3, 4), point);

    var many = new ArrayList<Point>();
    for (int i = 0; i < 60; i++) {
      many.add(Point.of(0, 0));
    }
    many.add(many.get(59));
    cases.add("late-reference", many);

    var parent = new Node();
    var child = new Node();
    parent.name = "parent";
    parent.next = parent;
    parent.children = list(child, child);
    child.name = "child";
    child.next = parent;
    cases.add("cyclic-objects", parent);

    List<Object> loop = list("first");
    loop.add(loop);
    cases.add("cyclic-list", loop);
    var self = new HashMap<String, Object>();
    self.put("self", self);
    cases.add("cyclic-map", self);
  }
}
