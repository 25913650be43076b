package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Article. */
public class Article implements Serializable {
    String title;
    String body;
}
