/** The release on the class path. It only ever chooses which of Spark's methods to call, never a figure. */
final class SparkRelease {
  private static final String[] PARTS = org.apache.spark.package$.MODULE$.SPARK_VERSION().split("\\.");

  static boolean atLeast(int major, int minor) {
    int ownMajor = Integer.parseInt(PARTS[0]);
    return ownMajor > major || ownMajor == major && Integer.parseInt(PARTS[1]) >= minor;
  }
}
