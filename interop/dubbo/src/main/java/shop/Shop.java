package shop;

import java.time.LocalDate;
import java.util.Date;
import java.util.List;

/** The service that each side provides to the other. Go's half is in adapter/tautdubbo/internal/shop. */
public interface Shop {
  Order pay(Order order);

  Order find(long id);

  int count(List<Item> items);

  String label(String s, boolean b, short i, double d, int[] ints, Date[] dates, Status status, Item item);

  LocalDate postpone(LocalDate date);

  Object same(Object value);

  String attachment(String name);

  void cancel(long id) throws ShopException;
}
