package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Item. */
public class Item implements Serializable {
    long id;
    String sku;
    String title;
    int quantity;
    double price;
    boolean gift;
}
