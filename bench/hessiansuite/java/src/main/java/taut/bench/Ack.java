package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Ack. */
public class Ack implements Serializable {
    int code;
    boolean done;
}
