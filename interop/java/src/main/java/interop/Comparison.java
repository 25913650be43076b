package interop;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Compares two graphs: their values, their classes, and which objects are shared. */
final class Comparison {
  /** False where the values went through Go interfaces, which do not keep a container's class. */
  private final boolean containerClasses;

  private final Map<Object, Object> gotOf = new IdentityHashMap<>();
  private final Map<Object, Object> wantOf = new IdentityHashMap<>();

  Comparison(boolean containerClasses) {
    this.containerClasses = containerClasses;
  }

  /** Throws at the first difference. */
  void compare(String path, Object want, Object got) throws IllegalAccessException {
    if (want == null || got == null) {
      require(want == got, path, want, got);
      return;
    }
    Class<?> type = want.getClass();
    boolean container = elements(want) != null || want instanceof Map;
    // Nobody outside the JDK can build a class such as Arrays$ArrayList, and Go writes none of Guava's.
    boolean buildable = Modifier.isPublic(type.getModifiers()) && !type.getName().startsWith("com.google.");
    if (!container || want instanceof EnumSet || containerClasses && buildable) {
      require(type == got.getClass(), path, type, got.getClass());
    }

    if (container || want instanceof Throwable || isModel(type) && !(want instanceof Enum)) {
      if (firstVisit(path, want, got)) {
        compareContents(path, want, got);
      }
    } else if (want instanceof Calendar w) {
      compare(path, w.getTime(), ((Calendar) got).getTime());
    } else if (want instanceof AtomicInteger || want instanceof AtomicLong) {
      compare(path, want.toString(), got.toString());
    } else {
      require(Objects.deepEquals(want, got), path, want, got);
    }
  }

  private boolean firstVisit(String path, Object want, Object got) {
    // Go's empty slices have no identity.
    List<Object> elements = elements(want);
    if (elements != null && elements.isEmpty()) {
      return true;
    }
    Object earlierGot = gotOf.put(want, got);
    Object earlierWant = wantOf.put(got, want);
    boolean first = earlierGot == null && earlierWant == null;
    require(first || earlierGot == got && earlierWant == want, path, "the same sharing", "another");
    return first;
  }

  private void compareContents(String path, Object want, Object got) throws IllegalAccessException {
    List<Object> wants = elements(want);
    if (wants != null) {
      List<Object> gots = elements(got);
      require(gots != null, path, want.getClass(), got.getClass());
      compare(path + ".size", wants.size(), gots.size());
      if (got instanceof HashSet<?> set) { // whose order is by chance
        require(set.containsAll(wants), path, want, got);
        return;
      }
      for (int i = 0; i < wants.size(); i++) {
        compare(path + "[" + i + "]", wants.get(i), gots.get(i));
      }
    } else if (want instanceof Map<?, ?> w) {
      Map<?, ?> g = (Map<?, ?>) got;
      require(w.keySet().equals(g.keySet()), path, w.keySet(), g.keySet());
      for (Object key : w.keySet()) {
        compare(path + "[" + key + "]", w.get(key), g.get(key));
      }
    } else if (want instanceof Throwable w) {
      Throwable g = (Throwable) got;
      compare(path + ".message", w.getMessage(), g.getMessage());
      compare(path + ".cause", w.getCause(), g.getCause());
      compare(path + ".suppressed", w.getSuppressed(), g.getSuppressed());
      compare(path + ".stack", w.getStackTrace(), g.getStackTrace());
    }
    for (Class<?> c = want.getClass(); !c.isArray() && isModel(c); c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          compare(path + "." + field.getName(), field.get(want), field.get(got));
        }
      }
    }
  }

  private static boolean isModel(Class<?> type) {
    return type.getPackageName().equals("interop");
  }

  /** Returns null for what is not a list on the wire. */
  private static List<Object> elements(Object value) {
    if (value instanceof Collection<?> c) {
      return new ArrayList<>(c);
    }
    if (!value.getClass().isArray() || value instanceof byte[] || value instanceof char[]) {
      return null;
    }
    var list = new ArrayList<Object>();
    for (int i = 0; i < Array.getLength(value); i++) {
      list.add(Array.get(value, i));
    }
    return list;
  }

  private static void require(boolean ok, String path, Object want, Object got) {
    if (!ok) {
      throw new IllegalStateException(String.format("%s: want %.100s, got %.100s", path, want, got));
    }
  }
}
