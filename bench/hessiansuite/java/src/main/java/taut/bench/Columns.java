package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Columns. */
public class Columns implements Serializable {
    int[] counts;
    long[] offsets;
    double[] prices;
    double[] weights;
}
