package taut.bench;

import java.io.Serializable;
import java.util.Date;
import java.util.Map;

/** The twin of the Go type corpus.Order. */
public class Order implements Serializable {
    long id;
    String number;
    String status;
    Date placedAt;
    double total;
    boolean paid;
    Address address;
    Item[] items;
    Map<String, String> attributes;
}
