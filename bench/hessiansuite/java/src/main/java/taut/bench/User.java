package taut.bench;

import java.io.Serializable;
import java.util.Date;

/** The twin of the Go type corpus.User. */
public class User implements Serializable {
    long id;
    String name;
    String email;
    int age;
    boolean active;
    double balance;
    Date createdAt;
    String bio;
    String[] tags;
    Address address;
}
