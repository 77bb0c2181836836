/** Something wrong in our own Java. It is an Error so that Spark never catches it and it never passes as a refusal. */
final class Fault extends Error {
  Fault(String message) {
    super(message);
  }

  Fault(String message, Throwable cause) {
    super(message, cause);
  }
}
