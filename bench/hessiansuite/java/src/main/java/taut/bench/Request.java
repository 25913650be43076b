package taut.bench;

import java.io.Serializable;
import java.util.Date;

/** The twin of the Go type corpus.Request. */
public class Request implements Serializable {
    String requestId;
    long userId;
    String region;
    String query;
    int page;
    int pageSize;
    double maxPrice;
    boolean inStock;
    Date sentAt;
}
