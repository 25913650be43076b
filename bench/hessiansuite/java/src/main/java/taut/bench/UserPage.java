package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.UserPage. */
public class UserPage implements Serializable {
    int total;
    User[] users;
}
