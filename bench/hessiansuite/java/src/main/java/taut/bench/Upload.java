package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Upload. */
public class Upload implements Serializable {
    String name;
    byte[] content;
}
