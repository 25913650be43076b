package shop;

import java.io.Serializable;

public class Item implements Serializable {
  public String name;
  public int count;

  static Item of(String name, int count) {
    Item item = new Item();
    item.name = name;
    item.count = count;
    return item;
  }

  @Override
  public String toString() {
    return count + " " + name;
  }
}
