package taut.bench;

import java.io.Serializable;
import java.util.Map;

/** The twin of the Go type corpus.Index. */
public class Index implements Serializable {
    Map<String, String> labels;
    Map<Long, Integer> counts;
}
