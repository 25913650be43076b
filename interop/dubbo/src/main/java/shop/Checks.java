package shop;

import java.time.LocalDate;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.dubbo.rpc.RpcContext;
import org.apache.dubbo.rpc.service.EchoService;
import org.apache.dubbo.rpc.service.GenericService;

/** Calls the Go provider, and throws an AssertionError at the first wrong result. */
final class Checks {
  private Checks() {}

  static void results(Shop shop, long id) {
    Order want = Order.sample(id);
    expect("find", shop.find(id).toString(), want.toString());
    expect("find(-1)", shop.find(-1), null);
    want.status = Status.PAID;
    expect("pay", shop.pay(Order.sample(id)).toString(), want.toString());
    expect("count", shop.count(want.items), 3);

    Date[] dates = {new Date(1700000040000L)};
    expect(
        "label",
        shop.label("中😀文", true, (short) -3, 0.25, new int[] {1, 2}, dates, Status.PAID, want.items.get(0)),
        "中😀文 true -3 0.25 2 1700000040000 PAID tea");
    expect("group", shop.group(List.of(1L, 2L), true, '中'), Map.of("中", List.of(1L, 2L)));
    expect("group(null)", shop.group(List.of(1L), null, 'k'), Map.of("k", List.of()));
    expect("postpone", shop.postpone(LocalDate.of(2024, 5, 17)), LocalDate.of(2025, 5, 17));

    expect("same item", ((Item) shop.same(Item.of("tea", 2))).name, "tea");
    for (Object value : List.of(Status.PAID, want.total, want.due, 1L << 40, new HashMap<>(Map.of(1, "one")))) {
      expect("same", shop.same(value), value);
    }
  }

  /** Checks what dubbo-go has on the dubbo protocol only. */
  static void extras(Shop shop, long id) {
    expect("echo", ((EchoService) shop).$echo("hello"), "hello");

    RpcContext.getClientAttachment().setAttachment("trace", "trace " + id);
    expect("attachment", shop.attachment("trace"), "trace " + id);
    expect("the response's attachment", RpcContext.getClientResponseContext().getAttachment("trace"), "trace " + id);
  }

  static void exceptions(Shop shop) {
    expect("cancel(1)", thrownByCancel(shop, 1), null);
    expect("cancel(0)", thrownByCancel(shop, 0), "java.lang.RuntimeException: order 0: already shipped");
    expect("cancel(-1)", thrownByCancel(shop, -1), "java.lang.IllegalArgumentException: negative id");
  }

  /** On Triple dubbo-go sends an error in headers, with no Hessian. */
  static void statuses(Shop shop) {
    expect("cancel(1)", thrownByCancel(shop, 1), null);
    expect("cancel(0)", thrownByCancel(shop, 0) != null, true);
  }

  static void generic(GenericService shop) {
    Object items = List.of(Map.of("class", "shop.Item", "name", "tea", "count", 7));
    expect("generic count", shop.$invoke("count", new String[] {"java.util.List"}, new Object[] {items}), 7);
  }

  private static String thrownByCancel(Shop shop, long id) {
    try {
      shop.cancel(id);
      return null;
    } catch (ShopException | RuntimeException e) {
      return e.toString();
    }
  }

  private static void expect(String what, Object got, Object want) {
    if (!Objects.equals(got, want)) {
      throw new AssertionError(what + " = " + got + ", want " + want);
    }
  }
}
