package shop;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class Order implements Serializable {
  public long id;
  public String customer;
  public Status status;
  public Date placed;
  public LocalDate due;
  public BigDecimal total;
  public List<Item> items;
  public Item favorite;
  public Set<String> tags;
  public Map<String, Object> extra;

  /** The same order as NewOrder makes in Go. */
  static Order sample(long id) {
    Order order = new Order();
    order.id = id;
    order.customer = "李雷";
    order.status = Status.OPEN;
    order.placed = new Date(1700000000123L);
    order.due = LocalDate.of(2024, 2, 29);
    order.total = new BigDecimal("12.50");
    order.items = new ArrayList<>(List.of(Item.of("tea", 2), Item.of("茶杯", 1)));
    order.favorite = order.items.get(1);
    order.tags = new HashSet<>(Set.of("gift"));
    order.extra = new HashMap<>(Map.of("sample", Item.of("spoon", 1)));
    return order;
  }

  /** Shows every field, and which item the favorite is identical to. */
  @Override
  public String toString() {
    return Arrays.asList(id, customer, status, placed.getTime(), due, total, items, items.indexOf(favorite), tags, extra)
        .toString();
  }
}
