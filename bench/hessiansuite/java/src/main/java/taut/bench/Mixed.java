package taut.bench;

import java.io.Serializable;
import java.util.Date;
import java.util.Map;

/** The twin of the Go type corpus.Mixed. */
public class Mixed implements Serializable {
    long count;
    String label;
    Date at;
    long serial;
    double[] samples;
    Map<String, Object> extra;
}
