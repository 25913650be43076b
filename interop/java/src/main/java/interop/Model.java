package interop;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;

// The classes of the cases. They are not nested, which keeps their names short on the wire.

enum Color {
  RED,
  GREEN,
  BLUE {
    @Override
    public String toString() {
      return "a constant with a body";
    }
  }
}

// Go does not register this one.
enum Size {
  S
}

class Point implements Serializable {
  int x;
  int y;

  static Point of(int x, int y) {
    var p = new Point();
    p.x = x;
    p.y = y;
    return p;
  }
}

class Primitives implements Serializable {
  boolean flag;
  byte tiny;
  short small;
  int medium;
  long large;
  float single;
  double precise;
  char letter;
}

class Wrappers implements Serializable {
  Boolean flag;
  Byte tiny;
  Short small;
  Integer medium;
  Long large;
  Float single;
  Double precise;
  String text;
  Date date;
  byte[] bytes;
}

class Containers implements Serializable {
  List<String> names;
  List<Point> points;
  Set<Integer> numbers;
  Map<String, Point> byName;
  Map<Long, List<String>> groups;
  Object anything;
}

class Nested<T> implements Serializable {
  List<List<String>> rows;
  String[][] grid;
  int[][] matrix;
  Map<String, List<String>> lists;
  Map<String, int[]> arrays;
  byte[] signed;
  T generic;
}

class SetFields implements Serializable {
  Set<Color> colors;
  Set<String> names;
}

class Animal implements Serializable {
  String name;
  transient int unsent;
}

class Pet extends Animal {
  Color color;
}

class Dog extends Pet {
  int tricks;
}

class Node implements Serializable {
  String name;
  Node next;
  List<Node> children;
}

class LibraryArrays implements Serializable {
  BigDecimal[] decimals;
  BigInteger[] integers;
  LocalDate[] dates;
}

class OrderException extends RuntimeException {
  int code;
  String order;

  OrderException(String message) {
    super(message);
  }
}

// Enough classes that the last need the long form of an object.
class Kind0 implements Serializable {
  int n;
}

class Kind1 extends Kind0 {}
class Kind2 extends Kind0 {}
class Kind3 extends Kind0 {}
class Kind4 extends Kind0 {}
class Kind5 extends Kind0 {}
class Kind6 extends Kind0 {}
class Kind7 extends Kind0 {}
class Kind8 extends Kind0 {}
class Kind9 extends Kind0 {}
class Kind10 extends Kind0 {}
class Kind11 extends Kind0 {}
class Kind12 extends Kind0 {}
class Kind13 extends Kind0 {}
class Kind14 extends Kind0 {}
class Kind15 extends Kind0 {}
class Kind16 extends Kind0 {}
class Kind17 extends Kind0 {}
