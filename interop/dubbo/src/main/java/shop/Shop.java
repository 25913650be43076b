package shop;

import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;

/** The service that each side provides to the other. Go's half is in adapter/tautdubbo/internal/shop. */
public interface Shop {
  Order pay(Order order);

  Order find(long id);

  int count(List<Item> items);

  String label(String s, boolean b, short i, double d, int[] ints, Date[] dates, Status status, Item item);

  Map<String, List<Long>> group(List<Long> ids, Boolean keep, Character key);

  LocalDate postpone(LocalDate date);

  Object same(Object value);

  String attachment(String name);

  void cancel(long id) throws ShopException;
}
