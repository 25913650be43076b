package shop;

import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.dubbo.rpc.RpcContext;

/** The provider that Go calls. */
public class JavaShop implements Shop {
  @Override
  public Order pay(Order order) {
    order.status = Status.PAID;
    return order;
  }

  @Override
  public Order find(long id) {
    return id < 0 ? null : Order.sample(id);
  }

  @Override
  public int count(List<Item> items) {
    return items.stream().mapToInt(item -> item.count).sum();
  }

  @Override
  public String label(String s, boolean b, short i, double d, int[] ints, Date[] dates, Status status, Item item) {
    return "%s %s %s %s %s %s %s %s".formatted(s, b, i, d, ints[1], dates[0].getTime(), status, item.name);
  }

  @Override
  public Map<String, List<Long>> group(List<Long> ids, Boolean keep, Character key) {
    return Map.of(key.toString(), keep == null ? List.of() : ids);
  }

  @Override
  public LocalDate postpone(LocalDate date) {
    return date.plusYears(1);
  }

  @Override
  public Object same(Object value) {
    return value;
  }

  @Override
  public String attachment(String name) {
    return RpcContext.getServerAttachment().getAttachment(name);
  }

  @Override
  public void cancel(long id) throws ShopException {
    if (id == 0) {
      throw new ShopException("order 0", new IllegalStateException("already shipped"));
    }
    if (id < 0) {
      throw new IllegalArgumentException("negative id");
    }
  }
}
