package taut.bench;

import java.io.Serializable;

/** The twin of the Go type corpus.Address. */
public class Address implements Serializable {
    String city;
    String street;
    String postcode;
}
