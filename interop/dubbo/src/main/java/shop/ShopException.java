package shop;

/** An exception of a class that Go has not registered. */
public class ShopException extends Exception {
  public ShopException(String message, Throwable cause) {
    super(message, cause);
  }
}
